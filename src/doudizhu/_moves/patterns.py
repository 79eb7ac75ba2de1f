"""What a move can be and what beats what. Only CHAIN_RANKS is stated further down."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

import attrs

from .._cards.card import Rank
from .._cards.packing import (
    CHAIN_RANKS,
    DECK_COUNTS,
    JOKERS,
    at_least,
    digit,
    holds,
    one,
)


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
    only: int = 0  # the cards of a kind that has just one move


PATTERNS = {
    Kind.SINGLE: Pattern("单牌", 1),
    Kind.PAIR: Pattern("对牌", 2),
    Kind.TRIO: Pattern("三张牌", 3),
    Kind.TRIO_WITH_SINGLE: Pattern("三带一", 3, kicker_width=1, kickers_per_rank=1),
    Kind.TRIO_WITH_PAIR: Pattern("三带一对", 3, kicker_width=2, kickers_per_rank=1),
    Kind.STRAIGHT: Pattern("单顺", 1, min_chain=5),
    Kind.PAIR_CHAIN: Pattern("双顺", 2, min_chain=3),
    Kind.TRIO_CHAIN: Pattern("三顺", 3, min_chain=2),
    Kind.AIRPLANE_WITH_SINGLES: Pattern(
        "飞机带单", 3, min_chain=2, kicker_width=1, kickers_per_rank=1
    ),
    Kind.AIRPLANE_WITH_PAIRS: Pattern(
        "飞机带对", 3, min_chain=2, kicker_width=2, kickers_per_rank=1
    ),
    Kind.FOUR_WITH_SINGLES: Pattern("四带二", 4, kicker_width=1, kickers_per_rank=2),
    Kind.FOUR_WITH_PAIRS: Pattern("四带两对", 4, kicker_width=2, kickers_per_rank=2),
    Kind.BOMB: Pattern("炸弹", 4, power=1),
    Kind.ROCKET: Pattern("火箭", 2, power=2, only=JOKERS),
}
MAX_CARDS = 20
BOMB_KINDS = frozenset(kind for kind, pattern in PATTERNS.items() if pattern.power)

# A trait is something about a move that a rule set may forbid. Each is one bit, so
# one catalogue serves every rule set: a move exists unless it has a forbidden bit.
BOTH_JOKERS = 1 << 0
ADJACENT_TRIO = 1 << 1
BOMB_AS_PAIRS = 1 << 2
REPEATS = {n: 1 << (n + 1) for n in (2, 3, 4)}
KIND_TRAITS = {kind: 1 << i for i, kind in enumerate(PATTERNS, 6)}


@attrs.frozen
class Group:
    """The moves of one kind that have the same body, and so the same strength."""

    number: int  # its place in GROUPS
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


def _bodies(pattern: Pattern, length: int) -> Iterator[tuple[Rank, int]]:
    """Yield the top rank and the cards of each body of *length* ranks."""
    if pattern.only:
        yield Rank.RED_JOKER, pattern.only
        return
    run = int("1" * length, 16) * pattern.width
    for top in Rank:
        bottom = top - length + 1
        if length == 1:
            possible = pattern.width <= digit(DECK_COUNTS, top)
        else:
            possible = bottom in CHAIN_RANKS and int(top) in CHAIN_RANKS
        if possible:
            yield top, run * one(bottom)


def _groups() -> Iterator[Group]:
    numbers, families = itertools.count(), itertools.count()
    for kind, pattern in PATTERNS.items():
        per_rank = pattern.width + pattern.kicker_width * pattern.kickers_per_rank
        longest = min(MAX_CARDS // per_rank, len(CHAIN_RANKS))
        for n in (
            range(pattern.min_chain, longest + 1) if pattern.min_chain > 1 else [1]
        ):
            shared = n * per_rank, next(families), pattern.power
            for rank, body in _bodies(pattern, n):
                yield Group(next(numbers), kind, n, rank, body, *shared)


GROUPS = tuple(_groups())
BOMB_GROUPS = tuple(group for group in GROUPS if group.power)


def kicker_sets(group: Group) -> Iterator[tuple[int, int]]:
    """Yield each choice of kickers for *group*, lowest first, with its traits."""
    pattern = PATTERNS[group.kind]
    choices = [
        one(rank) * pattern.kicker_width for rank in Rank if not digit(group.body, rank)
    ]
    count = group.chain_length * pattern.kickers_per_rank
    for kickers in _sums(choices, count, DECK_COUNTS):
        yield kickers, KIND_TRAITS[group.kind] | _kicker_traits(group, kickers)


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
    if PATTERNS[group.kind].kicker_width == 2:
        return BOMB_AS_PAIRS if at_least(kickers, 4) else 0
    traits = sum(trait for n, trait in REPEATS.items() if at_least(kickers, n))
    if holds(kickers, JOKERS):
        traits |= BOTH_JOKERS
    for end in (group.rank - group.chain_length, group.rank + 1):
        if end in CHAIN_RANKS and digit(kickers, end) == 3:
            traits |= ADJACENT_TRIO
    return traits
