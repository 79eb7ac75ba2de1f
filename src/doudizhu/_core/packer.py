"""Packing simple text into counts."""

from typing import final

GUARDS = 0x888_8888_8888_8888
_LONGEST, _LONGEST_SUITED = 128, 320


@final
class Packer:
    """Adds up the *weights* of a text's characters.

    It gives up on a character without a weight, on one from ``doubtful[0]`` that is
    followed by one from ``doubtful[1]``, and on more cards than *deck* has.

    Each of *forms* is a way to write cards with suits, and maps a word to the card's
    bit: one of the four in the digit of its rank.
    """

    def __init__(
        self,
        weights: dict[str, int],
        doubtful: tuple[str, str],
        deck: int,
        forms: tuple[dict[str, int], ...],
        /,
    ) -> None:
        self._weights, self._forms = weights, forms
        self._safe_weights = {c: w for c, w in weights.items() if c not in doubtful[0]}
        self._pairs = [
            first + second for first in doubtful[0] for second in doubtful[1]
        ]
        self._suspects = sum({15 * weights[first] for first in doubtful[0]})
        self._room = deck | GUARDS

    def pack(self, text: object, /) -> int:
        """Return the counts, or 0 to leave the text to a fuller reader."""
        if type(text) is not str or len(text) > _LONGEST:
            return 0
        weights, counts = self._weights, 0
        try:
            for character in text:
                counts += weights[character]
                if counts & GUARDS:  # stop before a digit can carry into the next
                    return 0
        except KeyError:
            return 0
        if counts & self._suspects and any(pair in text for pair in self._pairs):
            return 0
        return counts if (self._room - counts) & GUARDS == GUARDS else 0

    def pack_suited(self, text: object, /) -> int:
        """Return a bit for each card, or 0 to leave the text to a fuller reader."""
        if type(text) is not str or len(text) > _LONGEST_SUITED:
            return 0
        words = text.split()
        for form in self._forms:
            bits = 0
            for word in words:
                bit = form.get(word)
                if not bit or bits & bit:
                    break
                bits |= bit
            else:
                return bits
        return 0
