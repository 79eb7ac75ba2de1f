"""Cards as vectors, in DouZero's layout."""

from collections.abc import Iterable
from typing import TypeVar

import numpy as np
import numpy.typing as npt

from .._base.arguments import wrong_type
from .._cards.card import DECK
from .._cards.hand import Hand, deck_of, hand_from_input
from .._moves.move import Cards, Move
from ._engine import vector_of

T = TypeVar("T")

_WIDTH = len(DECK)
_INT8 = np.dtype(np.int8)
_move_rows: dict[object, bytes] = {}  # a cache, limited by the number of moves
_known_row, _join = _move_rows.__getitem__, bytearray().join


def encode(cards: Cards) -> npt.NDArray[np.int8]:
    """Return DouZero's 54 numbers for some cards.

    Each rank from 3 to 2 has four, of which the first *n* are 1 if there are *n*
    such cards. The small and the big joker have one each.

    >>> rl.encode("33R").nonzero()[0].tolist()
    [0, 1, 53]

    :raises InvalidCardsError: for cards that one deck does not have.
    """
    return np.frombuffer(bytearray(_row_of(cards)), _INT8)


def encode_many(moves: Iterable[Cards]) -> npt.NDArray[np.int8]:
    """Return a matrix with the :func:`encode` of each move as a row.

    >>> rl.encode_many(legal_moves("344")).shape
    (3, 54)
    """
    items = moves if type(moves) is tuple else tuple(checked_moves(moves))
    try:
        rows = _join(map(_known_row, items))
    except (KeyError, TypeError):  # a move is not cached yet, or an item is no Move
        rows = _join(map(_row_of, items))
    return np.ndarray((len(items), _WIDTH), _INT8, rows)


def _row_of(cards: Cards) -> bytes:
    if type(cards) is Move:
        return _move_rows.setdefault(cards, vector_of(cards))
    hand = cards if type(cards) is Hand else hand_from_input(cards, deck_of(cards))
    return vector_of(hand)


def checked_moves(moves: Iterable[T]) -> Iterable[T]:
    """Refuse text or a Hand, which would be taken for several single cards."""
    if isinstance(moves, (str, Hand)):
        raise wrong_type("moves", "a collection of moves", moves)
    return moves
