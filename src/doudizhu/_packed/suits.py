"""The suits of some cards, as an integer that goes with their ``counts``.

``suits`` has a hexadecimal digit for each rank too, with one bit for each suit: ``♠3
♥3 ♦4`` is ``0x43``. It marks only the cards whose suit is known. With two decks, the
bit for the second copy of a card is 64 places above that for the first.
"""

from .packing import ONES, at_least, excess

SUIT_SYMBOLS = "♠♥♦♣"
SECOND_COPY = 64
FIRST_COPIES = (1 << SECOND_COPY) - 1
BOTH_COPIES = 1 << SECOND_COPY | 1  # multiply a mask by this to cover both copies
_THREES, _FIVES = 3 * ONES, 5 * ONES


def counts_of_suits(suits: int) -> int:
    """Return the counts of the cards that *suits* marks."""
    if suits > FIRST_COPIES:
        return sum(map(counts_of_suits, divmod(suits, 1 << SECOND_COPY)))
    pairs = suits - (suits >> 1 & _FIVES)  # count the bits two at a time, then add up
    return (pairs & _THREES) + (pairs >> 2 & _THREES)


def add_suits(suits: int, more: int) -> int:
    """Put suits together. A card that both have becomes a first and a second copy."""
    return suits | more | (suits & more) << SECOND_COPY


def normalized(suits: int) -> int:
    """Mark every lone copy as a first copy, so that equal hands have equal suits."""
    return add_suits(suits & FIRST_COPIES, suits >> SECOND_COPY)


def choose_suits(counts: int, suits: int, wanted: int) -> int:
    """Take the *wanted* counts out of some cards, and return the suits that were taken.

    Cards without a suit go first, and then the lowest suits.
    """
    if suitless := counts - counts_of_suits(suits):
        wanted = excess(wanted, suitless)
    if suits > FIRST_COPIES:
        return _choose_among_copies(suits, wanted)
    left = suits
    while wanted:  # clear the lowest suit of each rank that still needs a card
        short = (wanted | wanted >> 1 | wanted >> 2) & ONES
        left &= left - short
        wanted -= short
    return suits ^ left


def _choose_among_copies(suits: int, wanted: int) -> int:
    chosen = 0
    for suit in range(4):
        for shift in (suit, suit + SECOND_COPY):
            taken = suits >> shift & at_least(wanted, 1)
            chosen |= taken << shift
            wanted -= taken
    return normalized(chosen)
