"""Whole deals. This takes a few minutes."""

import math
import statistics

import doudizhu

from .harness import duration, heading, line, verdict
from .release import both_packages
from .sizes import LIMIT, timed

SEEDS = range(10_000, 10_100)  # which nothing was tuned or trained on
LONGEST = 60  # seconds, for comparing threads


def run() -> None:
    heading(f"Solving {len(SEEDS)} whole deals")
    deals = [doudizhu.Position.deal(seed) for seed in SEEDS]
    times, answers = zip(*map(timed, deals), strict=True)
    for limit, target in [(1, 70), (LIMIT, 90)]:
        solved = sum(seconds <= limit for seconds in times)
        line(
            f"solved in {limit} s", str(solved), verdict(solved >= target, str(target))
        )
    median = statistics.median(times)
    line("the median", duration(median), verdict(median <= 0.2, "0.2 s"))
    for name, answer in [
        ("the landlord", True),
        ("the peasants", False),
        ("unsolved", None),
    ]:
        line(name if answer is None else f"won by {name}", str(answers.count(answer)))
    if packages := both_packages():
        released = packages[1]
        theirs = [
            timed(released.Position.deal(seed), 1, released.search)[1] for seed in SEEDS
        ]
        assert all(
            their in (None, our) for our, their in zip(answers, theirs, strict=True)
        )
        solved = len(SEEDS) - theirs.count(None)
        ratio = sum(seconds <= 1 for seconds in times) / solved
        line(
            "solved in 1 s by the release",
            str(solved),
            f"ours: {ratio:.1f} times as many",
        )

    heading("Two threads, on the deals that take one from 1 to 10 s")
    pairs = [
        (seconds, min(timed(deal, LONGEST, threads=2)[0], LONGEST))
        for deal, seconds in zip(deals, times, strict=True)
        if 1 < seconds < math.inf
    ]
    one, two = map(sum, zip(*pairs, strict=True))
    line(
        f"{len(pairs)} deals, in all",
        f"{one / two:.2f}x",
        verdict(one / two >= 1.5, "1.5x"),
    )
    line("the median", f"{statistics.median(a / b for a, b in pairs):.2f}x")
