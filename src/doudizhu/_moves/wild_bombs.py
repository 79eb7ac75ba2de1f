"""The bombs that wild cards make, and how strong each is."""

import functools
from enum import IntEnum

from .._cards.card import Rank
from .._packed.packing import at_least, one, ranks, size
from .._patterns import GROUPS, PATTERNS, Group, Kind, power_of

SHORTEST_BOMB = PATTERNS[Kind.BOMB].width
LONGEST_BOMB = 12  # all the cards of a rank, and those of two wild ranks


class Grade(IntEnum):
    """What a bomb is made of. At one length, this comes before its rank."""

    SOFT = -1
    HARD = 0
    PURE_OF_TWO = 1
    PURE_OF_ONE = 2


def soft_group(rank: int, cards: int) -> Group:
    return _group(Grade.SOFT, Rank(rank), cards)


def pure_group(counts: int) -> Group:
    """Return the group of a pure bomb, whose rank is that of its highest card."""
    held = ranks(at_least(counts, 1))
    grade = Grade.PURE_OF_ONE if len(held) == 1 else Grade.PURE_OF_TWO
    return _group(grade, Rank(held[-1]), size(counts))


def grade_of(bomb: Group) -> Grade:
    return Grade(bomb.power - power_of(PATTERNS[bomb.kind], bomb.size))


@functools.cache
def _group(grade: Grade, rank: Rank, cards: int) -> Group:
    power = power_of(PATTERNS[Kind.BOMB], cards) + grade
    number = power << 5 | rank  # far above those of any deck
    body = (
        one(rank) * cards if grade is Grade.SOFT else 0
    )  # a pure bomb stands for none
    GROUPS[number] = Group(number, Kind.BOMB, 1, rank, body, cards, -power, power)
    return GROUPS[number]
