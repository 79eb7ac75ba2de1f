"""Cards as 54 bytes, in DouZero's layout. Only ``rl`` imports this."""

from collections.abc import Iterable

from .._backend import core
from .._packed.deck import ONE_DECK, join
from .hand import PackedCards


def vector_of(cards: PackedCards) -> bytes:
    """Return the vector of some cards, refusing any that one deck does not have."""
    if cards._decks != 1:
        join(0, 0, cards._counts, cards._suits, ONE_DECK)
    return core.encode_cards(cards._counts)


def vectors_of(piles: Iterable[PackedCards | None]) -> list[bytes]:
    """Return the vector of each pile, with zeros for ``None``."""
    return [core.encode_cards(0 if pile is None else pile._counts) for pile in piles]
