"""Who wins: a player who takes our first hint, or one who takes the release's."""

import functools
import math
from types import ModuleType

from .harness import heading, line, verdict
from .release import both_packages

DEALS = range(2000)


def first_hint(d: ModuleType, hand: str, last: str) -> str:
    return str(next(iter(d.hints(hand, last)), "pass"))


def run() -> None:
    if not (packages := both_packages()):
        return
    here = packages[0]
    ours, theirs = (functools.partial(first_hint, d) for d in packages)
    wins = {"as the landlord": 0, "as the peasants": 0}
    for seed in DEALS:
        for side, landlord, peasant in zip(
            wins, (ours, theirs), (theirs, ours), strict=True
        ):
            position = here.Position.deal(seed)
            while position.winner is None:
                player = landlord if position.turn == "landlord" else peasant
                hand, last = position.hand(position.turn), position.last or "pass"
                position = position.play(player(str(hand), str(last)))
            wins[side] += (
                landlord if position.winner == "landlord" else peasant
            ) is ours
    heading(
        f"The first hint against the release's, on {len(DEALS):,} deals from both sides"
    )
    for side, count in wins.items():
        line(side, f"{count / len(DEALS):.1%}")
    share = sum(wins.values()) / (games := 2 * len(DEALS))
    margin = 1.96 * math.sqrt(share * (1 - share) / games)
    line("in all", f"{share:.1%}", f"±{margin:.1%}  {verdict(share >= 0.55, '55%')}")
