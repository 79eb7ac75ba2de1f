"""Writing cards as the ASCII text that JSON uses.

A server does this on every turn, so it looks up two ranks (one byte) at a time.
"""

import functools
import operator

from .._packed.packing import (
    BELOW_JOKERS,
    FIRST_COPIES,
    RANK_LETTERS,
    SECOND_COPY,
    counts_of_suits,
)
from .vocabulary import SUIT_LETTERS


def ascii_text(counts: int, suits: int) -> str | None:
    """Return ``3TB`` or ``3s Th B``, or None if only some of the cards have suits."""
    if not suits:
        return "".join(map(operator.getitem, _ranks(), counts.to_bytes(8, "little")))
    jokers = counts & ~BELOW_JOKERS
    if counts_of_suits(suits) + jokers != counts:
        return None
    if suits > FIRST_COPIES:
        return _with_copies(suits & FIRST_COPIES | jokers, suits >> SECOND_COPY)
    two_ranks_each = (suits | jokers).to_bytes(8, "little")
    return "".join(map(operator.getitem, _suits(), two_ranks_each))[:-1]


@functools.cache
def _ranks() -> list[list[str]]:
    return _by_byte([[letter * n for n in range(16)] for letter in RANK_LETTERS])


@functools.cache
def _suits() -> list[list[str]]:
    return _by_byte([[_cards(c, bits, 0) for bits in range(16)] for c in RANK_LETTERS])


def _with_copies(first: int, second: int) -> str:
    texts = [
        _cards(letter, first >> 4 * place & 15, second >> 4 * place & 15)
        for place, letter in enumerate(RANK_LETTERS)
    ]
    return "".join(texts)[:-1]


@functools.cache
def _cards(letter: str, first: int, second: int) -> str:
    """Write a rank from the suits of its copies. For jokers, *first* is their count."""
    if letter in "BR":
        return f"{letter} " * first
    return "".join(
        f"{letter}{mark} " * ((first >> suit & 1) + (second >> suit & 1))
        for suit, mark in enumerate(SUIT_LETTERS.lower())
    )


def _by_byte(by_digit: list[list[str]]) -> list[list[str]]:
    """Join the texts for the digits of each two ranks into the texts for their byte."""
    by_digit = [*by_digit, [""]]
    return [
        [low + high for high in highs for low in lows]
        for lows, highs in zip(by_digit[::2], by_digit[1::2], strict=True)
    ]
