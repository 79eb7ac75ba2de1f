"""Playing games out with uniformly random moves."""

from typing import Any

from .search import AnyTable, Check, State, after, moves_from, winner
from .shuffle import below, split_mix


def playouts(
    table: AnyTable[Any],
    state: State,
    forbidden: int,
    check: Check,
    games: int,
    seed: int,
    /,
) -> list[int]:
    """Return how many of *games* random games each hand finishes first."""
    wins, numbers = [0] * len(state[0]), split_mix(seed)
    for _ in range(games):
        check()
        now = state
        while moves := moves_from(table, now, forbidden):
            now = after(now, moves[below(numbers, len(moves)) if len(moves) > 1 else 0])
        wins[winner(now) or 0] += 1
    return wins
