"""Writing and reading the record of a game."""

import random

from doudizhu import record

from .games import through_game
from .harness import each, race, report


def run() -> None:
    random.seed(0)
    games = [through_game(seed) for seed in range(200)]
    records = [record.dumps(game) for game in games]
    works = {"loads": each(record.loads, records), "dumps": each(record.dumps, games)}
    report("The record of a game", race(works, len(games)))
