"""What the searches share: a state of the card play, and the moves from it.

Every search takes a *check*, which it calls now and then, and which may raise to
stop it.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from .table import LEAD, Table

M = TypeVar("M")

Check: TypeAlias = Callable[[], object]
# Each hand's counts, the index of the one to move, the group to answer, the passes.
State: TypeAlias = tuple[tuple[int, ...], int, int, int]

BYTES_PER_RESULT = 400  # more than a dict takes for a state, even while it grows


def moves_from(table: Table[M], state: State, forbidden: int) -> tuple[M, ...]:
    hands, turn, last, _ = state
    return () if 0 in hands else table.scan(hands[turn], last, forbidden)


def after(state: State, move: Any) -> State:
    """Make a move. This repeats the order of turns in ``_play/turns.py``."""
    hands, turn, last, passes = state
    following = (turn + 1) % len(hands)
    if move._counts:
        left = hands[turn] - move._counts
        return (*hands[:turn], left, *hands[turn + 1 :]), following, move._group, 0
    if passes + 2 < len(hands):
        return hands, following, last, passes + 1
    return hands, following, LEAD, 0
