"""Timing two things fairly, and printing the ratio."""

import collections
import gc
import random
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import doudizhu

ROUNDS = 7
Work = Callable[[], object]


def each(function: Callable[..., object], inputs: Sequence[Any]) -> Work:
    """Return a plain loop that calls *function* on every input."""

    def work() -> None:
        for value in inputs:
            function(value)

    return work


def each_pair(function: Callable[..., object], inputs: Sequence[Any]) -> Work:
    def work() -> None:
        for first, second in inputs:
            function(first, second)

    return work


def passes(works: dict[str, Work], count: int, rounds: int) -> dict[str, list[float]]:
    """Return each pass's seconds per item. The works take turns, round by round."""
    times = collections.defaultdict(list)
    gc.collect()
    gc.freeze()  # the inputs are not the contestants' garbage
    for _ in range(rounds):
        for name, work in works.items():
            for _ in range(2):  # the second run finds the processor's caches its own
                random.seed(0)
                start = time.perf_counter()
                work()
                times[name].append((time.perf_counter() - start) / count)
    return times


def race(works: dict[str, Work], count: int, rounds: int = ROUNDS) -> dict[str, float]:
    """Return each work's best seconds per item."""
    return {name: min(taken) for name, taken in passes(works, count, rounds).items()}


def duration(seconds: float) -> str:
    for unit, scale in [("s", 1), ("ms", 1e3), ("µs", 1e6)]:
        if seconds * scale >= 1:
            return f"{seconds * scale:.3g} {unit}"
    return f"{seconds * 1e9:.0f} ns"


def heading(title: str) -> None:
    print(f"\n{title}")


def line(name: str, value: str, remark: str = "") -> None:
    print(f"  {name:<50}{value:>12}  {remark}".rstrip(), flush=True)


def verdict(met: bool, target: str) -> str:
    return f"target {target}: {'met' if met else 'MISSED'}"


def report(
    title: str, times: dict[str, float], targets: Iterable[tuple[str, str, float]] = ()
) -> None:
    """Print the times, and how many times faster than each peer the first one is.

    A target is a back end, a peer and the ratio to reach.
    """
    heading(title)
    ours = next(iter(times.values()))
    wanted = {peer: n for backend, peer, n in targets if backend == doudizhu.BACKEND}
    for i, (name, seconds) in enumerate(times.items()):
        remark = f"{seconds / ours:7.2f}x" if i else ""
        if name in wanted:
            remark += "  " + verdict(
                seconds / ours >= wanted[name], f"{wanted[name]:g}x"
            )
        line(name, duration(seconds), remark)
