"""How long the bots take over a turn, on the views of their own games."""

import random
import time
from statistics import mean

import doudizhu
from doudizhu import Game, Rules, View, bots

from .harness import duration, each, heading, line, race, report, verdict
from .strength import rlcard_agent

IS_C = doudizhu.BACKEND == "c"
OTHERS = "WILD", "DOUBLE_WILD", "TWO_PLAYER", "FOUR_PLAYER"


def moments(rules: Rules, deals: int) -> list[Game]:
    """Return every turn of card play in some games of Basic against itself."""
    found = []
    for seed in range(deals):
        start = Game.deal(seed, landlord=0, rules=rules.replace(declarations=False))
        game = bots.play(start, [bots.Basic()] * rules.players)
        while game := game.previous:
            found.append(game)
    random.Random(0).shuffle(found)
    return found


def view_of(game: Game) -> View:
    return game.view(game.turn)


def times(bot: bots.Bot, games: list[Game]) -> list[float]:
    taken = []
    for view in map(view_of, games):
        start = time.perf_counter()
        bot(view)
        taken.append(time.perf_counter() - start)
    return taken


def run() -> None:
    games = moments(Rules.DOUZERO, 100 if IS_C else 10)
    players = {"Basic": bots.Basic(), "DouZero's RLCardAgent, seated": rlcard_agent}
    works = {
        name: each(lambda game, bot=bot: bot(view_of(game)), games)
        for name, bot in players.items()
    }
    report("A turn, with making its view", race(works, len(games), 3))
    heading("A turn on average, and the longest")
    for name in ("DOUZERO", *OTHERS):
        if name != "DOUZERO":
            games = moments(getattr(Rules, name), 20 if IS_C else 2)[
                : 500 if IS_C else 30
            ]
        for bot, average, worst in [
            (bots.Basic(), 3e-4, 1),
            (bots.Search(0), 0.02, 0.2),
        ]:
            taken = times(bot, games)
            remark = f"{duration(max(taken))} of {len(taken):,} turns"
            if IS_C and name == "DOUZERO":
                met = mean(taken) <= average and max(taken) <= worst
                remark += "  " + verdict(met, f"{duration(average)}, {duration(worst)}")
            line(f"{type(bot).__name__}, {name}", duration(mean(taken)), remark)
