"""A shortest way to use up a hand, by allowing one move more until there is one."""

import itertools
from typing import Any

from .packer import BORROWS, size
from .search import BYTES_PER_RESULT, AnyTable, Check
from .table import LEAD, Table
from .wild_table import WildTable


def fewest_moves(
    table: AnyTable[Any], hand: int, forbidden: int, check: Check, max_bytes: int, /
) -> tuple[Any, ...]:
    """Return as few moves as possible that use up *hand*."""
    if isinstance(table, WildTable):
        if hand & table._wild:
            return _fewest_with_wilds(table, hand, forbidden, check)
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
        lowest = 0xF << 4 * _lowest_digit(hand)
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


def _fewest_with_wilds(
    table: WildTable[Any], hand: int, forbidden: int, check: Check
) -> tuple[Any, ...]:
    """Here a scan is far too slow to repeat, and most hands take only a few moves."""
    moves = {move._counts: move for move in table.scan(hand, LEAD, forbidden)}

    def first_rank(
        cards: int,
    ) -> int:  # a natural one is in fewer plays than a wild one
        return _lowest_digit(cards & ~table._wild or cards)

    by_rank: dict[int, list[int]] = {}
    for cards in sorted(moves, key=size, reverse=True):
        by_rank.setdefault(first_rank(cards), []).append(cards)
    too_few: dict[int, int] = {}  # a hand with wild cards has few enough parts

    def plan(part: int, most: int) -> tuple[Any, ...] | None:
        if part in moves:
            return (moves[part],)
        if most == 1 or too_few.get(part, 0) >= most:
            return None
        check()
        for cards in by_rank[first_rank(part)]:
            left = part - cards
            if not (part ^ cards ^ left) & BORROWS and (rest := plan(left, most - 1)):
                return (moves[cards], *rest)
        too_few[part] = most
        return None

    plans = (plan(hand, most) for most in itertools.count(1))
    return next(found for found in plans if found is not None)


def plan_lengths(
    table: Table[Any],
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
    by_lowest: dict[int, list[int]] = {}
    for move in table.scan(hand, LEAD, forbidden):
        by_lowest.setdefault(_lowest_digit(move._counts), []).append(move._counts)
    lengths, room = {0: 0}, max_bytes // BYTES_PER_RESULT

    def length(part: int) -> int:
        # The order of the moves does not matter, so let the first have the lowest rank.
        best = 255
        for cards in by_lowest[_lowest_digit(part)]:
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


def _lowest_digit(counts: int) -> int:
    return ((counts & -counts).bit_length() - 1) // 4
