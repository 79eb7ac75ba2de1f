"""The bots and the seeded deals that `strength`, `bidding` and `chances` share."""

import functools
import math
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from statistics import stdev
from typing import TypeVar

from doudizhu import Game, Rules, bots

T = TypeVar("T")

SEED = 2026  # no tuning may use it
BASIC, NET, SEARCH = bots.Basic(), bots.Search(effort=0), bots.Search(SEED)
PRESETS = "QQ", "HAPPY", "WILD", "DOUBLE_WILD", "TWO_PLAYER", "FOUR_PLAYER"


def deal(rules: Rules, number: int, landlord: int | None = None) -> Game:
    """Return the deal that has this number in a `bots.duel` with the seed."""
    return Game.deal(SEED * 10**9 + number, landlord=landlord, rules=rules)


def over_deals(
    pool: Executor, deals: int, function: Callable[..., T], *arguments: object
) -> list[T]:
    """Call a function with the arguments, and then the number of each deal."""
    work = functools.partial(function, *arguments)
    return [*pool.map(work, range(deals), chunksize=20)]


def margin(values: Sequence[float]) -> float:
    """Return half the width of the 95% interval of the mean."""
    return 1.96 * stdev(values) / math.sqrt(len(values))
