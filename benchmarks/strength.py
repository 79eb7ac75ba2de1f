"""How well the bots play, on deals that no tuning used. It uses every core.

DOUDIZHU_SPARRING may name a file from ``tools/train_nets.py --sparring``.
"""

import functools
import os
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from pathlib import Path
from statistics import mean
from unittest import mock

import numpy as np
from rlcard.models.doudizhu_rule_models import DouDizhuRuleAgentV1

from doudizhu import Action, Rules, View, bots
from doudizhu._backend import never_stop
from doudizhu._cli.easy import easy
from doudizhu.bots import _duel, _engine

from .harness import heading, line, verdict
from .seeded import BASIC, NET, PRESETS, SEARCH, SEED, margin, over_deals

# Slow pairs play only as many deals as it takes for a margin of 0.01.
DEALS, SEARCH_DEALS, SEARCH_AGAINST_NET_DEALS, RLCARD_DEALS = 10_000, 2500, 2000, 1600
PLAYERS = {"Basic": BASIC, "the net alone": NET, "Search": SEARCH}
SPARRING = os.environ.get("DOUDIZHU_SPARRING")

_RLCARD_BOT = bots.from_rlcard(DouDizhuRuleAgentV1())


def rule_player(view: View) -> Action:
    """It uses global random numbers. A seed from the view makes a duel repeatable."""
    np.random.seed([len(view.history), *[card.rank for card in view.hand]])
    return _RLCARD_BOT(view)


@functools.cache
def sparring_files() -> dict[str, bytes]:
    no_ratings = bytes(len(_engine.load("weights.bin")))
    return {"weights.bin": no_ratings, "networks.bin": Path(SPARRING).read_bytes()}


def sparring_net(view: View) -> Action:
    with mock.patch.object(_engine, "load", sparring_files().get):
        return NET(view)


def show(name: str, result: bots.DuelResult, target: float | None = None) -> None:
    (_, high), (_, most) = result.wp_interval, result.adp_interval
    half = max(high - result.wp, result.wp - result.wp_interval[0])
    remark = (
        f"±{half:.3f} in {result.deals:,} deals, landlord {result.landlord.wp:.3f}, "
        f"peasants {result.peasants.wp:.3f}, "
        f"ADP {result.adp:+.2f} ±{most - result.adp:.2f}"
    )
    if target:
        remark += "  " + verdict(result.wp >= target, f"{target:g}")
    line(name, result.wp, "{:.3f}".format, remark)


def classic(duel: Callable[..., bots.DuelResult]) -> None:
    heading("WP under DOUZERO")
    show("the net alone against Basic", duel(NET, BASIC, DEALS), 0.565)
    show("Search against Basic", duel(SEARCH, BASIC, SEARCH_DEALS), 0.60)
    show("the easy level against Basic", duel(easy, BASIC, DEALS))
    for name, bot in PLAYERS.items() if SPARRING else ():
        result = duel(bot, sparring_net, SEARCH_DEALS if bot is SEARCH else DEALS)
        show(f"{name} against the sparring net", result)
    for name, bot in PLAYERS.items():
        result = duel(bot, rule_player, RLCARD_DEALS)
        show(f"{name} against RLCard's rule player", result)


def share_and_points(
    a: bots.Bot, b: bots.Bot, rules: Rules, seed: int
) -> tuple[float, float]:
    """Return the share of a deal's two games that *a* wins, and its average points.

    These are the landlord's points by the rules. A duel's ADP doubles for every bomb,
    which is far from the score with wild cards or four players.
    """
    first, second = _duel.both_sides(a, b, rules, never_stop, seed)
    points = first.points[0], -second.points[0]
    return mean(each > 0 for each in points), mean(points)


def others(pool: Executor) -> None:
    heading("WP under other rules")
    pairs = {
        "the net alone against Basic": (DEALS, NET, BASIC),
        "Search against the net alone": (SEARCH_AGAINST_NET_DEALS, SEARCH, NET),
    }
    for preset in *PRESETS, "RLCARD", "OPEN_SPIEL", "PAGAT", "BOTZONE", "COMPETITION":
        for name, (deals, *pair) in pairs.items():
            rules = getattr(Rules, preset)
            results = over_deals(pool, deals, share_and_points, *pair, rules)
            wins, points = zip(*results, strict=True)
            is_met = mean(wins) - margin(wins) > 0.5 and mean(points) > margin(points)
            remark = (
                f"±{margin(wins):.3f} in {deals:,} deals, points {mean(points):+.2f} "
                f"±{margin(points):.2f}  {verdict(is_met, 'ahead in both')}"
            )
            line(f"{preset}: {name}", mean(wins), "{:.3f}".format, remark)


def run() -> None:
    with ProcessPoolExecutor() as pool:
        classic(functools.partial(bots.duel, seed=SEED, executor=pool))
        others(pool)
