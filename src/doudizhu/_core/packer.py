"""Packing simple text into counts."""

from typing import final

RANKS = 15
ONES = 0x111_1111_1111_1111
EIGHTS, BORROWS = 8 * ONES, 16 * ONES
SECOND_COPY = 64
_LONGEST, _LONGEST_SUITED = 128, 320


def holds(held: int, wanted: int) -> bool:
    """Return whether no digit borrows. ``core.h`` has a worked example."""
    return not (held ^ wanted ^ (held - wanted)) & BORROWS


def size(counts: int) -> int:
    # Adding neighbouring digits leaves bytes, and 256 is 1 modulo 255.
    even = 0x0F0F_0F0F_0F0F_0F0F
    return ((counts & even) + (counts >> 4 & even)) % 255


def lowest_digit(counts: int) -> int:
    return ((counts & -counts).bit_length() - 1) // 4


def counts_of_bits(bits: int) -> int:
    """Add up the four bits of each digit, those of second copies included."""
    if bits >> SECOND_COPY:
        return sum(map(counts_of_bits, divmod(bits, 1 << SECOND_COPY)))
    pairs = bits - (bits >> 1 & 5 * ONES)
    return (pairs & 3 * ONES) + (pairs >> 2 & 3 * ONES)


def has_two_copies(deck: int) -> bool:
    """Tell by the highest rank, of which a deck has one card."""
    return deck >> 56 > 1


@final
class Packer:
    """Adds up the *weights* of a text's characters.

    It gives up on a character without a weight, on one from ``doubtful[0]`` that is
    followed by one from ``doubtful[1]``, on eight of a rank, and on more cards than the
    deck has.

    Each of *forms* is a way to write cards with suits, and maps a word to the card's
    bit: one of the four in the digit of its rank.
    """

    def __init__(
        self,
        weights: dict[str, int],
        doubtful: tuple[str, str],
        forms: tuple[dict[str, int], ...],
        /,
    ) -> None:
        self._weights, self._forms = weights, forms
        self._safe_weights = {c: w for c, w in weights.items() if c not in doubtful[0]}
        self._pairs = [
            first + second for first in doubtful[0] for second in doubtful[1]
        ]
        self._suspects = sum({15 * weights[first] for first in doubtful[0]})

    def pack(self, text: object, deck: int, /) -> int:
        """Return the counts, or 0 to leave the text to a fuller reader."""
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
        return 0 if (deck ^ counts ^ (deck - counts)) & BORROWS else counts

    def pack_suited(self, text: object, deck: int, /) -> int:
        """Return a bit for each card, or 0 to leave the text to a fuller reader.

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
                return bits if holds(deck, counts_of_bits(bits)) else 0
        return 0
