"""Memory should level off in long runs: with wild cards, and when reading records."""

import random
import sys
import tempfile
from pathlib import Path

from doudizhu import record

from .footprint import PEAK, bare_peak, numbers_from
from .games import through_game
from .harness import ON_C, duration, heading, line, mebibytes

WILD_CALLS = """
import random, sys, doudizhu
ranks, pick = "3456789TJQKA2", random.Random(0)
for _ in range(2):
    for _ in range(int(sys.argv[1]) // 3 + 1):
        cards = "".join(pick.sample(ranks * 4 + "BR", 37))
        wild = "".join(pick.sample(ranks, pick.randint(1, 2)))
        move = pick.choice(doudizhu.legal_moves(cards[:20], wild=wild))
        doudizhu.legal_moves(doudizhu.Hand(cards[20:]), move, wild=wild)
        doudizhu.classify(str(move), wild=wild)
    print(peak())
"""
READ = """
import sys, time
from doudizhu import record
start = time.perf_counter()
for game in record.read(sys.argv[1]):
    pass
print(time.perf_counter() - start, peak())
"""


def wild_cards() -> None:
    heading("Peak memory over a bare interpreter, with wild cards")
    calls = 30_000 if ON_C else 1_000
    bare, peaks = bare_peak(), numbers_from(PEAK + WILD_CALLS, str(calls))
    for number, peak in enumerate(peaks, 1):
        line(f"after {number * calls:,} calls", peak - bare, mebibytes)


def record_files() -> None:
    random.seed(0)
    records = [record.dumps(through_game(seed)) for seed in range(200)]
    heading("Peak memory of a process that reads a file of records")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "games.jsonl"
        for copies in (10, 100):
            path.write_text("\n".join(records * copies) + "\n", encoding="utf-8")
            seconds, peak = numbers_from(PEAK + READ, str(path))
            name = f"{copies * len(records):,} records"
            line(name, peak, mebibytes, f"in {duration(seconds)}")


def run() -> None:
    if sys.platform == "linux":
        wild_cards()
        record_files()
