"""How long the bots take for a turn, in games that Basic played against itself."""

import random
import time
from statistics import mean

from doudizhu import Game, Rules, View, bots

from . import peers
from .harness import ON_C, duration, each, heading, line, race, report, verdict

PRESETS = "DOUZERO", "TWO_PLAYER", "FOUR_PLAYER", "WILD", "DOUBLE_WILD"
TURNS = 600 if ON_C else 50
# For the C back end under DOUZERO: the most seconds on average, and for any one turn.
TARGETS = {"Basic": (3e-4, 1), "the net alone": (2e-4, 1), "Search": (0.01, 0.1)}
PLAYERS = bots.Basic(), bots.Search(effort=0), bots.Search(0)


def sample_turns(rules: Rules) -> list[Game]:
    """Return turns of card play, chosen at random from 40 games."""
    found = []
    for seed in range(40):
        start = Game.deal(seed, landlord=0, rules=rules.replace(declarations=False))
        game = bots.play(start, [bots.Basic()] * rules.players)
        while game := game.previous:
            found.append(game)
    return random.Random(0).sample(found, TURNS)


def view_of(game: Game) -> View:
    return game.view(game.turn)


def time_each_turn(bot: bots.Bot, games: list[Game]) -> list[float]:
    times = []
    for view in map(view_of, games):
        start = time.perf_counter()
        bot(view)
        times.append(time.perf_counter() - start)
    return times


def beside_rlcard_agent() -> None:
    from douzero.evaluation.rlcard_agent import RLCardAgent

    agents = {role: RLCardAgent(role.value) for role in Rules.DOUZERO.roles}
    games = sample_turns(Rules.DOUZERO)
    players = {
        "Basic": bots.Basic(),
        "DouZero's RLCardAgent": bots.from_douzero(agents),
    }
    works = {
        name: each(lambda game, bot=bot: bot(view_of(game)), games)
        for name, bot in players.items()
    }
    report("Make a view and choose a move", race(works, len(games)))


def run() -> None:
    if peers.installed("douzero") and peers.installed("rlcard"):
        beside_rlcard_agent()
    for preset in PRESETS if ON_C else PRESETS[:1]:
        games = sample_turns(getattr(Rules, preset))
        heading(f"A bot's turn under {preset}")
        for name, bot in zip(TARGETS, PLAYERS, strict=True):
            bot(view_of(games[0]))  # this loads the weights
            times = time_each_turn(bot, games)
            figures = {"average": mean(times), "longest": max(times)}
            for (kind, seconds), most in zip(
                figures.items(), TARGETS[name], strict=True
            ):
                has_target = ON_C and preset == "DOUZERO"
                remark = verdict(seconds <= most, duration(most)) if has_target else ""
                line(f"{name}, {kind}", seconds, remark=remark)
