"""Writing and reading the record of a game."""

import random

from doudizhu import record

from .games import through_game
from .harness import MAX_ROUNDS, each, race, report


def run() -> None:
    random.seed(0)
    seeds = range(200)
    records = [record.dumps(through_game(seed)) for seed in seeds]
    # An action keeps its JSON once it has been written, so each pass needs new games.
    batches = iter([[*map(through_game, seeds)] for _ in range(2 * MAX_ROUNDS)])
    works = {
        "loads": each(record.loads, records),
        "dumps": lambda: [*map(record.dumps, next(batches))],
    }
    report("The record of a game", race(works, len(seeds)))
