"""Train the two networks of ``bots.Search``, by self-play alone.

    OPENBLAS_NUM_THREADS=1 python -m tools.train_nets out.bin --minutes 60

It needs NumPy, a C compiler that takes gcc's options, and the C back end. The games are
played in ``net_self_play.c``, and ``net_targets.h`` explains the learning method. With
``--start``, it goes on from a file that it wrote, such as the one in the package.

``--sparring`` trains an opponent for ``benchmarks/strength.py`` that has little in
common with the bots. It sees neither ``Basic``'s ratings nor what each hand has done,
and it plays only under ``Rules.DOUZERO``.
"""

import argparse
import ctypes
import functools
import os
import queue
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from doudizhu import Bidding, Game, Rules
from doudizhu._backend import core, never_stop
from doudizhu._play.wild import table_of
from doudizhu.bots._advice import _EAGERNESS, _TO_GRAB_OF_TWO
from doudizhu.bots._bidding import eagerness
from doudizhu.bots._costs import shapes_under, stakes_under
from doudizhu.bots._engine import load
from doudizhu.search._engine import core_state

from .building import Floats, build, zeros
from .soap import Soap

# The games of one step. The threads take these in order, so the small ones come last.
LESSONS = (
    *[(Rules.DOUZERO, 240)] * 10,
    *[(Rules.FOUR_PLAYER, 36), (Rules.WILD, 60), (Rules.DOUBLE_WILD, 32)] * 2,
    *[(Rules.QQ, 120), (Rules.HAPPY, 120), (Rules.TWO_PLAYER, 64)] * 2,
    *[(Rules.TWO_PLAYER.replace(wild_ranks=n), 10) for n in (1, 2)],
    *[(Rules.TWO_PLAYER.replace(handicap=n), 6) for n in (0, 4, 8, 12)],
)
DENSE = (512, 256), (256, 256), (256, 256), (256, 320)  # the inputs and the outputs
WEIGHT_DECAY = 0.1
AVERAGING = 0.998  # the file has a moving average of the weights, which plays better
WARM_UP = 100  # steps over which the learning rate rises
TEST_DEALS = 20_000


class Lesson(ctypes.Structure):
    _fields_ = (
        *[(name, ctypes.c_int) for name in ("hands", "size", "kitty", "handicap")],
        *[(name, ctypes.c_int) for name in ("wild_ranks", "bids_points", "games")],
        *[(name, ctypes.c_float) for name in ("entropy_bonus", "grab_margin")],
        ("eagerness", ctypes.c_float * 4),
        ("seed", ctypes.c_uint64),
        *[(name, ctypes.c_double) for name in ("wins", "turns", "entropy", "error")],
    )


@functools.cache
def margins(rules: Rules) -> tuple[float, tuple[float, ...]]:
    """Return what ``Search`` must gain by a grab, and its eagerness at each turn."""
    game, by_turn = Game.deal(0, rules=rules), []
    while game.turn is not None:
        by_turn.append(eagerness(game.view(game.turn), _EAGERNESS))
        game = game.apply(game.legal_actions()[0])  # the first answer is always no
    return _TO_GRAB_OF_TWO if rules.players == 2 else 0, tuple(by_turn)


class Matrix:
    """Some weights in floats. A file has them as signed bytes, times *scale*."""

    def __init__(self, weights: Floats, scale: int, *, is_dense: bool) -> None:
        self.weights, self.average = weights, weights.copy()
        self.scale, self.is_dense, self.soap = scale, is_dense, Soap(weights.shape)

    def step(self, gradient: Floats, rate: float) -> None:
        rate *= 1 if self.is_dense else 2
        self.weights *= 1 - rate * WEIGHT_DECAY
        self.weights += rate * self.soap.direction(gradient.reshape(self.weights.shape))
        self.weights.clip(-127 / self.scale, 127 / self.scale, out=self.weights)
        self.average += (1 - AVERAGING) * (self.weights - self.average)

    def as_stored(self, matrix: Floats) -> Floats:
        """Return a view of a matrix in the order of the file. See ``Tile`` in the C."""
        if not self.is_dense:
            return matrix
        return matrix.reshape(len(matrix) // 4, 4, -1, 32).transpose(2, 0, 3, 1)

    def to_bytes(self, matrix: Floats) -> bytes:
        return np.rint(self.scale * self.as_stored(matrix)).astype(np.int8).tobytes()

    def read(self, data: bytes) -> None:
        stored = self.as_stored(self.weights)
        stored[:] = np.frombuffer(data, np.int8).reshape(stored.shape) / self.scale
        self.average[:] = self.weights


def new_network(rows: int, move_rows: int, draw: np.random.Generator) -> list[Matrix]:
    def normal(shape: tuple[int, int], spread: float) -> Floats:
        return draw.standard_normal(shape, np.float32) * spread

    return [
        *[Matrix(normal(s, (2 / s[0]) ** 0.5), 128, is_dense=True) for s in DENSE[:-1]],
        Matrix(normal(DENSE[-1], 0.01), 256, is_dense=True),
        Matrix(normal((move_rows, 128), 0.08), 64, is_dense=False),
        Matrix(normal((rows, DENSE[0][0]), 0.05), 128, is_dense=False),
    ]


class Trainer:
    def __init__(
        self, library: ctypes.PyDLL, seed: int, threads: int, *, sparring: bool
    ) -> None:
        self.library, self.random = library, random.Random(seed)
        self.pool = ThreadPoolExecutor(threads)
        self.lessons = [(Rules.DOUZERO, 124)] * 16 if sparring else LESSONS
        ratings = load("weights.bin")
        self.ratings = bytes(len(ratings)) if sparring else ratings
        sizes = (ctypes.c_int * 5).in_dll(library, "sizes")
        *rows, move_rows, first_of_history, learner_size = sizes
        draw = np.random.default_rng(seed)
        self.networks = [new_network(count, move_rows, draw) for count in rows]
        self.matrices = [matrix for network in self.networks for matrix in network]
        inputs, first = self.networks[0][-1], first_of_history if sparring else rows[0]
        self.unused = inputs.weights[first:], inputs.average[first:]
        # Each thread borrows a pair of learners. A learner starts with its gradients.
        self.learners = [[zeros(learner_size) for _ in rows] for _ in range(threads)]
        self.idle: queue.SimpleQueue[list[Floats]] = queue.SimpleQueue()
        for pair in self.learners:
            self.idle.put(pair)
        self.stored = zeros(sum(m.weights.size for m in self.matrices) // 4)
        self.dense = zeros(sum(m.weights.size for m in self.matrices if m.is_dense))

    def read(self, data: bytes) -> None:
        if len(data) != self.stored.nbytes:
            raise SystemExit("that is not a file of these networks")
        for matrix in self.matrices:
            matrix.read(data[: matrix.weights.size])
            data = data[matrix.weights.size :]

    def averages(self) -> bytes:
        return b"".join([matrix.to_bytes(matrix.average) for matrix in self.matrices])

    def arguments(
        self, rules: Rules, games: int, entropy_bonus: float, seed: int
    ) -> tuple[Lesson, list[object]]:
        """Return a lesson, and the first arguments of a function that plays it."""
        game = Game.deal(seed % 2**32, landlord=0, rules=rules)
        deck, position = rules._deck, game.view(0).sample(0)
        turn = table_of(rules, game.wild), core_state(position), deck.counts
        policy = rules._forbidden, never_stop, shapes_under(rules)
        data = stakes_under(rules, game.wild), self.ratings
        sizes = rules.players, deck.hand_size, deck.kitty_size, rules.handicap or 0
        kinds = rules.wild_ranks, rules.bidding is Bidding.POINTS
        lesson = Lesson(*sizes, *kinds, games, entropy_bonus, *margins(rules), seed)
        objects = map(ctypes.py_object, (core, (*turn, *policy, *data)))
        return lesson, [*objects, self.stored.ctypes, ctypes.byref(lesson)]

    def play(self, rules: Rules, games: int, entropy_bonus: float, seed: int) -> Lesson:
        lesson, arguments = self.arguments(rules, games, entropy_bonus, seed)
        pair = self.idle.get()
        arrays = [array.ctypes for array in (self.dense, *pair)]
        self.library.self_play(*arguments, *arrays)
        self.idle.put(pair)
        return lesson

    def learn(self, index: int, rate: float) -> None:
        """Update the actor or the critic, and clear its gradients."""
        start = 0
        for matrix in self.networks[index]:
            part = slice(start, start := start + matrix.weights.size)
            gradient, *others = [pair[index][part] for pair in self.learners]
            for other in others:
                gradient += other
                other.fill(0)
            matrix.step(gradient, rate)
            gradient.fill(0)

    def step(self, rate: float, entropy_bonus: float) -> list[Lesson]:
        """Play the games of one step, and learn from them."""
        parts = self.pool.map(lambda m: m.to_bytes(m.weights), self.matrices)
        self.stored[:] = np.frombuffer(b"".join(parts), np.float32)
        dense = [m.weights for m in self.matrices if m.is_dense]
        turned = [w.reshape(len(w) // 64, 64, -1).transpose(0, 2, 1) for w in dense]
        np.concatenate(turned, axis=None, out=self.dense)
        tasks = [
            (*lesson, entropy_bonus, self.random.getrandbits(64))
            for lesson in self.lessons
        ]
        lessons = [*self.pool.map(lambda task: self.play(*task), tasks)]
        [*self.pool.map(self.learn, range(2), [rate] * 2)]
        for rows in self.unused:
            rows.fill(0)
        return lessons

    def test(self) -> float:
        """Return the share of games that the average actor wins against ``Basic``."""

        def wins(seed: int) -> int:
            _, arguments = self.arguments(Rules.DOUZERO, 100, 0, seed)
            return int(self.library.test_games(*arguments))

        self.stored[:] = np.frombuffer(self.averages(), np.float32)
        return sum(self.pool.map(wins, range(TEST_DEALS // 100))) / (2 * TEST_DEALS)


def train(trainer: Trainer, args: argparse.Namespace) -> None:
    start, steps, games = (
        time.monotonic(),
        0,
        sum(games for _, games in trainer.lessons),
    )
    reports = max(round(args.minutes / args.report), 1)
    for report in range(1, reports + 1):
        lessons = []
        while (
            done := (time.monotonic() - start) / 60 / args.minutes
        ) < report / reports:
            steps += 1
            rate = np.interp(done, (0, 1), args.rates) * min(steps / WARM_UP, 1)
            bonus = np.geomspace(*args.entropies, 1001)[round(1000 * done)]
            lessons.append(trainer.step(float(rate), float(bonus))[0])
        turns, entropy, error = [
            sum(getattr(lesson, name) for lesson in lessons)
            for name in ("turns", "entropy", "error")
        ]
        args.output.write_bytes(trainer.averages())
        print(
            f"{steps * games:,} games, {time.process_time() / 60:.0f} core-minutes:",
            f"entropy {entropy / turns:.3f}, critic's error {error / turns:.4f},",
            "" if args.sparring else f"against Basic {trainer.test():.4f}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("output", type=Path)
    add("--start", type=Path, help="the weights to go on from")
    add("--minutes", type=float, default=60)
    add("--report", type=float, default=10, help="minutes between two saves and tests")
    pair = {"type": float, "nargs": 2, "metavar": ("FIRST", "LAST")}
    add("--rates", default=(1.2e-3, 0), help="the learning rate", **pair)
    add("--entropies", default=(0.015, 0.004), help="the entropy bonus", **pair)
    add("--seed", type=int, default=0, help="use a new one to go on from a file")
    add("--threads", type=int, default=os.cpu_count())
    add("--sparring", action="store_true")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        library = ctypes.PyDLL(build("net_self_play", folder))
        trainer = Trainer(library, args.seed, args.threads, sparring=args.sparring)
        if args.start:
            trainer.read(args.start.read_bytes())
        train(trainer, args)


if __name__ == "__main__":
    main()
