"""Playing games out with uniformly random moves."""

from collections.abc import Iterator
from typing import Any

from .search import AnyTable, Check, State, after, moves_from, winner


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
    wins, numbers = [0] * len(state[0]), _split_mix(seed)
    for _ in range(games):
        check()
        now = state
        while moves := moves_from(table, now, forbidden):
            now = after(
                now, moves[_below(numbers, len(moves)) if len(moves) > 1 else 0]
            )
        wins[winner(now) or 0] += 1
    return wins


def _split_mix(seed: int) -> Iterator[int]:
    """Yield the top 32 bits of each output of SplitMix64."""
    while True:
        seed = (seed + 0x9E3779B97F4A7C15) % 2**64
        bits = (seed ^ seed >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        yield (bits ^ bits >> 31) >> 32


def _below(numbers: Iterator[int], bound: int) -> int:
    """Scale a number down, passing over those that would favour some results."""
    while True:
        result, fraction = divmod(next(numbers) * bound, 2**32)
        if fraction >= 2**32 % bound:
            return result
