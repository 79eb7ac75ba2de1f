"""How large a position can be solved. ``deals`` has the largest."""

import math
import random
import statistics
import time
from types import ModuleType
from typing import Any

from doudizhu import DECK, Position, search

from .harness import duration, heading, line

LIMIT = 10


def timed(
    position: Any, limit: float = LIMIT, search: ModuleType = search, **options: int
) -> tuple[float, bool | None]:
    """Return the seconds that solving takes, and whether the side to move wins."""
    start = time.perf_counter()
    try:
        wins = search.solve(position, timeout=limit, **options).wins
    except TimeoutError:
        return math.inf, None
    return time.perf_counter() - start, wins


def summarise(name: str, positions: list[Position]) -> None:
    times = [timed(position)[0] for position in positions]
    median, worst = (
        duration(seconds) if seconds <= LIMIT else f"over {LIMIT} s"
        for seconds in (statistics.median(times), max(times))
    )
    solved = sum(seconds <= LIMIT for seconds in times)
    line(name, median, f"worst {worst}; {solved} of {len(times)} within {LIMIT} s")


def run() -> None:
    heading("Solving random positions: the median time")
    pick = random.Random(0)
    for hands, size in [(2, 14), (2, 17), (3, 5), (3, 8), (3, 11), (3, 14)]:
        deals = [pick.sample(DECK, hands * size) for _ in range(40)]
        positions = [
            Position([cards[i::hands] for i in range(hands)]) for cards in deals
        ]
        summarise(f"{hands} hands of {size} cards", positions)
