"""Which cards leave a hand for a play that names only their ranks.

Any fixed order of suits tells on the hand: if spades go first, a ♣2 was the only 2.
So cards that the others know about go first, and the rest are drawn by lot. The lot
comes from the player's own cards, so it is the same whenever the game is replayed.
"""

import functools
import itertools

from .hand import Hand, Packed, find, packed_hand
from .packing import choose_suits, counts_of_suits, excess, whole_digits
from .piles import after_giving, not_among, together

_PRIME = 2**61 - 1
_SPREAD = 0x13C6_EF37_2FE9_4F83  # any number with well-mixed bits


def spend(hand: Hand, wanted: Packed, dealt: Hand, seen: Hand, played: Hand) -> Hand:
    """Return the cards of *hand* to play for *wanted*, which it holds.

    It was *dealt* some cards in secret, was *seen* to take some more, and has *played*
    some of both.
    """
    counts, held, held_suits = wanted._counts, hand._counts, hand._suits
    if wanted._suits:
        return _spend_around_suits(hand, wanted, dealt, seen, played)
    # Where all cards of a rank go, there is nothing to choose.
    left_over = whole_digits(held - counts)
    suits = held_suits & ~left_over
    counts &= left_over
    if not counts:
        return packed_hand(wanted._counts, suits)
    if seen._counts & whole_digits(counts):
        known = not_among(seen, played)
        suits |= choose_suits(
            known._counts, known._suits, counts - excess(counts, known._counts)
        )
        counts = excess(counts, known._counts)
        held, held_suits = held - known._counts, held_suits ^ known._suits
    # Squaring hides how the lots of one game are related.
    number = (dealt._suits * _SPREAD + held_suits) * _SPREAD % _PRIME
    lot = number * number % _PRIME
    while counts:
        shift = (counts.bit_length() - 1) & ~3  # of the highest rank still wanted
        n = counts >> shift
        ways = _ways(held >> shift & 15, held_suits >> shift & 15, n)
        lot, way = divmod(lot, len(ways))
        suits |= ways[way] << shift
        counts -= n << shift
    return packed_hand(wanted._counts, suits)


def _spend_around_suits(
    hand: Hand, wanted: Packed, dealt: Hand, seen: Hand, played: Hand
) -> Hand:
    """Take the cards whose suits were named, and then any others that are wanted."""
    with_suits = counts_of_suits(wanted._suits)
    named = find(hand, packed_hand(with_suits, wanted._suits))
    assert named is not None
    if with_suits == wanted._counts:
        return named
    left, others = after_giving(hand, named), packed_hand(wanted._counts - with_suits)
    return together(named, spend(left, others, dealt, seen, together(played, named)))


@functools.cache  # a rank can be held in only a few dozen ways
def _ways(count: int, suits: int, n: int) -> tuple[int, ...]:
    """Return the suits of each choice of *n* cards, out of *count* cards of a rank."""
    cards = [bit for bit in (1, 2, 4, 8) if suits & bit]
    cards += [0] * (count - len(cards))
    return tuple(map(sum, itertools.combinations(cards, n)))
