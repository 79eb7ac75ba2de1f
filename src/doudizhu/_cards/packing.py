"""Cards as integers.

``counts`` says how many cards of each rank there are, in one hexadecimal digit a
rank with the 3s lowest: ``3455`` is ``0x211``. A count is at most 4, so the top
bit of each digit is free to serve as a guard, and one subtraction compares all 15
ranks at once.

``suits`` has the same digits, each with one bit a suit. It marks the cards whose
suit is known; the rest of a rank's count is cards without one.
"""

from .._base.details import refusal

RANK_LETTERS = "3456789TJQKA2BR"
SUIT_SYMBOLS = "♠♥♦♣"
LOWEST_RANK = 3
CHAIN_RANKS = range(LOWEST_RANK, 15)  # 3 to A: those that follow one another

ONES = 0x111_1111_1111_1111
GUARDS = 8 * ONES
JOKERS = 0x110_0000_0000_0000
DECK_COUNTS = JOKERS + 4 * (ONES - JOKERS)
DECK_SUITS = 15 * (ONES - JOKERS)
DECK_SIZE = 54

_EVEN_DIGITS = 0x0F0F_0F0F_0F0F_0F0F


def one(rank: int) -> int:
    """Return the counts of one card of *rank*."""
    return 1 << 4 * (rank - LOWEST_RANK)


def digit(packed: int, rank: int) -> int:
    return packed >> 4 * (rank - LOWEST_RANK) & 15


def holds(held: int, wanted: int) -> bool:
    """Return whether there are enough of every rank.

    Each digit is 8 + held - wanted, which keeps its 8 unless too many are wanted. For
    334 and 344, ``0x9A - 0x21 = 0x79`` has lost the 8 of the 4s.
    """
    return ((held | GUARDS) - wanted) & GUARDS == GUARDS


def at_least(counts: int, n: int) -> int:
    """Return one card of each rank of which there are *n* or more."""
    return ((counts | GUARDS) - n * ONES) >> 3 & ONES


def whole_digits(counts: int) -> int:
    """Return a mask of the ranks that are present: 0x201 gives 0xF0F."""
    return 15 * ((counts | counts >> 1 | counts >> 2) & ONES)


def excess(counts: int, other: int) -> int:
    """Return ``counts - other``, with each rank stopping at zero."""
    difference = (counts | GUARDS) - other
    return difference & 7 * (difference >> 3 & ONES)


def size(counts: int) -> int:
    # Adding neighbouring digits leaves bytes, and 256 is 1 modulo 255.
    return ((counts & _EVEN_DIGITS) + (counts >> 4 & _EVEN_DIGITS)) % 255


def counts_of_suits(suits: int) -> int:
    """Return the counts of the cards that *suits* marks."""
    pairs = suits - (suits >> 1 & 5 * ONES)
    return (pairs & 3 * ONES) + (pairs >> 2 & 3 * ONES)


def choose_suits(counts: int, suits: int, wanted: int) -> int:
    """Return the suits of *wanted* counts out of held ones: suitless cards go first."""
    if suitless := counts - counts_of_suits(suits):
        wanted = excess(wanted, suitless)
    left = suits
    while wanted:  # clear the lowest suit of each rank that still needs a card
        needy = (wanted | wanted >> 1 | wanted >> 2) & ONES
        left &= left - needy
        wanted -= needy
    return suits ^ left


def ranks(counts: int) -> list[int]:
    """Return the rank of each card, ascending."""
    found = []
    while counts:
        place = ((counts & -counts).bit_length() - 1) // 4
        found.append(place + LOWEST_RANK)
        counts -= 1 << 4 * place
    return found


def letters(counts: int) -> str:
    return "".join([RANK_LETTERS[rank - LOWEST_RANK] for rank in ranks(counts)])


def join(counts: int, suits: int, more: int, more_suits: int) -> tuple[int, int]:
    """Put two lots of cards together, refusing what one deck cannot supply."""
    total = counts + more
    if twice := suits & more_suits:
        place, suit = divmod(twice.bit_length() - 1, 4)
        card = SUIT_SYMBOLS[suit] + RANK_LETTERS[place]
        message = f"a deck has only one {card}"
        raise refusal("card_twice", message, cards=f"{card} {card}")
    if not holds(DECK_COUNTS, total):
        rank = ranks(excess(more, DECK_COUNTS - counts))[0]
        cards = letters(one(rank)) * digit(total, rank)
        most = digit(DECK_COUNTS, rank)
        message = f"too many cards of one rank in {cards}: a deck has only {most}"
        raise refusal("too_many_of_rank", message, cards=cards, most=most)
    return total, suits | more_suits
