"""Timing several contestants fairly, and printing and keeping the figures."""

import gc
import importlib
import math
import random
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import doudizhu

ON_C = doudizhu.BACKEND == "c"
MAX_ROUNDS = 7
MAX_SECONDS = 4  # after this long, a race starts no new round

Work = Callable[[], object]
Figures = dict[str, dict[str, float]]  # by heading, and then by the name of the line

_figures: Figures = {}


def run_section(section: str, backend: str) -> Figures:
    """Run one module of this package, and return the figures that it printed."""
    if backend != doudizhu.BACKEND:
        sys.exit("the C back end is not built: pass --backend python")
    print(f"\n=== {section}, on the {backend} back end ===", flush=True)
    importlib.import_module(f"benchmarks.{section}").run()
    return _figures


def each(function: Callable[..., object], inputs: Sequence[Any]) -> Work:
    """Return a plain loop that calls *function* on every input."""

    def work() -> None:
        for value in inputs:
            function(value)

    return work


def each_pair(function: Callable[..., object], inputs: Sequence[Any]) -> Work:
    """Like `each`, for a function of two arguments."""

    def work() -> None:
        for first, second in inputs:
            function(first, second)

    return work


def race(works: dict[str, Work], count: int | dict[str, int]) -> dict[str, float]:
    """Run the works in turn, several times. Return each one's best seconds per item.

    *count* is the number of items in a work: the same for all, or one for each name.
    """
    counts = count if isinstance(count, dict) else dict.fromkeys(works, count)
    best = dict.fromkeys(works, math.inf)
    gc.collect()
    gc.freeze()  # so that no contestant pays for the collector's visits to the inputs
    deadline = time.perf_counter() + MAX_SECONDS
    for _ in range(MAX_ROUNDS):
        for name, work in works.items():
            for _ in range(2):  # the first pass warms the processor's caches
                random.seed(0)
                start = time.perf_counter()
                work()
                best[name] = min(best[name], time.perf_counter() - start)
        if time.perf_counter() > deadline:
            break
    return {name: seconds / counts[name] for name, seconds in best.items()}


def rounded(value: float, digits: int) -> float:
    """Round to a number of significant digits."""
    return float(f"{value:.{digits}g}")


def duration(seconds: float, digits: int = 3) -> str:
    seconds = rounded(seconds, digits)
    for unit, size in [("s", 1), ("ms", 1e-3), ("µs", 1e-6)]:
        if seconds >= size:
            return f"{seconds / size:g} {unit}"
    return f"{seconds / 1e-9:g} ns"


def multiple(ratio: float, digits: int = 3) -> str:
    return f"{rounded(ratio, digits):,g}×"


def mebibytes(size: float, digits: int = 3) -> str:
    return f"{rounded(size, digits):,g} MiB"


def percent(share: float) -> str:
    return f"{share:.1%}"


def whole_number(count: float) -> str:
    return f"{count:,.0f}"


def heading(title: str) -> None:
    """Start a group of lines. `publish` finds a figure by its heading and its name."""
    _figures[title] = {}
    print(f"\n{title}")


def line(
    name: str, value: float, show: Callable[[float], str] = duration, remark: str = ""
) -> None:
    """Print a figure, and keep it under the latest heading."""
    _figures[next(reversed(_figures))][name] = float(f"{value:.6g}")
    print(f"  {name:<50}{show(value):>12}  {remark}".rstrip(), flush=True)


def verdict(is_met: bool, target: str) -> str:
    return f"target {target}: {'met' if is_met else 'MISSED'}"


def report(
    title: str, times: dict[str, float], targets: Iterable[tuple[str, str, float]] = ()
) -> None:
    """Print the times, each with its ratio to the first one.

    A target is a back end, a contestant, and the least ratio that it should have.
    """
    heading(title)
    first = next(iter(times.values()))
    least = {name: n for backend, name, n in targets if backend == doudizhu.BACKEND}
    for i, (name, seconds) in enumerate(times.items()):
        ratio = seconds / first
        remark = f"{multiple(ratio):>8}" if i else ""
        if name in least:
            remark += "  " + verdict(ratio >= least[name], multiple(least[name]))
        line(name, seconds, remark=remark)
