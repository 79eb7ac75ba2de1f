"""The ranks of some cards, as one integer that is called their ``counts``.

It says how many cards of each rank there are, from 0 to 8. Each rank has one
hexadecimal digit, with the 3s lowest: ``3455`` is ``0x211``. One subtraction then
compares all 15 ranks at once.
"""

RANK_LETTERS = "3456789TJQKA2BR"
LOWEST_RANK = 3
ALL_RANKS = range(LOWEST_RANK, 18)

ONES = 0x111_1111_1111_1111
EIGHTS = 8 * ONES

_EVEN_DIGITS = 0x0F0F_0F0F_0F0F_0F0F
_BORROWS = ONES << 4
_SEVENS = 7 * ONES


def one(rank: int) -> int:
    """Return the counts of one card of *rank*."""
    return 1 << 4 * (rank - LOWEST_RANK)


def lowest_digit(counts: int) -> int:
    """Return the place of the lowest rank that is present, where the 3s are 0."""
    return ((counts & -counts).bit_length() - 1) // 4


def digit(packed: int, rank: int) -> int:
    return packed >> 4 * (rank - LOWEST_RANK) & 15


def holds(held: int, wanted: int) -> bool:
    """Return whether there are enough of every rank.

    Subtracting borrows from the next digit where there are too few. That shows in the
    digit's lowest bit, which is otherwise the XOR of the two. For 334 and 344,
    ``0x012 - 0x021 = ...FF1`` has an odd third digit, so the 4s have borrowed.
    """
    return not (held ^ wanted ^ (held - wanted)) & _BORROWS


def at_least(counts: int, n: int) -> int:
    """Return one card of each rank of which there are *n* or more.

    Each digit becomes 8 + count - n, which keeps its 8 bit only if count >= n. A count
    of 8 has that bit itself, and is always enough.
    """
    return ((counts | EIGHTS) - n * ONES | counts) >> 3 & ONES


def whole_digits(counts: int) -> int:
    """Return a mask of the ranks that are present: 0x201 gives 0xF0F."""
    return 15 * (counts + _SEVENS >> 3 & ONES)


def excess(counts: int, other: int) -> int:
    """Return ``counts - other``, with each rank stopping at zero."""
    difference = (counts | EIGHTS) - other  # each digit is 8 too high, unless it was 8
    kept = 7 * (difference >> 3 & ONES)
    if eights := counts & EIGHTS:
        kept |= 15 * (eights >> 3)
    return difference & kept


def changes(counts: int, meant: int) -> tuple[int, int]:
    """Return the cards that must change to give *meant*, and what they change into.

    From 34679 to 34567, a 9 changes into a 5. Unlike ``excess``, this is slow, but it
    allows *meant* to have more than 8 of a rank, as a long soft bomb does.
    """
    kept = sum(card * min(n, meant // card & 15) for card, n in rank_counts(counts))
    return counts - kept, meant - kept


def size(counts: int) -> int:
    # Adding neighbouring digits leaves bytes, and 256 is 1 modulo 255.
    return ((counts & _EVEN_DIGITS) + (counts >> 4 & _EVEN_DIGITS)) % 255


def ranks(counts: int) -> list[int]:
    """Return the rank of each card, ascending."""
    found = []
    while counts:
        place = ((counts & -counts).bit_length() - 1) // 4
        found.append(place + LOWEST_RANK)
        counts -= 1 << 4 * place
    return found


def rank_counts(counts: int) -> list[tuple[int, int]]:
    """Split cards by rank: 0x302 (33555) gives ``[(0x001, 2), (0x100, 3)]``."""
    found = []
    while counts:
        shift = 4 * lowest_digit(counts)
        found.append((1 << shift, counts >> shift & 15))
        counts &= ~(15 << shift)
    return found


def letters(counts: int) -> str:
    text = ""
    for letter in RANK_LETTERS:
        if counts & 15:
            text += letter * (counts & 15)
        if not (counts := counts >> 4):
            break
    return text
