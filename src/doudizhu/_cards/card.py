"""Ranks, suits and single cards."""

from __future__ import annotations

import functools
from enum import IntEnum, StrEnum, auto
from typing import Any

import attrs

from .._base.arguments import instance, member, wrong_type
from .._base.details import make_error
from .._packed.deck import ONE_DECK, Deck
from .._packed.packing import LOWEST_RANK, RANK_LETTERS, digit, one, ranks, size
from .._packed.suits import SECOND_COPY, SUIT_SYMBOLS
from .._patterns import Kind
from .._text.parser import parse
from .._text.result import parse_error


class Rank(IntEnum):
    """A card's rank (点数), from low to high.

    >>> Rank.ACE < Rank.TWO < Rank.BLACK_JOKER
    True
    """

    THREE = LOWEST_RANK
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14
    TWO = 15
    BLACK_JOKER = 16
    RED_JOKER = 17


class Suit(StrEnum):
    """A card's suit (花色). Suits never affect play."""

    SPADES = auto()
    HEARTS = auto()
    DIAMONDS = auto()
    CLUBS = auto()


SUITS = tuple(Suit)
SUIT_OF_SYMBOL = dict(zip(SUIT_SYMBOLS, SUITS, strict=True))
_SUIT_BITS = {None: 0} | {suit: 1 << i for i, suit in enumerate(SUITS)}


def as_rank(rank: Rank | Card | str) -> Rank:
    if isinstance(rank, str):
        rank = Card.parse(rank)
    if isinstance(rank, Card):
        return rank.rank
    if not isinstance(rank, Rank):
        raise wrong_type("a rank", "a Rank, such as Rank.ACE or Rank(14)", rank)
    return rank


class Drawable:
    """Lets Jupyter show a value as a picture."""

    __slots__ = ()

    def _repr_svg_(self: Any) -> str:
        # This is the only import from a higher layer. Only a notebook reaches it.
        from ..svg import draw

        return draw(self)


class _PackedCard(Drawable):
    """A card's packed integers. They are here so that attrs does not make fields."""

    __slots__ = ("_counts", "_suits")
    _counts: int
    _suits: int


@functools.total_ordering
@attrs.frozen(init=False, repr=False)
class Card(_PackedCard):
    """One card. Jokers have no suit, and any other card may leave it out.

    Cards sort by rank, and within a rank by suit.

    >>> print(Card(Rank.ACE, Suit.SPADES), Card(Rank.TEN))
    ♠A T

    :raises DoudizhuError: if a joker is given a suit.
    """

    rank: Rank
    suit: Suit | None

    def __init__(self, rank: Rank | str, suit: Suit | str | None = None) -> None:
        if isinstance(rank, str) and Card.parse(rank).suit:
            message = f"{rank!r} is more than a rank: use Card.parse"
            raise make_error("rank_with_suit", message, word=rank)
        rank = as_rank(rank)
        if suit is not None:
            suit = member("suit", suit, Suit)
            if rank >= Rank.BLACK_JOKER:
                raise make_error("joker_with_suit", "a joker has no suit")
        object.__setattr__(self, "rank", rank)
        object.__setattr__(self, "suit", suit)
        object.__setattr__(self, "_counts", one(rank))
        object.__setattr__(self, "_suits", one(rank) * _SUIT_BITS[suit])

    @staticmethod
    def parse(text: str) -> Card:
        """Read exactly one card.

        >>> Card.parse("红桃10")
        Card(Rank.TEN, Suit.HEARTS)

        :raises ParseError: if the text is anything else.
        """
        parsed = parse(instance("text", text, str), ONE_DECK)
        if parsed.wild_text or parsed.kinds not in ((), (Kind.SINGLE,)):
            raise parse_error("not_a_card", text, 0, "this is not a card", word=text)
        if (count := size(parsed.counts)) != 1:
            problem = f"expected one card, found {count}"
            raise parse_error("not_one_card", text, 0, problem, count=count)
        return unpack(parsed.counts, parsed.suits)[0]

    def __lt__(self, other: Card) -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return pack(self) < pack(other)

    def __str__(self) -> str:
        return suit_symbol(self) + RANK_LETTERS[self.rank - LOWEST_RANK]

    def __repr__(self) -> str:
        suit = f", Suit.{self.suit.name}" if self.suit else ""
        return f"Card(Rank.{self.rank.name}{suit})"

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.rank, self.suit)


DECK: tuple[Card, ...] = tuple(
    Card(rank, suit)
    for rank in Rank
    for suit in (SUITS if rank < Rank.BLACK_JOKER else [None])
)

_SUITLESS = {int(rank): Card(rank) for rank in Rank}


@functools.cache
def cards_of(deck: Deck) -> tuple[Card, ...]:
    """Return all the cards of a deck, in ascending order."""
    return tuple(unpack(deck.counts, deck.suits))


def suit_symbol(card: Card) -> str:
    return SUIT_SYMBOLS[SUITS.index(card.suit)] if card.suit else ""


def is_red(card: Card) -> bool:
    return card.rank is Rank.RED_JOKER or card.suit in (Suit.HEARTS, Suit.DIAMONDS)


def lacks_suit(card: Card) -> bool:
    """Return whether a card could have a suit, and does not."""
    return card.suit is None and card.rank < Rank.BLACK_JOKER


def pack(card: Card) -> tuple[int, int]:
    """Return a card's counts and suits."""
    return card._counts, card._suits


def unpack(counts: int, suits: int) -> list[Card]:
    """Return packed cards in ascending order."""
    cards, copies = [], suits >> SECOND_COPY
    for rank in dict.fromkeys(ranks(counts)):
        known, first = digit(suits, rank), 4 * (rank - LOWEST_RANK)
        suited = [DECK[first + i] for i in range(4) if known >> i & 1] if known else []
        if again := copies and digit(copies, rank):
            suited += [DECK[first + i] for i in range(4) if again >> i & 1]
            suited.sort(key=pack)
        cards += [_SUITLESS[rank]] * (digit(counts, rank) - len(suited)) + suited
    return cards
