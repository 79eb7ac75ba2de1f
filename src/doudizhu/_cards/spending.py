"""Which cards leave a hand for a play that names only their ranks.

Any fixed order of suits tells on the hand: if spades go first, a ♣2 was the only 2.
So cards that the others know about go first, and the rest are drawn by lot. The lot
comes from the player's own cards, so it is the same whenever the game is replayed.
"""

import functools
import itertools

from .hand import Hand, Packed, find, packed_hand
from .packing import choose_suits, counts_of_suits, excess
from .piles import after_giving, not_among, together

_PRIME = 2**127 - 1
_SPREAD = 0x4F1B_BCDC_BFA5_3E0A_F9CE_6030_2E76_E41B  # any number with well-mixed bits


def spend(hand: Hand, wanted: Packed, known: Hand, dealt: Hand) -> Hand:
    """Return the cards of *hand* to play for *wanted*, which it holds.

    *known* is the part of the hand that the others have seen, and *dealt* is the hand
    as it was dealt, which they have not.
    """
    if wanted._suits:
        return _spend_around_suits(hand, wanted, known, dealt)
    counts, held, held_suits = wanted._counts, hand._counts, hand._suits
    suits = 0
    if known._counts:
        from_known = counts - excess(counts, known._counts)
        if from_known:
            suits = choose_suits(known._counts, known._suits, from_known)
            counts -= from_known
            held, held_suits = held - known._counts, held_suits ^ known._suits
    # Squaring hides how the lots of one game are related.
    lot = ((dealt._suits << 64 | held_suits) * _SPREAD) ** 2 % _PRIME
    while counts:
        shift = (counts.bit_length() - 1) & ~3  # of the highest rank still wanted
        n = counts >> shift
        ways = _ways(held >> shift & 15, held_suits >> shift & 15, n)
        lot, way = divmod(lot, len(ways))
        suits |= ways[way] << shift
        counts -= n << shift
    return packed_hand(wanted._counts, suits)


def _spend_around_suits(hand: Hand, wanted: Packed, known: Hand, dealt: Hand) -> Hand:
    """Take the cards whose suits were named, and then any others that are wanted."""
    with_suits = counts_of_suits(wanted._suits)
    named = find(hand, packed_hand(with_suits, wanted._suits))
    assert named is not None
    if with_suits == wanted._counts:
        return named
    others = packed_hand(wanted._counts - with_suits)
    left = after_giving(hand, named)
    return together(named, spend(left, others, not_among(known, named), dealt))


@functools.cache  # a rank can be held in only a few dozen ways
def _ways(count: int, suits: int, n: int) -> tuple[int, ...]:
    """Return the suits of each choice of *n* cards, out of *count* cards of a rank."""
    cards = [bit for bit in (1, 2, 4, 8) if suits & bit]
    cards += [0] * (count - len(cards))
    return tuple(map(sum, itertools.combinations(cards, n)))
