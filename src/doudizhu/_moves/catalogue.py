"""Every move there is, laid out for the core to look up and scan."""

from .._base.backend import core
from .move import PASS, Move, moves_of
from .patterns import GROUPS, outranks


def _load(number: int) -> tuple[tuple[int, ...], tuple[tuple[Move, int, int], ...]]:
    group = GROUPS[number]
    answers = tuple(other.number for other in GROUPS if outranks(other, group))
    return answers, tuple((m, m._counts, m._traits) for m in moves_of(group))


TABLE = core.Table(tuple((g.body, g.size, g.family) for g in GROUPS), _load, PASS)
