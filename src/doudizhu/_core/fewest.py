"""The fewest moves that use up a hand: try one move, then two, and so on."""

import itertools
from collections.abc import Callable
from typing import Any

from .._packed.packing import holds, lowest_digit, size
from .move_table import LEAD
from .search import BYTES_PER_RESULT, AnyTable, Check
from .wild_table import WildTable


def fewest_moves(
    table: AnyTable[Any], hand: int, forbidden: int, check: Check, max_bytes: int, /
) -> tuple[Any, ...]:
    """Return as few moves as possible that use up *hand*."""
    return _planner(table, hand, forbidden, check, max_bytes)(hand)


def plan_lengths(
    table: AnyTable[Any],
    hand: int,
    parts: tuple[int, ...],
    forbidden: int,
    check: Check,
    max_bytes: int,
    /,
) -> bytes:
    """Return how few moves use up each of some *parts* of a *hand*."""
    shortest = _planner(table, hand, forbidden, check, max_bytes)
    return bytes([len(shortest(part)) for part in parts])


def _planner(
    table: AnyTable[Any], hand: int, forbidden: int, check: Check, max_bytes: int
) -> Callable[[int], tuple[Any, ...]]:
    """Return a function that gives as few moves as possible for any part of *hand*."""
    moves = {move._counts: move for move in table.scan(hand, LEAD, forbidden)}
    wild = table._wild if isinstance(table, WildTable) else 0
    too_few: dict[int, int] = {}  # the most moves that are known not to be enough

    # The order of the moves does not matter, so let the first one have this rank.
    def first_rank(cards: int) -> int:
        return lowest_digit(cards & ~wild or cards)

    by_rank: dict[int, list[int]] = {}
    for cards in sorted(moves, key=size, reverse=True):
        by_rank.setdefault(first_rank(cards), []).append(cards)
    longest = max(map(size, moves), default=0)

    def plan(part: int, most: int) -> tuple[Any, ...] | None:
        if part in moves:
            return (moves[part],)
        if most == 1 or too_few.get(part, 0) >= most or size(part) > most * longest:
            return None
        check()
        for cards in by_rank[first_rank(part)]:
            if holds(part, cards) and (rest := plan(part - cards, most - 1)):
                return moves[cards], *rest
        if len(too_few) < max_bytes // BYTES_PER_RESULT:
            too_few[part] = most
        return None

    def shortest(part: int) -> tuple[Any, ...]:
        plans = (plan(part, most) for most in itertools.count(1))
        return next(filter(None, plans)) if part else ()

    return shortest
