"""Many tables at once. A step is one turn at one table, with its features."""

import random
import sys
from typing import TYPE_CHECKING

import attrs

from doudizhu import Rules

from . import peers
from .footprint import PEAK, numbers_from
from .harness import ON_C, Work, heading, line, mebibytes, race, report

if TYPE_CHECKING:
    from doudizhu.rl import Step

TABLES = 1024
OTHER_SIZES = 64, 512, 4096, 32768
STEPS = 2**17 if ON_C else 2**12  # in one pass
DOUZERO_STEPS = 500
GROWTH = """
import sys
import numpy as np
from doudizhu import rl
tables = int(sys.argv[1])
rl.Batch(1).reset()  # makes the moves, which happens once in a process
random, before = np.random.default_rng(0), peak()
batch = rl.Batch(tables, seed=0)
step = batch.reset()
for _ in range(2_000_000 // tables):
    step = batch.step(random.integers(np.diff(step.offsets)))
print(peak() - before)
"""


class RandomPlay:
    """A batch whose tables are at all stages of their deals. A call plays one pass."""

    def __init__(self, tables: int, threads: int = 1) -> None:
        import numpy as np

        from doudizhu import rl

        self.tables, self.random = tables, np.random.default_rng(0)
        self.batch = rl.Batch(
            tables, rules=Rules.DOUZERO, reward="adp", seed=0, threads=threads
        )
        self.step = self.batch.reset()
        self.play(100)  # because all tables start at the same stage

    def play(self, turns: int) -> None:
        for _ in range(turns):
            counts = self.step.offsets[1:] - self.step.offsets[:-1]
            choices = self.random.random(len(counts)) * counts
            self.step = self.batch.step(choices.astype(counts.dtype))

    def __call__(self) -> None:
        self.play(STEPS // self.tables)


def douzero_steps() -> Work:
    from douzero.env.env import Env

    env = Env("adp")
    env.reset()

    def work() -> None:
        for _ in range(DOUZERO_STEPS):
            if env.step(random.choice(env.infoset.legal_actions))[2]:
                env.reset()

    return work


def copying(step: "Step") -> Work:
    """Return a work that only copies as many bytes as a batch writes: a lower bound."""
    arrays = attrs.astuple(step, recurse=False)
    size = sum(array.nbytes for array in arrays if array is not None)
    source = memoryview(random.Random(0).randbytes(size))
    target = memoryview(bytearray(size))

    def work() -> None:
        for _ in range(STEPS // TABLES):
            target[:] = source

    return work


def beside_douzero() -> None:
    ours = RandomPlay(TABLES)
    works = {"doudizhu": ours, "memcpy of as many bytes": copying(ours.step)}
    if peers.installed("douzero"):
        works["DouZero"] = douzero_steps()
    times = race(works, dict.fromkeys(works, STEPS) | {"DouZero": DOUZERO_STEPS})
    report("Step with DouZero's features", times, [("c", "DouZero", 500)])


def on_threads(tables: int) -> None:
    works = {"two threads": RandomPlay(tables, 2), "one thread": RandomPlay(tables)}
    targets = [("c", "one thread", 1.6)] if tables == TABLES else []
    report(f"Step a batch of {tables:,} tables", race(works, STEPS), targets)


def memory() -> None:
    heading("Peak memory of a batch")
    for tables in OTHER_SIZES:
        (growth,) = numbers_from(PEAK + GROWTH, str(tables))
        remark = f"{1024 * growth / tables:.1f} KiB a table"
        line(f"{tables:,} tables", growth, mebibytes, remark)


def run() -> None:
    if not peers.installed("numpy"):
        return
    beside_douzero()
    if ON_C:
        for tables in sorted([TABLES, *OTHER_SIZES]):
            on_threads(tables)
        if sys.platform == "linux":
            memory()
