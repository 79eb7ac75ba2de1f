"""Train the net that orders the df-pn search, on what that search itself proves.

    python -m tools.train_dfpn_net src/doudizhu/search/net.bin

Training starts from random weights. In each round, the solver searches many positions
with the current net. The net then learns who won the proved nodes, and how large each
proof was. Nodes are sampled in proportion to the work that they took. Many short
searches teach more than a few long ones, whose nodes are very similar.

A search mostly proves what the net already thought easy. So each search goes on to
prove some of the unclear nodes that it left open, which teach the most.

This needs NumPy, a C compiler that takes gcc's options, and the C back end. The
arithmetic is in ``dfpn_training.c``.
"""

import argparse
import contextlib
import ctypes
import itertools
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from doudizhu import Position, _native
from doudizhu._backend import MAX_MEMORY
from doudizhu.search._engine import core_state

from .building import Floats, build, zeros

Samples: TypeAlias = NDArray[np.void]


class Round(NamedTuple):
    searches: int
    cards: range  # in all hands. A deal is played at random until so many are left.
    checks: int  # a search is given up when it has checked the time this often
    samples: int  # from each search, roughly
    extra_nodes: int  # spent on unclear nodes, for each node of the search
    steps: int  # of Adam


ROUNDS = [
    Round(8_000, range(14, 30), 2, 30, 0, 3_000),
    Round(6_000, range(26, 46), 2, 80, 2, 6_000),
    Round(5_000, range(40, 60), 3, 300, 3, 12_000),
    Round(12_000, range(44, 60), 3, 300, 6, 20_000),
    Round(8_000, range(48, 64), 8, 500, 3, 40_000),
]
FIRST_SEED = 1_000_000  # the tests and benchmarks use lower ones
THREADS = 2
BATCH = 2048
UNPROVED_REPEATS = 2  # how many times each sample of an unclear node is used
RATE = 3e-3  # at the start of a round; it falls to nothing
DECAY = 0.2  # of the weights, in proportion to the rate


class Trainer:
    """The net's weights as floats in one array, in the order of ``Weights``."""

    def __init__(self, library: ctypes.CDLL, seed: int) -> None:
        self.library, self.random = library, np.random.default_rng(seed)
        sizes = (ctypes.c_int * 6).in_dll(library, "sizes")
        features, max_active, stages, wide, narrow, outputs = sizes
        self.sample = np.dtype(
            [("features", "u2", max_active + 1), ("answers", "f4", 2)]
        )
        # For each block of weights: its shape, how many stored units make 1, and the
        # spread of its first values.
        first = (features, wide), 64, 0.05
        stage = [
            ((narrow, wide), 64, wide**-0.5),
            ((narrow,), 32, 0.0),
            ((outputs, narrow), 32, narrow**-0.5),
            ((outputs,), 8, 0.0),
        ]
        self.shapes, scales, spreads = zip(first, *stage * stages, strict=True)
        counts = [int(np.prod(shape)) for shape in self.shapes]
        self.ends = np.cumsum(counts)
        self.scales = np.repeat(scales, counts).astype(np.float32)
        self.net = zeros(sum(counts))
        self.net += self.random.normal(0, np.repeat(spreads, counts))

    def net_bytes(self) -> bytes:
        stored = np.rint(self.net * self.scales).astype(np.int8)
        blocks = np.split(stored, self.ends[:-1])
        for i in range(1, len(blocks), 4):  # second layers go four inputs at a time
            blocks[i] = blocks[i].reshape(self.shapes[i][0], -1, 4).swapaxes(0, 1)
        return b"".join(block.tobytes() for block in blocks)

    def collect(self, seed: int, plan: Round, net_bytes: bytes) -> Samples:
        """Search one position, and return some of what that proved."""
        solver, library = searched(seed, plan, net_bytes), self.library

        def samples_from(function: Any, amount: float) -> Samples:
            samples = np.empty(8 * plan.samples, self.sample)
            search = ctypes.py_object(solver), ctypes.c_uint64(seed)
            count = function(
                *search, samples.ctypes, len(samples), ctypes.c_float(amount)
            )
            return samples[:count]

        proved = samples_from(library.sample_proved, 3 * solver.nodes / plan.samples)
        settled = samples_from(library.sample_unproved, plan.extra_nodes * solver.nodes)
        return np.concatenate([proved, *[settled] * UNPROVED_REPEATS])

    def gradients(self, samples: Samples, gradients: Floats) -> NDArray[np.float64]:
        """Fill in the gradient, and return the mean errors in the odds and the size."""
        losses = np.zeros(2)
        arguments = samples.ctypes, len(samples), gradients.ctypes, losses.ctypes
        self.library.sum_gradients(self.net.ctypes, *arguments)
        return losses / len(samples)

    def learn(self, samples: Samples, steps: int) -> None:
        """Run Adam, keeping each weight within what a byte can store."""
        gradients, mean, square = (zeros(self.net.size) for _ in range(3))
        most = 127 / self.scales
        for step in range(1, steps + 1):
            batch = samples.take(self.random.integers(len(samples), size=BATCH))
            self.gradients(batch, gradients)
            rate = float(np.interp(step, (0, 100, steps), (0, RATE, 0)))
            arguments = rate, DECAY, max(0.002, 1 / step)
            arrays = self.net, gradients, mean, square, most
            self.library.adam_step(
                *(array.ctypes for array in arrays), *map(ctypes.c_float, arguments)
            )


def searched(seed: int, plan: Round, net_bytes: bytes) -> Any:
    draw, position = random.Random(seed), Position.deal(seed)
    cards = draw.choice(plan.cards)
    while sum(map(len, position.hands)) > cards:
        after = position.play(draw.choice(position.legal_moves()))
        if after.winner is not None:
            break
        position = after
    state, rules = core_state(position), position.rules
    check = iter(range(plan.checks)).__next__
    solver = _native.Solver(rules._table, rules._forbidden, check, MAX_MEMORY)
    solver.use_dfpn(state, lambda: net_bytes, 1)
    with contextlib.suppress(StopIteration):
        solver.winning_move(state)
    return solver


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("output", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(THREADS) as pool:
        trainer = Trainer(ctypes.CDLL(build("dfpn_training", folder)), args.seed)
        seeds, start = itertools.count(FIRST_SEED * (1 + args.seed)), time.monotonic()
        samples = np.empty(0, trainer.sample)
        for plan in ROUNDS:
            same = itertools.repeat(plan), itertools.repeat(trainer.net_bytes())
            some = itertools.islice(seeds, plan.searches)
            new = list(pool.map(trainer.collect, some, *same))
            unseen = len(new) // 50
            samples = np.concatenate([samples, *new[unseen:]])
            trainer.learn(samples, plan.steps)
            args.output.write_bytes(trainer.net_bytes())
            odds, size = trainer.gradients(
                np.concatenate(new[:unseen]), trainer.net.copy()
            )
            print(
                f"{len(samples):,} samples, {time.monotonic() - start:.0f} s:",
                f"log loss {odds:.4f} and sizes {size:.2f} bits out, on unseen deals",
                flush=True,
            )


if __name__ == "__main__":
    main()
