"""Dealing at random. What a seed deals is specified in the manual and never changes.

A shuffle is read off one large number, as its digits in the bases 54, 53, ... 2.
Numbers that differ modulo 54! give different orders, so a uniform number gives a
uniform deal.
"""

import functools
import math
import os
from collections.abc import Iterable
from typing import TypeVar

from .._base.arguments import integer
from .._packed.deck import DECKS, ONE_DECK, Deck
from .._packed.packing import BELOW_JOKERS, SECOND_COPY, at_least, ranks
from .card import Rank, cards_of, pack
from .hand import Hand, packed_hand
from .wild_ranks import Wild

T = TypeVar("T")

_OUTCOMES = {deck: math.factorial(deck.size) * deck.players for deck in DECKS.values()}
_COUNTS_BITS = 64


def random_bytes(seed: int | None, deck: Deck) -> bytes:
    """Return a number that is far larger than any that a deal needs, big end first."""
    if seed is None:
        return os.urandom(128)
    # Imported here, so that only programs that deal pay for loading OpenSSL.
    import hashlib

    number = seed if type(seed) is int else integer("seed", seed)
    digest = hashlib.sha512(b"doudizhu:%x" % number).digest()
    if deck.copies == 2:  # which takes 580 bits
        digest += hashlib.sha512(digest).digest()
    return digest


def random_number(seed: int | None, deck: Deck = ONE_DECK, choices: int = 1) -> int:
    """Return a number to shuffle the deck, pick a seat and pick one of some choices."""
    outcomes = _OUTCOMES[deck] * choices
    if seed is None:
        import secrets

        return secrets.randbelow(outcomes)
    return int.from_bytes(random_bytes(seed, deck), "big") % outcomes


def mixed(seed: int, hands: Iterable[Hand]) -> int:
    """Return another seed, which differs if the ranks in any of some hands do."""
    for hand in hands:
        seed = seed << _COUNTS_BITS | hand._counts
    return seed


def deal_cards(
    seed: int | None, deck: Deck, wild_ranks: int
) -> tuple[tuple[Hand, ...], Hand, int, Wild]:
    """Return each seat's hand, the kitty, a seat and the wild ranks.

    Any other cards stay unseen.
    """
    cards, size = _packed_cards(deck).copy(), deck.hand_size
    number = random_number(seed, deck, _ways_to_draw(deck, wild_ranks))
    number, seat = divmod(_shuffle(cards, number), deck.players)
    wild = _drawn_ranks(number, deck, wild_ranks) if wild_ranks else ()
    dealt = size * deck.players
    piles = [cards[start : start + size] for start in range(0, dealt, size)]
    piles.append(cards[dealt : dealt + deck.kitty_size])
    hands = []
    for pile in piles:
        suits, counts = divmod(sum(pile), 1 << _COUNTS_BITS)
        hands.append(packed_hand(counts, suits, deck.copies))
    return tuple(hands[:-1]), hands[-1], seat, wild


@functools.cache
def _ways_to_draw(deck: Deck, count: int) -> int:
    return math.perm(len(_may_be_wild(deck)), count)


def _may_be_wild(deck: Deck) -> list[Rank]:
    return [Rank(rank) for rank in ranks(at_least(deck.counts & BELOW_JOKERS, 1))]


def _drawn_ranks(number: int, deck: Deck, count: int) -> Wild:
    pool, drawn = _may_be_wild(deck), []
    for _ in range(count):
        number, place = divmod(number, len(pool))
        drawn.append(pool.pop(place))
    return tuple(drawn)


@functools.cache
def _packed_cards(deck: Deck) -> list[int]:
    """Give each card its suit above its count, so that one sum packs a hand."""
    return [
        suits << i % deck.copies * SECOND_COPY << _COUNTS_BITS | counts
        for i, (counts, suits) in enumerate(map(pack, cards_of(deck)))
    ]


def _shuffle(items: list[T], number: int) -> int:
    """Shuffle *items* in place, and return what is left of *number*."""
    for i in range(len(items) - 1, 0, -1):
        number, j = divmod(number, i + 1)
        items[i], items[j] = items[j], items[i]
    return number
