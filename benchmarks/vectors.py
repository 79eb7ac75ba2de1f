"""What each path of the vector kernels gains, on whole deals and on a large layer."""

import ctypes
import math
import random
import time

from doudizhu import Position
from doudizhu._backend import MAX_MEMORY, core, never_stop
from doudizhu._play.wild import table_of
from doudizhu.search._engine import core_state, net_weights
from tests.core.kernels import Kernels

from .harness import each, heading, line, multiple, race, report, verdict
from .sizes import FIRST_SEED, timed_solve

DEALS, TIMEOUT, ROUNDS = 60, 4, 5
WIDTH = 512  # the inputs of the large layer, and also its outputs


def solvable_seeds() -> list[int]:
    seeds = range(FIRST_SEED, FIRST_SEED + DEALS)
    return [s for s in seeds if timed_solve(Position.deal(s), TIMEOUT)[0] < math.inf]


def time_to_solve(seed: int, path: int | None = None) -> float:
    """Return the seconds for a deal. Every path searches exactly the same nodes."""
    position, start = Position.deal(seed), time.perf_counter()
    table, state = table_of(position.rules, ()), core_state(position)
    solver = core.Solver(table, position.rules._forbidden, never_stop, MAX_MEMORY)
    if path is not None:
        solver.vector_path = path
    solver.use_dfpn(state, net_weights, 1)
    solver.winning_move(state)
    del solver  # freeing its memory counts too
    return time.perf_counter() - start


def whole_deals() -> None:
    seeds, names = solvable_seeds(), [name for name, _ in core.vector_paths()]
    totals = dict.fromkeys(names, 0.0)
    for seed in seeds:
        paths = range(len(names))
        rounds = [[time_to_solve(seed, path) for path in paths] for _ in range(ROUNDS)]
        for name, times in zip(names, zip(*rounds, strict=True), strict=True):
            totals[name] += min(times)
    report(f"Solve {len(seeds)} whole deals", dict(reversed(totals.items())))
    if "AVX2" in totals:
        heading("The plain path beside AVX2")
        ratio = totals["plain C"] / totals["AVX2"]
        line("whole deals", ratio, multiple, verdict(ratio <= 1.6, "1.6× at most"))


def large_layer() -> None:
    source, outputs = random.Random(0), (ctypes.c_int32 * WIDTH)()
    layer = source.randbytes(WIDTH * WIDTH)
    inputs = [bytes(source.choices(range(128), k=WIDTH)) for _ in range(200)]
    works = {}
    for name, address in reversed(core.vector_paths()):
        multiply = Kernels.from_address(address).multiply
        works[name] = each(
            lambda x, f=multiply: f(outputs, WIDTH, layer, x, WIDTH), inputs
        )
    report(f"Multiply by a layer of {WIDTH} by {WIDTH}", race(works, len(inputs)))


def run() -> None:
    whole_deals()
    large_layer()
