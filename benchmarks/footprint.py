"""What importing costs, and how much memory a long run takes."""

import os
import subprocess
import sys

from .harness import heading, line, mebibytes, multiple, verdict

TIMED = "import time; t = time.perf_counter(); {}; print(time.perf_counter() - t)"
# The peak memory in MiB, on Linux. ru_maxrss is no use: a child inherits its parent's.
PEAK = """
def peak():
    with open("/proc/self/status") as status:
        return next(int(l.split()[1]) for l in status if l.startswith("VmHWM")) / 1024
"""
CALLS = """
import random, doudizhu
deck, pick = "3456789TJQKA2" * 4 + "BR", random.Random(0)
for _ in range(2):
    for _ in range(500_000 // 3 + 1):
        cards = "".join(pick.sample(deck, 37))
        move = pick.choice(doudizhu.legal_moves(cards[:20]))
        doudizhu.legal_moves(doudizhu.Hand(cards[20:]), move)
        doudizhu.classify(str(move))
    print(peak())
"""


def numbers_from(code: str, *arguments: str) -> list[float]:
    """Run Python code in a new process, and return the numbers that it prints."""
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}  # time loading, not compiling
    output = subprocess.check_output([sys.executable, "-c", code, *arguments], env=env)
    return [float(word) for word in output.split()]


def bare_peak() -> float:
    """Return the peak MiB of an interpreter that does nothing."""
    return numbers_from(PEAK + "print(peak())")[0]


def run() -> None:
    heading("Import, in a new process")
    statements = ["import attrs", "import doudizhu"]
    runs = [[numbers_from(TIMED.format(s))[0] for s in statements] for _ in range(25)]
    attrs, ours = map(min, zip(*runs, strict=True))
    target = verdict(ours <= 2.5 * attrs, "2.5× at most")
    line("attrs", attrs)
    line("doudizhu", ours, remark=f"{multiple(ours / attrs):>8}  {target}")
    if sys.platform == "linux":
        heading("Peak memory over a bare interpreter")
        bare, peaks = bare_peak(), numbers_from(PEAK + CALLS)
        for calls, peak in zip(["500,000", "1,000,000"], peaks, strict=True):
            target = verdict(peak - bare <= 20, "20 MiB")
            line(f"after {calls} calls", peak - bare, mebibytes, target)
