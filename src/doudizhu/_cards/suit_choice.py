"""Which cards leave a hand for a play that names only their ranks.

Any fixed order of suits would reveal the hand: if spades always went first, playing the
♣2 would show that it was the only 2. So cards that the other players have already seen
go first, and the rest are drawn at random.

The random number is a hash that is keyed with the game's secret. If it depended only on
the cards, another player could try each possible hand, and see which gives those suits.
"""

import functools
import itertools
import os

from .._base.arguments import integer
from .._packed.packing import excess, whole_digits
from .._packed.suits import (
    BOTH_COPIES,
    SECOND_COPY,
    add_suits,
    choose_suits,
    counts_of_suits,
    normalized,
)
from .arithmetic import not_among, together, without
from .hand import Hand, PackedCards, hand_from_packed

_RANK_SUITS = 15 * BOTH_COPIES
_SECRET_SIZE = 32  # in bytes


def new_secret(seed: int | None) -> bytes:
    """Return a game's secret. It is derived from the seed, and not from the cards."""
    if seed is None:
        return os.urandom(_SECRET_SIZE)
    text = b"doudizhu suits:%x" % (seed if type(seed) is int else integer("seed", seed))
    return _hash(text)


def _hash(text: bytes, key: bytes = b"") -> bytes:
    import hashlib  # imported here, so that only programs that deal load OpenSSL

    return hashlib.blake2s(text, key=key).digest()


def choose_cards(
    hand: Hand, wanted: PackedCards, seen: Hand, played: Hand, secret: bytes, turn: int
) -> Hand:
    """Return the cards of *hand* to play for *wanted*, which it holds.

    *seen* is the cards that everyone saw join this hand, which are the kitty. *played*
    is the cards that have left it. The game's *secret* and the *turn* decide the draw.
    """
    if wanted._suits:
        # Take the cards whose suits were named, and then choose the others.
        with_suits = counts_of_suits(wanted._suits)
        named = hand.pick(hand_from_packed(with_suits, wanted._suits, hand._decks))
        if with_suits == wanted._counts:
            return named
        others = hand_from_packed(wanted._counts - with_suits, 0, hand._decks)
        left, played = without(hand, named), together(played, named)
        return together(named, choose_cards(left, others, seen, played, secret, turn))
    # If all the cards of a rank are played, there is nothing to choose for that rank.
    # This mask covers the other ranks, and BOTH_COPIES repeats it for a second deck.
    split_ranks = whole_digits(hand._counts - wanted._counts)
    decks = hand._decks
    suits = hand._suits & ~(split_ranks if decks == 1 else split_ranks * BOTH_COPIES)
    to_choose, pool = wanted._counts & split_ranks, hand
    if to_choose and seen._counts & whole_digits(to_choose):
        known = not_among(seen, played)
        beyond_known = excess(to_choose, known._counts)
        suits |= choose_suits(known._counts, known._suits, to_choose - beyond_known)
        to_choose, pool = beyond_known, without(hand, known)
    if to_choose:
        digest = _hash(b"%x %x" % (turn, to_choose), secret)
        drawn = _drawn_suits(pool, to_choose, int.from_bytes(digest))
        suits = suits | drawn if decks == 1 else add_suits(suits, drawn)
    suits = suits if decks == 1 else normalized(suits)
    return hand_from_packed(wanted._counts, suits, decks)


def _drawn_suits(pool: Hand, counts: int, number: int) -> int:
    """Draw *counts* from the pool, as a random *number* decides. Return the suits."""
    suits = 0
    while counts:
        shift = (counts.bit_length() - 1) // 4 * 4  # to the digit of the highest rank
        n = counts >> shift
        ways = _ways(pool._counts >> shift & 15, pool._suits >> shift & _RANK_SUITS, n)
        number, way = divmod(number, len(ways))
        suits |= ways[way] << shift
        counts -= n << shift
    return suits


@functools.cache  # a rank can be held in only a few hundred ways
def _ways(count: int, suits: int, n: int) -> tuple[int, ...]:
    """Return the suits of each choice of *n* cards, out of *count* cards of a rank."""
    bits = [1 << copy + suit for copy in (0, SECOND_COPY) for suit in range(4)]
    cards = [bit for bit in bits if suits & bit]
    cards += [0] * (count - len(cards))
    return tuple([normalized(sum(way)) for way in itertools.combinations(cards, n)])
