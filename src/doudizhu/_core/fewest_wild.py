"""A shortest way to use up a hand with wild cards.

Its plays take too long to find again for each part, but whether some cards are a play
does not depend on the rest of the hand. So they are listed once, and then looked up.
"""

import itertools
from collections.abc import Callable
from typing import Any

from .move_table import LEAD
from .packer import BORROWS, lowest_digit, size
from .search import Check
from .wild_table import WildTable


def wild_planner(
    table: WildTable[Any], hand: int, forbidden: int, check: Check
) -> Callable[[int], tuple[Any, ...]]:
    """Return a function that gives as few moves as possible for any part of *hand*."""
    moves = {move._counts: move for move in table.scan(hand, LEAD, forbidden)}

    # The order of the moves does not matter, so the first may as well have this rank.
    def first_rank(cards: int) -> int:
        return lowest_digit(cards & ~table._wild or cards)

    by_rank: dict[int, list[int]] = {}
    for cards in sorted(moves, key=size, reverse=True):
        by_rank.setdefault(first_rank(cards), []).append(cards)
    # This needs no limit of its own, as such a hand has under a million parts.
    too_few: dict[int, int] = {}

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

    def shortest(part: int) -> tuple[Any, ...]:
        plans = (plan(part, most) for most in itertools.count(1))
        return next(filter(None, plans)) if part else ()

    return shortest
