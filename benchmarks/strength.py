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

from doudizhu import Action, Phase, Rules, View, bots
from doudizhu._cli.easy import easy
from doudizhu.bots import _engine

from .harness import heading, line, verdict
from .seeded import BASIC, NET, PRESETS, SEARCH, SEED, deal, margin, over_deals

DEALS, SEARCH_DEALS = 10_000, 2500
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
    remark = f"±{half:.3f}, landlord {result.landlord.wp:.3f}, peasants "
    remark += (
        f"{result.peasants.wp:.3f}, ADP {result.adp:+.2f} ±{most - result.adp:.2f}"
    )
    if target:
        remark += "  " + verdict(result.wp >= target, f"{target:g}")
    line(name, result.wp, "{:.3f}".format, remark)


def classic(duel: Callable[..., bots.DuelResult]) -> None:
    heading(
        f"WP under DOUZERO, on {DEALS:,} deals, or {SEARCH_DEALS:,} with a slow bot"
    )
    show("the net alone against Basic", duel(NET, BASIC, DEALS), 0.565)
    show("Search against Basic", duel(SEARCH, BASIC, SEARCH_DEALS), 0.60)
    show("the easy level against Basic", duel(easy, BASIC, DEALS))
    for name, bot in PLAYERS.items() if SPARRING else ():
        result = duel(bot, sparring_net, SEARCH_DEALS if bot is SEARCH else DEALS)
        show(f"{name} against the sparring net", result)
    for name, bot in PLAYERS.items():
        result = duel(bot, rule_player, SEARCH_DEALS)
        show(f"{name} against RLCard's rule player", result)


def both_sides(
    a: bots.Bot, b: bots.Bot, rules: Rules, number: int
) -> tuple[float, float]:
    """Return the share of a deal's two games that *a* wins, and its average points.

    These are the landlord's points by the rules. A duel's ADP doubles for every bomb,
    which is far from the score with wild cards or four players.
    """
    start, peasants = deal(rules, number, landlord=0), rules.players - 1
    while start.phase is not Phase.PLAYING:
        start = start.apply(start.legal_actions()[0])  # the first answer is always no
    points = [
        sign * bots.play(start, [landlord, *[peasant] * peasants]).points[0]
        for sign, landlord, peasant in [(1, a, b), (-1, b, a)]
    ]
    return mean(each > 0 for each in points), mean(points)


def others(pool: Executor) -> None:
    heading(
        f"WP under other rules, on {DEALS:,} deals, or {SEARCH_DEALS:,} with Search"
    )
    pairs = {
        "the net alone against Basic": (DEALS, both_sides, NET, BASIC),
        "Search against the net alone": (SEARCH_DEALS, both_sides, SEARCH, NET),
    }
    for preset in *PRESETS, "RLCARD", "OPEN_SPIEL", "PAGAT":
        for name, pair in pairs.items():
            results = over_deals(pool, *pair, getattr(Rules, preset))
            wins, points = zip(*results, strict=True)
            is_met = mean(wins) - margin(wins) > 0.5 and mean(points) > margin(points)
            remark = f"±{margin(wins):.3f}, points {mean(points):+.2f} "
            remark += f"±{margin(points):.2f}  {verdict(is_met, 'ahead in both')}"
            line(f"{preset}: {name}", mean(wins), "{:.3f}".format, remark)


def run() -> None:
    with ProcessPoolExecutor() as pool:
        classic(functools.partial(bots.duel, seed=SEED, executor=pool))
        others(pool)
