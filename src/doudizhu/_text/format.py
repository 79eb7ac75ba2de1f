"""Writing cards as the ASCII text that JSON uses."""

import functools

from .._packed.deck import BELOW_JOKERS
from .._packed.packing import RANK_LETTERS, letters
from .._packed.suits import counts_of_suits
from .vocabulary import SUIT_LETTERS


# Most hands and card counters are the same in one view of a game as in the one before.
@functools.lru_cache(maxsize=4096)
def ascii_text(counts: int, suits: int) -> str | None:
    """Return ``3TB`` or ``3s Th B``, or None if only some of the cards have suits."""
    if not suits:
        return letters(counts)
    jokers = counts & ~BELOW_JOKERS
    if counts_of_suits(suits) + jokers != counts:
        return None
    # A server does this on every turn, so look up a byte (two ranks) at a time.
    both = (suits | jokers).to_bytes(16, "little")
    return "".join(map(_two_ranks, range(0, 16, 2), both, both[8:]))[:-1]


@functools.lru_cache(maxsize=4096)
def _two_ranks(place: int, first_copies: int, second_copies: int) -> str:
    words = []
    for shift, letter in zip((0, 4), RANK_LETTERS[place:], strict=False):
        first, second = first_copies >> shift & 15, second_copies >> shift & 15
        if letter in "BR":  # for jokers, the digit is their count
            words += [f"{letter} "] * first
            continue
        for suit, mark in enumerate(SUIT_LETTERS.lower()):
            words += [f"{letter}{mark} "] * ((first >> suit & 1) + (second >> suit & 1))
    return "".join(words)
