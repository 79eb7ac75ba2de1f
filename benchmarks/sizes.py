"""How large a position can be solved. This takes several minutes."""

import random
import statistics
import time

from doudizhu import DECK, Position, search

from .harness import duration, heading, line

LIMIT = 10


def seconds_for(position: Position) -> float:
    start = time.perf_counter()
    try:
        search.solve(position, timeout=LIMIT)
    except TimeoutError:
        return float("inf")
    return time.perf_counter() - start


def summarise(name: str, positions: list[Position]) -> None:
    times = [seconds_for(position) for position in positions]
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
    summarise("whole deals, 20-17-17", [Position.deal(seed) for seed in range(30)])
