"""How well the bots play and bid, on deals that no tuning used. It uses every core."""

import functools
import math
import random
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from statistics import mean, stdev

import numpy as np
from douzero.evaluation.rlcard_agent import RLCardAgent
from rlcard.models.doudizhu_rule_models import DouDizhuRuleAgentV1

from doudizhu import Action, Game, Phase, Rules, View, bots

from .harness import heading, line, percent, verdict

DEALS, SEARCH_DEALS = 2000, 200  # the second is for Search under the other presets
SEED = 2026
BASIC, RANDOM, SEARCH = bots.Basic(), bots.Random(), bots.Search()
OWN_BIDDING = "QQ", "HAPPY", "WILD", "DOUBLE_WILD", "TWO_PLAYER", "FOUR_PLAYER"
PRESETS = *OWN_BIDDING, "RLCARD", "OPEN_SPIEL", "PAGAT"

_DOUZERO_BOT = bots.from_douzero(
    {role: RLCardAgent(role.value) for role in Rules.DOUZERO.roles}
)
_RLCARD_BOT = bots.from_rlcard(DouDizhuRuleAgentV1())


def rlcard_agent(view: View) -> Action:
    """Both peers use global random numbers. A seed from the view repeats a duel."""
    random.seed(f"{view.hand} {len(view.history)}")
    return _DOUZERO_BOT(view)


def rule_player(view: View) -> Action:
    np.random.seed([len(view.history), *[card.rank for card in view.hand]])
    return _RLCARD_BOT(view)


def show(name: str, result: bots.DuelResult, target: float | None = None) -> None:
    (_, high), (_, most) = result.wp_interval, result.adp_interval
    margin = max(high - result.wp, result.wp - result.wp_interval[0])
    remark = f"±{margin:.3f}, landlord {result.landlord.wp:.3f}, peasants "
    remark += (
        f"{result.peasants.wp:.3f}, ADP {result.adp:+.2f} ±{most - result.adp:.2f}"
    )
    if target:
        remark += "  " + verdict(result.wp >= target, f"{target:g}")
    line(name, result.wp, "{:.3f}".format, remark)


def classic(duel: Callable[..., bots.DuelResult]) -> None:
    heading(f"WP under DOUZERO, on {DEALS:,} deals from both sides")
    for name, a, b, target in [
        ("RLCard's rule player against Random", rule_player, RANDOM, None),
        ("RLCardAgent against Random", rlcard_agent, RANDOM, None),
        ("Basic against Random", BASIC, RANDOM, None),
        ("Basic against RLCardAgent", BASIC, rlcard_agent, 0.80),
        ("Search against RLCardAgent", SEARCH, rlcard_agent, 0.89),
        ("Search against Basic", SEARCH, BASIC, 0.62),
    ]:
        show(name, duel(a, b, DEALS), target)


def others(duel: Callable[..., bots.DuelResult]) -> None:
    heading(f"WP under other rules, on {DEALS:,} deals, or {SEARCH_DEALS} with Search")
    for name in PRESETS:
        rules = getattr(Rules, name)
        show(f"{name}: Basic against Random", duel(BASIC, RANDOM, DEALS, rules=rules))
        result = duel(SEARCH, BASIC, SEARCH_DEALS, rules=rules)
        show(f"{name}: Search against Basic", result)


def points_of(phase: Phase, answer: int, rules: Rules, seed: int) -> float:
    """Return the points of a seat that always gives one answer in *phase*.

    Basic makes every other choice. The result is the average over the seats, so it
    would be 0 for Basic itself.
    """

    def fixed(view: View) -> Action:
        return view.legal_actions()[answer] if view.phase is phase else BASIC(view)

    start, seats = Game.deal(SEED * 10**9 + seed, rules=rules), range(rules.players)
    games = [
        bots.play(start, [fixed if s == own else BASIC for s in seats]) for own in seats
    ]
    return mean(
        game.points[own] if game.points else 0 for own, game in enumerate(games)
    )


def is_void(rules: Rules, seed: int) -> bool:
    start = Game.deal(SEED * 10**9 + seed, rules=rules)
    return bots.play(start, [BASIC] * rules.players).winner is None


def bidding(pool: Executor) -> None:
    heading(
        f"Points a deal beside Basic's 0, over {DEALS:,} whole deals from every seat"
    )
    for name in OWN_BIDDING:
        for habit, phase, answer in [
            ("always passing", Phase.BIDDING, 0),
            ("always bidding the most", Phase.BIDDING, -1),
        ]:
            work = functools.partial(points_of, phase, answer, getattr(Rules, name))
            points = list(pool.map(work, range(DEALS), chunksize=20))
            margin = 1.96 * stdev(points) / math.sqrt(DEALS)
            line(f"{name}: {habit}", mean(points), "{:+.2f}".format, f"±{margin:.2f}")
        work = functools.partial(is_void, getattr(Rules, name))
        voids = pool.map(work, range(DEALS), chunksize=20)
        line(f"{name}: deals that every Basic passes", mean(voids), percent)


def run() -> None:
    with ProcessPoolExecutor() as pool:
        duel = functools.partial(bots.duel, seed=SEED, executor=pool)
        classic(duel)
        others(duel)
        bidding(pool)
