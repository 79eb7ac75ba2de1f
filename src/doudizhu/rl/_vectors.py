"""Cards as vectors, in DouZero's layout."""

import functools
import itertools
from collections.abc import Iterable
from typing import TypeVar

import numpy as np
import numpy.typing as npt

from .._base.arguments import wrong_type
from .._cards.hand import Cards, Hand, as_hand
from .._cards.packing import DECK_SIZE
from .._moves.move import Move

T = TypeVar("T")

_INT8 = np.dtype(np.int8)
_FOUR_RANKS = {
    a | b << 4 | c << 8 | d << 12: bytes(i < n for n in (a, b, c, d) for i in range(4))
    for a, b, c, d in itertools.product(range(5), repeat=4)
}
_TWO_AND_JOKERS = {
    twos | black << 4 | red << 8: _FOUR_RANKS[twos][:4] + bytes([black, red])
    for twos, black, red in itertools.product(range(5), range(2), range(2))
}
_move_rows: dict[object, bytes] = {}  # bounded by the moves that there are
_known_row, _join = _move_rows.__getitem__, bytearray().join


@functools.lru_cache(maxsize=256)  # most piles are the same from one turn to the next
def row(counts: int) -> bytes:
    return (
        _FOUR_RANKS[counts & 0xFFFF]
        + _FOUR_RANKS[counts >> 16 & 0xFFFF]
        + _FOUR_RANKS[counts >> 32 & 0xFFFF]
        + _TWO_AND_JOKERS[counts >> 48]
    )


def encode(cards: Cards) -> npt.NDArray[np.int8]:
    """Return DouZero's 54 numbers for some cards.

    Each rank from 3 to 2 has four, of which the first *n* are 1 if there are *n*
    such cards. The small and the big joker have one each.

    >>> rl.encode("33R").nonzero()[0].tolist()
    [0, 1, 53]
    """
    return np.frombuffer(bytearray(_row_of(cards)), _INT8)


def encode_many(moves: Iterable[Cards]) -> npt.NDArray[np.int8]:
    """Return a matrix with the :func:`encode` of each move as a row.

    >>> rl.encode_many(legal_moves("344")).shape
    (3, 54)
    """
    items = moves if type(moves) is tuple else several(moves)
    try:
        rows = _join(map(_known_row, items))
    except (KeyError, TypeError):  # a move that is new here, or other cards
        rows = _join(map(_row_of, items))
    return np.ndarray((len(items), DECK_SIZE), _INT8, rows)


def _row_of(cards: Cards) -> bytes:
    if type(cards) is Move:
        return _move_rows.setdefault(cards, row(cards._counts))
    return row(as_hand(cards)._counts)


def several(moves: Iterable[T]) -> tuple[T, ...]:
    """Refuse one lot of cards, which would pass for several single cards."""
    if isinstance(moves, (str, Hand)):
        raise wrong_type("moves", "a collection of moves", moves)
    return tuple(moves)
