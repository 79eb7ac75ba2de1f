"""Dealing at random. What a seed deals is specified in the manual and never changes.

A shuffle is read off one large number, as its digits in the bases 54, 53, ... 2.
Numbers that differ modulo 54! give different orders, so a uniform number gives a
uniform deal.
"""

import math
from collections.abc import Iterable
from typing import TypeVar

from .._base.arguments import integer
from .card import DECK, pack
from .hand import Hand, packed_hand
from .packing import one, ranks

T = TypeVar("T")

HAND_SIZE = 17
KITTY_SIZE = 3
_SEAT_COUNT = 3  # part of what a seed means, whoever else may come to play

_OUTCOMES = math.factorial(len(DECK)) * _SEAT_COUNT
# Suits below counts in one integer, so that one sum packs a hand.
_PACKED_DECK = [counts << 64 | suits for counts, suits in map(pack, DECK)]


def random_number(seed: int | None) -> int:
    """Return a number that is large enough to shuffle a deck and pick a seat."""
    # Imported here, so that only programs that deal pay for loading OpenSSL.
    if seed is None:
        import secrets

        return secrets.randbelow(_OUTCOMES)
    import hashlib

    text = f"doudizhu:{integer('seed', seed):x}"
    digest = hashlib.sha512(text.encode("ascii")).digest()
    return int.from_bytes(digest, "big") % _OUTCOMES


def deal_cards(seed: int | None) -> tuple[tuple[Hand, ...], Hand, int]:
    """Return three hands, the kitty and a seat."""
    deck = _PACKED_DECK.copy()
    number = _shuffle(deck, random_number(seed))
    *hands, kitty = (
        packed_hand(*divmod(sum(deck[start : start + HAND_SIZE]), 1 << 64))
        for start in range(0, len(deck), HAND_SIZE)
    )
    return tuple(hands), kitty, number % _SEAT_COUNT


def share_out(cards: Hand, sizes: Iterable[int], seed: int | None) -> list[Hand]:
    """Deal some cards at random into hands of the given sizes, without suits."""
    pool = ranks(cards._counts)
    _shuffle(pool, random_number(seed))
    return [packed_hand(sum([one(pool.pop()) for _ in range(n)])) for n in sizes]


def _shuffle(items: list[T], number: int) -> int:
    """Shuffle *items* in place, and return what is left of *number*."""
    for i in range(len(items) - 1, 0, -1):
        number, j = divmod(number, i + 1)
        items[i], items[j] = items[j], items[i]
    return number
