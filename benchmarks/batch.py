"""Many tables at once. A step is one turn at one table, with its features."""

import random
import sys
import tempfile
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

import doudizhu
from doudizhu import Rules

from . import peers
from .footprint import PEAK, numbers_from
from .harness import Work, duration, heading, line, race, report, verdict

if TYPE_CHECKING:
    from doudizhu.rl import Batch, Step

TABLES = 1024
IN_C = doudizhu.BACKEND == "c"
CALLS = 200 if IN_C else 5  # in a pass
DOUZERO_STEPS = 500
GROWTH = """
import sys
import numpy as np
from doudizhu import rl
tables, *goals = map(int, sys.argv[1:])
rl.Batch(1).reset()  # which makes the moves, once for the process
random, before, steps = np.random.default_rng(0), peak(), 0
batch = rl.Batch(tables, seed=0)
step = batch.reset()
for goal in goals:
    while steps < goal:
        step = batch.step(random.integers(np.diff(step.offsets)))
        steps += tables
    print(peak() - before)
"""


class RandomPlay:
    """A batch whose tables are at all stages of their deals. Calling it plays on."""

    def __init__(self, tables: int = TABLES, threads: int = 1) -> None:
        import numpy as np

        from doudizhu import rl

        self.random = np.random.default_rng(0)
        self.batch = rl.Batch(
            tables, rules=Rules.DOUZERO, reward="adp", seed=0, threads=threads
        )
        self.step, self.calls = self.batch.reset(), 100
        self()
        self.calls = CALLS * TABLES // tables

    def __call__(self) -> None:
        for _ in range(self.calls):
            counts = self.step.offsets[1:] - self.step.offsets[:-1]
            choices = self.random.random(len(counts)) * counts
            self.step = self.batch.step(choices.astype(counts.dtype))


def douzero_steps() -> Work:
    from douzero.env.env import Env

    env = Env("adp")
    env.reset()

    def work() -> None:
        for _ in range(DOUZERO_STEPS):
            if env.step(random.choice(env.infoset.legal_actions))[2]:
                env.reset()

    return work


def copies(size: int) -> Work:
    """Return a memcpy of so many bytes for each call. Its memory is never new."""
    source = memoryview(random.Random(0).randbytes(size))
    target = memoryview(bytearray(size))

    def work() -> None:
        for _ in range(CALLS):
            target[:] = source

    return work


def size_of(step: "Step") -> int:
    import attrs

    return sum(a.nbytes for a in attrs.astuple(step, recurse=False) if a is not None)


def speed() -> None:
    ours = RandomPlay()
    size = size_of(ours.step)
    floor = f"memcpy of the same {size // TABLES:,} bytes"
    works = {"Batch": ours, floor: copies(size)}
    if IN_C:
        works["two threads"] = RandomPlay(threads=2)
        works["100 times the tables"] = RandomPlay(100 * TABLES)
        works["64 tables"] = RandomPlay(64)
    if peers.installed("douzero"):
        works["DouZero's Env"] = douzero_steps()
    times = race(works, CALLS * TABLES)
    if "DouZero's Env" in times:
        times["DouZero's Env"] *= CALLS * TABLES / DOUZERO_STEPS
    title = f"A step with its features, at {TABLES:,} tables, with a random choice"
    report(title, times, [("c", "DouZero's Env", 500)])
    if IN_C:
        gain = times["Batch"] / times["two threads"]
        line("two threads against one", f"{gain:.2f}x", verdict(gain >= 1.6, "1.6x"))


class Timed:
    """Stands in for a batch, and adds up the time of its steps."""

    def __init__(self, batch: "Batch") -> None:
        self.batch, self.seconds = batch, 0.0

    def step(self, choices: Any) -> "Step":
        start = time.perf_counter()
        step = self.batch.step(choices)
        self.seconds += time.perf_counter() - start
        return step


def share_of_an_actor() -> None:
    import torch

    from examples import selfplay

    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    actor = selfplay.Actor(TABLES, [0])
    weights, rounds = actor.network.state_dict(), 10
    for _ in range(3):
        actor.play(weights)
    actor.batch = timed = Timed(actor.batch)
    start = time.perf_counter()
    samples = [actor.play(weights) for _ in range(rounds)]
    seconds = time.perf_counter() - start
    heading("An actor of examples/selfplay.py, with a 3 × 128 network, on one thread")
    line("a turn with a choice", duration(seconds / (rounds * selfplay.STEPS * TABLES)))
    share = timed.seconds / seconds
    line("the batch's share", f"{share:.1%}", verdict(share < 0.1, "under 10%"))
    with tempfile.TemporaryDirectory() as folder:
        learner = selfplay.Learner(Path(folder, "never saved"))
    for bits, rewards, _ in samples:
        learner.learn(bits, rewards, 0)
    line("the learner's time for that turn", duration(learner.seconds / learner.turns))
    line("its bytes", str(bits[0].nbytes + rewards[0].nbytes))
    line("the bytes of the weights", f"{sum(w.nbytes for w in weights.values()):,}")


def memory() -> None:
    heading("The growth of the peak, from before a batch is made")
    smaller = None
    for tables in (TABLES, 10 * TABLES, 100 * TABLES):
        goals = [10**6, 10**7] if tables == TABLES else [10**7]
        peaks = numbers_from(PEAK + GROWTH, *map(str, [tables, *goals]))
        for steps, peak in zip(goals, peaks, strict=True):
            remark = ""
            if smaller:
                remark = f"{peak / smaller:7.2f}x  "
                remark += verdict(peak <= 10 * smaller, "10x at most")
            line(f"{tables:,} tables, {steps:,} steps", f"{peak:.1f} MiB", remark)
        smaller = peak


def run() -> None:
    if not peers.installed("numpy"):
        return
    speed()
    if IN_C and peers.installed("torch") and peers.installed("tqdm"):
        share_of_an_actor()
    if IN_C and sys.platform == "linux":
        memory()
