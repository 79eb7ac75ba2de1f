"""How well the bots bid and declare, over whole deals. It uses every core."""

import functools
from concurrent.futures import ProcessPoolExecutor
from statistics import mean
from unittest import mock

from doudizhu import Action, Game, Phase, Rules, View, bots
from doudizhu.bots import _advice, _bidding

from .harness import heading, line, percent, verdict
from .seeded import BASIC, NET, PRESETS, margin, over_deals

DEALS, MANY_DEALS = 4000, 16_000  # high stakes make the points vary widely


def mixed(bidder: bots.Bot, player: bots.Bot, view: View) -> Action:
    return player(view) if view.phase is Phase.PLAYING else bidder(view)


def without_eagerness(bot: bots.Bot, view: View) -> Action:
    """Answer as a bot would if it did not mind void deals."""
    table = (_bidding if bot == BASIC else _advice)._EAGERNESS
    with mock.patch.dict(table, clear=True):
        return bot(view)


def points_of(
    bidder: bots.Bot, others: bots.Bot, player: bots.Bot, rules: Rules, seed: int
) -> float:
    """Return the points of one *bidder* among *others*, as the mean over all seats.

    The *player* plays everyone's cards, so equal bidders would get 0.
    """
    start, seats = Game.deal(seed, rules=rules), range(rules.players)
    own, other = (functools.partial(mixed, bot, player) for bot in (bidder, others))
    games = [bots.play(start, [own if s == i else other for s in seats]) for i in seats]
    return mean(game.points[seat] for seat, game in enumerate(games))


def is_void(bot: bots.Bot, rules: Rules, seed: int) -> bool:
    game = Game.deal(seed, rules=rules)
    while game.phase is Phase.BIDDING:
        game = game.apply(bot(game.view(game.turn)))
    return game.phase is Phase.VOID


def show_points(name: str, points: list[float]) -> None:
    line(name, mean(points), "{:+.2f}".format, f"±{margin(points):.2f}")


def run() -> None:
    with ProcessPoolExecutor() as pool:
        for preset in PRESETS:
            rules = getattr(Rules, preset)
            heading(f"Bidding under {preset}, in {DEALS:,} deals")
            for name, bot in {"Basic": BASIC, "Search": NET}.items():
                voids = mean(over_deals(pool, DEALS, is_void, bot, rules))
                line(
                    f"{name}: void deals", voids, percent, verdict(voids <= 0.1, "10%")
                )
                selfish = functools.partial(without_eagerness, bot)
                points = over_deals(pool, DEALS, points_of, selfish, bot, bot, rules)
                show_points(f"{name}: the points that avoiding them costs", points)
            points = over_deals(pool, MANY_DEALS, points_of, NET, BASIC, NET, rules)
            show_points(f"Search's answers among Basic's, {MANY_DEALS:,} deals", points)
