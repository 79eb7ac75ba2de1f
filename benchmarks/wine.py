"""Whole deals in the Windows build under Wine, beside the Linux build."""

import json
import subprocess
import sys
from statistics import median

from .harness import heading, line, multiple, verdict
from .vectors import ROUNDS, solvable_seeds

PLATFORMS = [sys.executable, "-m", "tools.platforms"]
WINDOWS_PYTHON = [*PLATFORMS, "run", "windows-msvc"]


def times_in(python: list[str], seeds: list[int]) -> list[float]:
    code = f"from benchmarks.vectors import *; print([*map(time_to_solve, {seeds})])"
    return json.loads(subprocess.check_output([*python, "-c", code]))


def run() -> None:
    subprocess.run([*PLATFORMS, "install", "windows-msvc"], check=True)
    seeds, pythons = solvable_seeds(), ([sys.executable], WINDOWS_PYTHON)
    rounds = [[times_in(python, seeds) for python in pythons] for _ in range(ROUNDS)]
    linux, windows = ([*map(min, *runs)] for runs in zip(*rounds, strict=True))
    heading(f"The time under Wine over that on Linux, for {len(seeds)} whole deals")
    ratio = sum(windows) / sum(linux)
    line("in all", ratio, multiple, verdict(ratio <= 1.2, "1.2× at most"))
    line("median", median(w / x for w, x in zip(windows, linux, strict=True)), multiple)
