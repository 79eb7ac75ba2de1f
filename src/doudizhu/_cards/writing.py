"""Cards as the text that JSON has for them. A server writes this on every turn."""

import functools
import operator

from .packing import JOKERS, RANK_LETTERS, counts_of_suits
from .vocabulary import SUIT_LETTERS


def ascii_text(counts: int, suits: int) -> str | None:
    """Return ``3TB`` or ``3s Th B``, or None if only some of the cards have suits."""
    if not suits:
        return "".join(map(operator.getitem, _ranks(), counts.to_bytes(8, "little")))
    jokers = counts & JOKERS
    if counts_of_suits(suits) + jokers != counts:
        return None
    two_ranks_each = (suits | jokers).to_bytes(8, "little")
    return "".join(map(operator.getitem, _suits(), two_ranks_each))[:-1]


@functools.cache
def _ranks() -> list[list[str]]:
    return _by_byte([[letter * n for n in range(16)] for letter in RANK_LETTERS])


@functools.cache
def _suits() -> list[list[str]]:
    def cards(letter: str, bits: int) -> str:
        marks = [""] if letter in "BR" else list(SUIT_LETTERS.lower())
        return "".join(f"{letter}{m} " for i, m in enumerate(marks) if bits >> i & 1)

    return _by_byte([[cards(c, bits) for bits in range(16)] for c in RANK_LETTERS])


def _by_byte(by_digit: list[list[str]]) -> list[list[str]]:
    """Join the texts for the digits of each two ranks into the texts for their byte."""
    by_digit = [*by_digit, [""]]
    return [
        [low + high for high in highs for low in lows]
        for lows, highs in zip(by_digit[::2], by_digit[1::2], strict=True)
    ]
