"""Where the time of examples/selfplay.py goes. This needs PyTorch."""

import tempfile
import time
from pathlib import Path
from typing import Any

import torch

from doudizhu.rl import Batch, Step
from examples import selfplay

from .harness import heading, line, percent, verdict, whole_number

TABLES = 1024
ROUNDS = 10


class TimedBatch:
    """Wraps a batch, and adds up the time of its steps."""

    def __init__(self, batch: Batch) -> None:
        self.batch, self.seconds = batch, 0.0

    def step(self, choices: Any) -> Step:
        start = time.perf_counter()
        step = self.batch.step(choices)
        self.seconds += time.perf_counter() - start
        return step


def run() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    actor = selfplay.Actor(TABLES, [0])
    weights = actor.network.state_dict()
    for _ in range(3):
        actor.play(weights)
    actor.batch = timed = TimedBatch(actor.batch)
    start = time.perf_counter()
    samples = [actor.play(weights) for _ in range(ROUNDS)]
    seconds = time.perf_counter() - start
    with tempfile.TemporaryDirectory() as folder:
        learner = selfplay.Learner(Path(folder, "never saved"))
    for bits, rewards, _ in samples:
        learner.learn(bits, rewards, 0)

    heading(f"Self-play at {TABLES:,} tables, on one thread")
    line("an actor's time for a turn", seconds / (ROUNDS * selfplay.STEPS * TABLES))
    share = timed.seconds / seconds
    line("the batch's share of that", share, percent, verdict(share < 0.1, "under 10%"))
    line("the learner's time for a turn", learner.seconds / learner.turns)
    line("bytes in a stored turn", bits[0].nbytes + rewards[0].nbytes, whole_number)
    line("bytes of weights", sum(w.nbytes for w in weights.values()), whole_number)
