"""What importing costs, and how much memory a long run takes."""

import os
import subprocess
import sys

from .harness import duration, heading, line, verdict

TIMED = "import time; t = time.perf_counter(); {}; print(time.perf_counter() - t)"
# Linux only. ru_maxrss would not do: a child starts with its parent's.
PEAK = """
def peak():
    with open("/proc/self/status") as status:
        return next(int(l.split()[1]) for l in status if l.startswith("VmHWM")) / 1024
"""
CALLS = """
import random, doudizhu
deck, pick = "3456789TJQKA2" * 4 + "BR", random.Random(0)
for _ in range(3):
    for _ in range(1_000_000 // 3 + 1):
        cards = "".join(pick.sample(deck, 37))
        move = pick.choice(doudizhu.legal_moves(cards[:20]))
        doudizhu.legal_moves(doudizhu.Hand(cards[20:]), move)
        doudizhu.classify(str(move))
    print(peak())
"""


def numbers_from(code: str, *arguments: str) -> list[float]:
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}  # time loading, not compiling
    output = subprocess.check_output([sys.executable, "-c", code, *arguments], env=env)
    return [float(word) for word in output.split()]


def peaks(prelude: str = "") -> list[float]:
    """Return the peak MiB over a bare interpreter, after each million calls."""
    (bare,) = numbers_from(PEAK + "print(peak())")
    return [peak - bare for peak in numbers_from(prelude + PEAK + CALLS)]


def run() -> None:
    heading("Importing, in a new process")
    statements = ["import attrs", "import doudizhu; doudizhu.classify('8886')"]
    runs = [[numbers_from(TIMED.format(s))[0] for s in statements] for _ in range(25)]
    attrs, ours = map(min, zip(*runs, strict=True))
    line(statements[0], duration(attrs))
    line(
        statements[1],
        duration(ours),
        f"{ours / attrs:7.2f}x  " + verdict(ours <= 2 * attrs, "2x at most"),
    )
    if sys.platform == "linux":
        heading("Peak memory over a bare interpreter, calling on fresh hands")
        for millions, peak in enumerate(peaks(), 1):
            line(
                f"after {millions} million calls",
                f"{peak:.1f} MiB",
                verdict(peak <= 20, "20 MiB"),
            )
