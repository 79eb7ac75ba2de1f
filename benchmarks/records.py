"""Reading records: time should grow in step with the file, and memory not at all."""

import itertools
import sys
import tempfile
from pathlib import Path

import doudizhu
from doudizhu import record

from .footprint import PEAK, numbers_from
from .games import through_game
from .harness import duration, heading, line

READ = """
import sys, time
import doudizhu
from doudizhu import record
start = time.perf_counter()
for game in record.read(sys.argv[1]):
    pass
print(time.perf_counter() - start, peak())
"""


def run() -> None:
    if sys.platform != "linux":
        return
    heading("Reading records of random games")
    lines = [record.dumps(through_game(doudizhu, seed)) + "\n" for seed in range(2000)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "games.jsonl"
        for count in (10_000, 100_000):
            with path.open("w") as file:
                file.writelines(itertools.islice(itertools.cycle(lines), count))
            seconds, peak = numbers_from(PEAK + READ, str(path))
            line(f"{count:,} records", duration(seconds), f"peak {peak:.1f} MiB")
