"""What a move can be and what beats what. Only CHAIN_RANKS is stated further down."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from ._cards.card import Rank
from ._packed.deck import DECKS, ONE_DECK, Deck
from ._packed.packing import CHAIN_RANKS, JOKERS, at_least, digit, holds, one


class Kind(StrEnum):
    """The kinds of move (牌型), in the order that :func:`legal_moves` lists them.

    >>> Kind.TRIO_WITH_SINGLE.chinese
    '三带一'
    """

    SINGLE = auto()
    PAIR = auto()
    TRIO = auto()
    TRIO_WITH_SINGLE = auto()
    TRIO_WITH_PAIR = auto()
    STRAIGHT = auto()
    PAIR_CHAIN = auto()
    TRIO_CHAIN = auto()
    AIRPLANE_WITH_SINGLES = auto()
    AIRPLANE_WITH_PAIRS = auto()
    FOUR_WITH_SINGLES = auto()
    FOUR_WITH_PAIRS = auto()
    BOMB = auto()
    ROCKET = auto()
    PASS = auto()

    @property
    def chinese(self) -> str:
        """The Chinese name."""
        return "不出" if self is Kind.PASS else PATTERNS[self].chinese


class Pattern(NamedTuple):
    """One kind of move."""

    chinese: str
    width: int  # cards of each rank in the body
    min_chain: int = 1  # the fewest ranks in the body; 1 means exactly one
    kicker_width: int = 0  # 1 for singles, 2 for pairs
    kickers_per_rank: int = 0
    power: int = 0  # a higher power beats a lower one, whatever the kind
    only: int = 0  # for a kind of just one move: its cards, for each copy of the deck
    may_be_wider: bool = False  # and then a wider body beats a narrower one
    most_decks: int = 2


_WITH_SINGLES = functools.partial(Pattern, kicker_width=1, most_decks=1)
_WITH_PAIRS = functools.partial(Pattern, kicker_width=2)
PATTERNS = {
    Kind.SINGLE: Pattern("单牌", 1),
    Kind.PAIR: Pattern("对牌", 2),
    Kind.TRIO: Pattern("三张牌", 3),
    Kind.TRIO_WITH_SINGLE: _WITH_SINGLES("三带一", 3, kickers_per_rank=1),
    Kind.TRIO_WITH_PAIR: _WITH_PAIRS("三带一对", 3, kickers_per_rank=1),
    Kind.STRAIGHT: Pattern("单顺", 1, min_chain=5),
    Kind.PAIR_CHAIN: Pattern("双顺", 2, min_chain=3),
    Kind.TRIO_CHAIN: Pattern("三顺", 3, min_chain=2),
    Kind.AIRPLANE_WITH_SINGLES: _WITH_SINGLES(
        "飞机带单", 3, min_chain=2, kickers_per_rank=1
    ),
    Kind.AIRPLANE_WITH_PAIRS: _WITH_PAIRS(
        "飞机带对", 3, min_chain=2, kickers_per_rank=1
    ),
    Kind.FOUR_WITH_SINGLES: _WITH_SINGLES("四带二", 4, kickers_per_rank=2),
    Kind.FOUR_WITH_PAIRS: _WITH_PAIRS("四带两对", 4, kickers_per_rank=2, most_decks=1),
    Kind.BOMB: Pattern("炸弹", 4, power=1, may_be_wider=True),
    Kind.ROCKET: Pattern("火箭", 2, power=2, only=JOKERS),
}
BOMB_KINDS = frozenset(kind for kind, pattern in PATTERNS.items() if pattern.power)

# A trait is something about a move that a rule set may forbid. Each is one bit, so
# one catalogue serves every rule set: a move exists unless it has a forbidden bit.
BOTH_JOKERS = 1 << 0
ADJACENT_TRIO = 1 << 1
BOMB_AS_PAIRS = 1 << 2
REPEATS = {n: 1 << (n + 1) for n in (2, 3, 4)}
KIND_TRAITS = {kind: 1 << i for i, kind in enumerate(PATTERNS, 6)}
# Every rule set forbids the moves that its deck does not have.
OUTSIDE = {deck: 1 << i for i, deck in enumerate(DECKS.values(), 6 + len(PATTERNS))}


class Group(NamedTuple):
    """The moves of one kind that have the same body, and so the same strength."""

    number: int  # the same with every deck that has it
    kind: Kind
    chain_length: int
    rank: Rank
    body: int
    size: int  # cards in each move, kickers included
    family: int  # shared by the groups of one kind and length
    power: int


def outranks(group: Group, other: Group) -> bool:
    if group.family == other.family:
        return group.rank > other.rank
    return group.power > other.power


GROUPS: dict[int, Group] = {}  # by number: those that have been used
_RANKS = tuple(Rank)
_SIZES = 64  # more than a move has cards


def power_of(pattern: Pattern, size: int) -> int:
    """Return a move's power, leaving room around it for the bombs of wild cards."""
    return 4 * (pattern.power * _SIZES + size) if pattern.power else 0


@functools.cache
def groups_of(deck: Deck) -> tuple[Group, ...]:
    """Return a deck's groups, in the order in which moves are listed."""
    shared = {} if deck is ONE_DECK else groups_by_shape(ONE_DECK)
    groups, number = [], len(shared)
    for place, (kind, pattern) in enumerate(PATTERNS.items()):
        for length, size, rank, body in _bodies(pattern, deck):
            if not holds(_stock_for(pattern, body, size, deck), body):
                continue
            group = shared.get((body, size))
            if group is None:
                family = place * _SIZES + size
                power = power_of(pattern, size)
                group = Group(number, kind, length, rank, body, size, family, power)
                GROUPS[number], number = group, number + 1
            groups.append(group)
    return tuple(groups)


@functools.cache
def groups_by_shape(deck: Deck) -> dict[tuple[int, int], Group]:
    """Return a deck's groups by their body and size."""
    return {(group.body, group.size): group for group in groups_of(deck)}


def _bodies(pattern: Pattern, deck: Deck) -> Iterator[tuple[int, int, Rank, int]]:
    """Yield the ranks in a body, the cards in a move, the top rank and the body."""
    if pattern.only:
        for copies in (1, 2):
            yield 1, pattern.width * copies, Rank.RED_JOKER, pattern.only * copies
        return
    widest = digit(deck.counts, Rank.ACE) if pattern.may_be_wider else pattern.width
    for width in range(pattern.width, widest + 1):
        per_rank = width + pattern.kicker_width * pattern.kickers_per_rank
        longest = len(CHAIN_RANKS) if pattern.min_chain > 1 else 1
        for length in range(pattern.min_chain, longest + 1):
            run = int("1" * length, 16) * width
            tops = _RANKS if length == 1 else _RANKS[length - 1 : len(CHAIN_RANKS)]
            for place, top in enumerate(tops):
                yield length, length * per_rank, top, run << 4 * place


def kicker_sets(group: Group, deck: Deck) -> Iterator[tuple[int, int]]:
    """Yield each choice of kickers for *group*, lowest first, with its traits."""
    pattern = PATTERNS[group.kind]
    choices = [
        one(rank) * pattern.kicker_width for rank in Rank if not digit(group.body, rank)
    ]
    count = group.chain_length * pattern.kickers_per_rank
    stocks = {
        trait: _stock_for(pattern, group.body, group.size, other)
        for other, trait in OUTSIDE.items()
    }
    for kickers in _sums(choices, count, deck.counts):
        traits = KIND_TRAITS[group.kind] | _kicker_traits(group, kickers)
        for trait, stock in stocks.items():
            if not holds(stock, group.body + kickers):
                traits |= trait
        yield kickers, traits


def _stock_for(pattern: Pattern, body: int, size: int, deck: Deck) -> int:
    """Return a deck's cards, or none if its game has no moves of this shape."""
    exists = (
        deck.copies <= pattern.most_decks
        and size <= deck.largest_hand
        and (not pattern.only or body == pattern.only * deck.copies)
    )
    return deck.counts if exists else 0


def _sums(choices: list[int], count: int, stock: int) -> Iterator[int]:
    """Yield the ways to take *count* choices, repeats allowed, out of *stock*."""
    if not count:
        yield 0
        return
    for i, choice in enumerate(choices):
        if holds(stock, choice):
            for rest in _sums(choices[i:], count - 1, stock - choice):
                yield choice + rest


def _kicker_traits(group: Group, kickers: int) -> int:
    traits = BOTH_JOKERS if holds(kickers, JOKERS) else 0
    if PATTERNS[group.kind].kicker_width == 2:
        return traits | BOMB_AS_PAIRS if at_least(kickers, 4) else traits
    traits |= sum(trait for n, trait in REPEATS.items() if at_least(kickers, n))
    for end in (group.rank - group.chain_length, group.rank + 1):
        if end in CHAIN_RANKS and digit(kickers, end) == 3:
            traits |= ADJACENT_TRIO
    return traits
