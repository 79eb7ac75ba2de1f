"""Who wins a whole deal with best play, and what a second thread gains."""

from concurrent.futures import ThreadPoolExecutor
from statistics import median

from doudizhu import Position

from .harness import heading, line, multiple, percent, verdict
from .sizes import FIRST_SEED, timed_solve

DEALS = 1000
TIMEOUT = 10


def who_wins(answers: tuple[bool | None, ...]) -> None:
    heading(f"{len(answers):,} whole deals, two at a time, with {TIMEOUT} s each")
    line("the landlord wins", answers.count(True) / len(answers), percent)
    line("the peasants win", answers.count(False) / len(answers), percent)
    unsolved = answers.count(None) / len(answers)
    line("unsolved", unsolved, percent, verdict(unsolved <= 0.1, "10% at most"))


def second_thread(deals: list[Position]) -> None:
    timeout = 6 * TIMEOUT
    one, two = (
        [min(timed_solve(deal, timeout, threads)[0], timeout) for deal in deals]
        for threads in (1, 2)
    )
    heading(f"The gain of two threads, on {len(deals)} deals that take over 1 s")
    gain = sum(one) / sum(two)
    line("in all", gain, multiple, verdict(gain >= 1.5, "1.5×"))
    line("median", median(a / b for a, b in zip(one, two, strict=True)), multiple)


def run() -> None:
    deals = [Position.deal(FIRST_SEED + i) for i in range(DEALS)]
    with ThreadPoolExecutor(2) as pool:
        results = pool.map(lambda deal: timed_solve(deal, TIMEOUT), deals)
        times, answers = zip(*results, strict=True)
    who_wins(answers)
    slow = [d for d, seconds in zip(deals, times, strict=True) if 1 < seconds < TIMEOUT]
    second_thread(slow[:20])
