"""Packing simple text into counts."""

from typing import final

from .._packed.packing import EIGHTS, holds
from .._packed.suits import SECOND_COPY, counts_of_suits

_LONGEST, _LONGEST_SUITED = 128, 320


def has_two_copies(deck: int) -> bool:
    """Return whether a deck has two big jokers, which are its highest digit."""
    return deck >> 56 > 1


@final
class Packer:
    """Adds up the *weights* of a text's characters.

    It leaves text to the full parser if a character has no weight, if a character from
    ``ambiguous[0]`` is followed by one from ``ambiguous[1]``, if there are eight of a
    rank, or if the deck does not have the cards.

    Each of *forms* is a way to write cards with suits, and maps a word to the card's
    bit: one of the four in the digit of its rank.
    """

    def __init__(
        self,
        weights: dict[str, int],
        ambiguous: tuple[str, str],
        forms: tuple[dict[str, int], ...],
        /,
    ) -> None:
        self._weights, self._forms = weights, forms
        firsts, seconds = ambiguous
        self._safe_weights = {c: w for c, w in weights.items() if c not in firsts}
        self._pairs = [first + second for first in firsts for second in seconds]
        self._suspects = sum({15 * weights[first] for first in firsts})

    def pack(self, text: object, deck: int, /) -> int:
        """Return the counts, or 0 to leave the text to the full parser."""
        if type(text) is not str or len(text) > _LONGEST:
            return 0
        weights, counts = self._weights, 0
        try:
            for character in text:
                counts += weights[character]
                if counts & EIGHTS:  # stop before a digit can carry into the next
                    return 0
        except KeyError:
            return 0
        if counts & self._suspects and any(pair in text for pair in self._pairs):
            return 0
        return counts if holds(deck, counts) else 0

    def pack_suited(self, text: object, deck: int, /) -> int:
        """Return a bit for each card, or 0 to leave the text to the full parser.

        The bit of a card's second copy is 64 places higher.
        """
        if type(text) is not str or len(text) > _LONGEST_SUITED:
            return 0
        words = text.split()
        for form in self._forms:
            bits = 0
            for word in words:
                bit = form.get(word)
                if bit and bits & bit and has_two_copies(deck):
                    bit <<= SECOND_COPY
                if not bit or bits & bit:
                    break
                bits |= bit
            else:
                return bits if holds(deck, counts_of_suits(bits)) else 0
        return 0
