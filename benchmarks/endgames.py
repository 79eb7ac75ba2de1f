"""The solver on hard endgames, and how well it keeps to its time and memory limits."""

import contextlib
import csv
import sys
import time
from pathlib import Path

from doudizhu import Position, search

from .footprint import PEAK, numbers_from
from .harness import each, heading, line, mebibytes, race, verdict

HARD = Path(__file__).parent.parent / "tests" / "data" / "hard_endgames.tsv"
TOO_HARD = Position(["3345566799JJQKAAA2BR", "445568899TTTQQKA2", "334677788TJJQKK22"])
FILL_THE_TABLE = f"""
import time
from doudizhu import Position, search
before, start = peak(), time.perf_counter()
try:
    search.solve({TOO_HARD!r}, timeout=20)
except TimeoutError:
    print(time.perf_counter() - start - 20, peak() - before)
"""


def endgames() -> None:
    with HARD.open(encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    hard = [Position(row[:2]) for row in rows]
    assert [search.solve(p).wins for p in hard] == [row[2] == "first" for row in rows]
    easy = [Position(["346T222", "679TTK"]).play("3")] * 200
    works = {"hard": each(search.solve, hard), "easy": each(search.solve, easy)}
    times = race(works, {"hard": 1, "easy": len(easy)})
    heading("Solve endgames")
    target = verdict(times["hard"] <= 0.8, "0.8 s")
    line(f"all {len(hard)} hard ones", times["hard"], remark=target)
    line("an easy one", times["easy"])


def limits() -> None:
    heading("The solver's limits")
    overruns = []
    for timeout in (0.05 * 1.4**n for n in range(14)):
        start = time.perf_counter()
        with contextlib.suppress(TimeoutError):
            search.solve(TOO_HARD, timeout=timeout)
        overruns.append(time.perf_counter() - start - timeout)
    if sys.platform == "linux":
        overrun, memory = numbers_from(PEAK + FILL_THE_TABLE)
        overruns.append(overrun)
        target = verdict(memory <= 256, "256 MiB")
        line("peak memory with a full table", memory, mebibytes, target)
    target = verdict(max(overruns) <= 0.1, "0.1 s")
    line("the longest overrun of a timeout", max(overruns), remark=target)


def run() -> None:
    endgames()
    limits()
