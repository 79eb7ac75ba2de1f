"""The bots and the seeded deals that `strength`, `bidding` and `chances` share."""

import functools
import math
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from statistics import stdev
from typing import TypeVar

from doudizhu import bots
from doudizhu.bots._duel import MOST_DEALS

T = TypeVar("T")

SEED = 2027  # no tuning may use it
BASIC, NET, SEARCH = bots.Basic(), bots.Search(effort=0), bots.Search(SEED)
PRESETS = "QQ", "HAPPY", "WILD", "DOUBLE_WILD", "TWO_PLAYER", "FOUR_PLAYER"


def over_deals(
    pool: Executor, deals: int, function: Callable[..., T], *arguments: object
) -> list[T]:
    """Call a function with the arguments, and the seed of each deal of a duel."""
    work, first = functools.partial(function, *arguments), SEED * MOST_DEALS
    return [*pool.map(work, range(first, first + deals), chunksize=20)]


def margin(values: Sequence[float]) -> float:
    """Return half the width of the 95% interval of the mean."""
    return 1.96 * stdev(values) / math.sqrt(len(values))
