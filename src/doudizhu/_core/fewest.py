"""A shortest way to use up a hand, by allowing one move more until there is one."""

import itertools
from typing import Any

from .fewest_wild import wild_planner
from .move_table import LEAD
from .packer import BORROWS, lowest_digit, size
from .search import BYTES_PER_RESULT, AnyTable, Check
from .wild_table import WildTable


def fewest_moves(
    table: AnyTable[Any], hand: int, forbidden: int, check: Check, max_bytes: int, /
) -> tuple[Any, ...]:
    """Return as few moves as possible that use up *hand*."""
    if isinstance(table, WildTable):
        if hand & table._wild:
            return wild_planner(table, hand, forbidden, check)(hand)
        table = table._table
    too_few: dict[int, int] = {}  # the most moves that are known not to be enough

    def plan(hand: int, most: int) -> tuple[Any, ...] | None:
        if not hand:
            return ()
        if too_few.get(hand, 0) >= most:
            return None
        check()
        moves = table.scan(hand, LEAD, forbidden)
        # Hands only shrink, so no later move is larger than the largest now. The first
        # must therefore take all the cards that the others cannot.
        least = size(hand) - (most - 1) * max(map(len, moves))
        # The order of the moves does not matter, so let the first have the lowest rank.
        lowest = 0xF << 4 * lowest_digit(hand)
        for move in reversed(moves):
            if move._counts & lowest and len(move) >= least:
                rest = plan(hand - move._counts, most - 1)
                if rest is not None:
                    return (move, *rest)
        if len(too_few) < max_bytes // BYTES_PER_RESULT:
            too_few[hand] = most
        return None

    plans = (plan(hand, most) for most in itertools.count())
    return next(found for found in plans if found is not None)


def plan_lengths(
    table: AnyTable[Any],
    hand: int,
    parts: tuple[int, ...],
    forbidden: int,
    check: Check,
    max_bytes: int,
    /,
) -> bytes:
    """Return how few moves use up each of some *parts* of a *hand* that a player holds.

    Scanning is what is slow in Python, so this scans once, and remembers every answer.
    """
    if isinstance(table, WildTable):
        if hand & table._wild:
            plan = wild_planner(table, hand, forbidden, check)
            return bytes([len(plan(part)) for part in parts])
        table = table._table
    by_lowest: dict[int, list[int]] = {}
    for move in table.scan(hand, LEAD, forbidden):
        by_lowest.setdefault(lowest_digit(move._counts), []).append(move._counts)
    lengths, room = {0: 0}, max_bytes // BYTES_PER_RESULT

    def length(part: int) -> int:
        # The order of the moves does not matter, so let the first have the lowest rank.
        best = 255
        for cards in by_lowest[lowest_digit(part)]:
            left = part - cards
            if not (part ^ cards ^ left) & BORROWS:  # as ``holds`` does
                rest = lengths.get(left)
                if rest is None:
                    rest = length(left)
                if rest < best:
                    best = rest
        if len(lengths) < room:
            lengths[part] = best + 1
        return best + 1

    check()
    return bytes([lengths[part] if part in lengths else length(part) for part in parts])
