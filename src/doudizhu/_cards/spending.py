"""Which cards leave a hand for a play that names only their ranks.

Any fixed order of suits tells on the hand: if spades go first, a ♣2 was the only 2.
So cards that the others know about go first, and the rest are drawn. The draw
depends only on the player's own cards, so equal games always draw alike.
"""

import functools
import itertools

from .hand import Hand, Packed, find, packed_hand, settled_hand
from .packing import (
    BOTH_COPIES,
    SECOND_COPY,
    add_suits,
    choose_suits,
    counts_of_suits,
    excess,
    settled,
    whole_digits,
)
from .piles import after_giving, not_among, together

_PRIME = 2**61 - 1
_RANK_SUITS = 15 * BOTH_COPIES
_SPREAD = 0x13C6_EF37_2FE9_4F83  # any number with well-mixed bits


def spend(hand: Hand, wanted: Packed, dealt: Hand, seen: Hand, played: Hand) -> Hand:
    """Return the cards of *hand* to play for *wanted*, which it holds.

    It was *dealt* some cards in secret, was *seen* to take some more, and has *played*
    some of both.
    """
    if wanted._suits:
        return _spend_around_suits(hand, wanted, dealt, seen, played)
    # Where all cards of a rank go, there is nothing to choose.
    split_ranks = whole_digits(hand._counts - wanted._counts)
    decks = hand._decks
    suits = hand._suits & ~(split_ranks if decks == 1 else split_ranks * BOTH_COPIES)
    to_choose, pool = wanted._counts & split_ranks, hand
    if to_choose and seen._counts & whole_digits(to_choose):
        known = not_among(seen, played)
        beyond_known = excess(to_choose, known._counts)
        suits |= choose_suits(known._counts, known._suits, to_choose - beyond_known)
        to_choose, pool = beyond_known, after_giving(hand, known)
    if to_choose:
        drawn = _drawn_suits(pool, to_choose, dealt)
        suits = suits | drawn if decks == 1 else add_suits(suits, drawn)
    return (settled_hand if decks == 1 else packed_hand)(wanted._counts, suits, decks)


def _drawn_suits(pool: Hand, counts: int, dealt: Hand) -> int:
    """Draw *counts* cards from the pool, with every choice of suits equally likely."""
    # Stir both hands into one number. Squaring it hides how two draws are related.
    stirred = (dealt._suits * _SPREAD + pool._suits) * _SPREAD % _PRIME
    number, suits = stirred * stirred % _PRIME, 0
    while counts:
        shift = (counts.bit_length() - 1) // 4 * 4  # to the digit of the highest rank
        n = counts >> shift
        ways = _ways(pool._counts >> shift & 15, pool._suits >> shift & _RANK_SUITS, n)
        number, way = divmod(number, len(ways))
        suits |= ways[way] << shift
        counts -= n << shift
    return suits


def _spend_around_suits(
    hand: Hand, wanted: Packed, dealt: Hand, seen: Hand, played: Hand
) -> Hand:
    """Take the cards whose suits were named, and then any others that are wanted."""
    with_suits = counts_of_suits(wanted._suits)
    named = find(hand, packed_hand(with_suits, wanted._suits, hand._decks))
    assert named is not None
    if with_suits == wanted._counts:
        return named
    left = after_giving(hand, named)
    others = packed_hand(wanted._counts - with_suits, 0, hand._decks)
    return together(named, spend(left, others, dealt, seen, together(played, named)))


@functools.cache  # a rank can be held in only a few hundred ways
def _ways(count: int, suits: int, n: int) -> tuple[int, ...]:
    """Return the suits of each choice of *n* cards, out of *count* cards of a rank."""
    bits = [1 << copy + suit for copy in (0, SECOND_COPY) for suit in range(4)]
    cards = [bit for bit in bits if suits & bit]
    cards += [0] * (count - len(cards))
    return tuple([settled(sum(way)) for way in itertools.combinations(cards, n)])
