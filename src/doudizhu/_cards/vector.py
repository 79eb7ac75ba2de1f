"""Cards as 54 bytes, in DouZero's layout. Only ``rl`` imports this."""

import functools
import itertools
from collections.abc import Iterable

from .deck import ONE_DECK, join
from .hand import Packed

_FOUR_RANKS = {
    a | b << 4 | c << 8 | d << 12: bytes(i < n for n in (a, b, c, d) for i in range(4))
    for a, b, c, d in itertools.product(range(5), repeat=4)
}
_TWO_AND_JOKERS = {
    twos | black << 4 | red << 8: _FOUR_RANKS[twos][:4] + bytes([black, red])
    for twos, black, red in itertools.product(range(5), range(2), range(2))
}


def vector_of(cards: Packed) -> bytes:
    """Return the vector of some cards, refusing any that one deck does not have."""
    if cards._decks != 1:
        join(0, 0, cards._counts, cards._suits, ONE_DECK)
    return _vector(cards._counts)


def vectors_of(piles: Iterable[Packed | None]) -> list[bytes]:
    """Return the vector of each pile, with zeros for ``None``."""
    return [_vector(0 if pile is None else pile._counts) for pile in piles]


@functools.lru_cache(maxsize=256)  # most piles are the same from one turn to the next
def _vector(counts: int) -> bytes:
    return (
        _FOUR_RANKS[counts & 0xFFFF]
        + _FOUR_RANKS[counts >> 16 & 0xFFFF]
        + _FOUR_RANKS[counts >> 32 & 0xFFFF]
        + _TWO_AND_JOKERS[counts >> 48]
    )
