"""How long positions of each size take to solve."""

import math
import random
import time
from statistics import mean, median

from doudizhu import Position, Rules, search

from .harness import heading, line, percent, verdict, whole_number

FIRST_SEED = 10_000  # no tuning or training used the deals from this seed on
POSITIONS, WHOLE_DEALS = 50, 300
TIMEOUT = 1
# Each size is a number of hands and the cards in each.
SIZES = (2, 14), (2, 17), (3, 8), (3, 11), (3, 14)
WILD_SIZES = (2, 14), (3, 11)
WILD_RULES = {"one wild rank": Rules.WILD, "two wild ranks": Rules.DOUBLE_WILD}


def timed_solve(
    position: Position, timeout: float, threads: int = 1
) -> tuple[float, bool | None]:
    """Return the seconds taken and whether the side to move wins, or (inf, None)."""
    start = time.perf_counter()
    try:
        wins = search.solve(position, timeout=timeout, threads=threads).wins
    except TimeoutError:
        return math.inf, None
    return time.perf_counter() - start, wins


def random_position(seed: int, hands: int, cards: int, rules: Rules) -> Position:
    dealt = random.Random(seed).sample(rules.deck, hands * cards)
    wild = Position.deal(seed, rules=rules).wild
    return Position([dealt[i::hands] for i in range(hands)], wild=wild)


def measure(title: str, positions: list[Position], has_targets: bool = False) -> None:
    times = [timed_solve(position, TIMEOUT)[0] for position in positions]
    middle, solved = median(times), mean(seconds <= TIMEOUT for seconds in times)
    heading(f"Solve {title}")
    line("positions", len(times), whole_number)
    line(
        "median", middle, remark=verdict(middle <= 0.2, "0.2 s") if has_targets else ""
    )
    line("within 0.1 s", mean(seconds <= 0.1 for seconds in times), percent)
    remark = verdict(solved >= 0.7, "70%") if has_targets else ""
    line("within 1 s", solved, percent, remark)


def run() -> None:
    seeds = range(POSITIONS)
    for hands, cards in SIZES:
        positions = [random_position(s, hands, cards, Rules.QQ) for s in seeds]
        measure(f"{hands} hands of {cards} cards", positions)
    deals = [Position.deal(FIRST_SEED + i) for i in range(WHOLE_DEALS)]
    measure("whole deals", deals, has_targets=True)
    for hands, cards in WILD_SIZES:
        for name, rules in WILD_RULES.items():
            positions = [random_position(s, hands, cards, rules) for s in seeds]
            measure(f"{hands} hands of {cards} cards, {name}", positions)
