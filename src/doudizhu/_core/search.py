"""What the searches share: a state of the card play, and the moves from it.

Every search takes a *check*, which it calls now and then, and which may raise to
stop it.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from .move_table import LEAD, MoveTable
from .packer import size
from .wild_table import WildTable

M = TypeVar("M")

AnyTable: TypeAlias = MoveTable[M] | WildTable[M]
Check: TypeAlias = Callable[[], object]
# Each hand's counts, the index of the one to move, the group to answer, the passes, and
# how many cards hand 1 is spared.
State: TypeAlias = tuple[tuple[int, ...], int, int, int, int]

BYTES_PER_RESULT = 400  # more than a dict takes for a state, even while it grows


def winner(state: State) -> int | None:
    """Return the hand that has gone out. This repeats ``_play/turns.py``."""
    hands, _, _, _, handicap = state
    if 0 in hands:
        return hands.index(0)
    return 1 if handicap and size(hands[1]) <= handicap else None


def moves_from(table: AnyTable[M], state: State, forbidden: int) -> tuple[M, ...]:
    hands, turn, last, _, _ = state
    return table.scan(hands[turn], last, forbidden) if winner(state) is None else ()


def after(state: State, move: Any) -> State:
    return after_cards(state, move._counts, move._group)


def after_cards(state: State, cards: int, group: int) -> State:
    """Make a move. This repeats the order of turns in ``_play/turns.py``."""
    hands, turn, last, passes, handicap = state
    following = (turn + 1) % len(hands)
    if cards:
        hands = (*hands[:turn], hands[turn] - cards, *hands[turn + 1 :])
        return hands, following, group, 0, handicap
    if passes + 2 < len(hands):
        return hands, following, last, passes + 1, handicap
    return hands, following, LEAD, 0, handicap
