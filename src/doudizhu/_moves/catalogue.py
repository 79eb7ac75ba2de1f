"""Every move there is, laid out for the core to look up and scan."""

import functools
from collections.abc import Callable
from typing import TypeVar, cast

from .._base.backend import core
from .._cards.hand import Hand
from .._cards.text import PACKER
from .move import PASS, Move, moves_of
from .patterns import GROUPS, outranks
from .rules import QQ, Rules

F = TypeVar("F", bound=Callable[..., object])


def _load(number: int) -> tuple[tuple[int, ...], tuple[tuple[Move, int, int], ...]]:
    group = GROUPS[number]
    answers = tuple(other.number for other in GROUPS if outranks(other, group))
    return answers, tuple((m, m._counts, m._traits) for m in moves_of(group))


TABLE = core.Table(tuple((g.body, g.size, g.family) for g in GROUPS), _load, PASS)


def with_shortcut(shortcut: Callable[..., Callable[..., object]]) -> Callable[[F], F]:
    """Let the core answer a function's commonest calls before the function runs.

    The shortcut hands over every call that is unusual or wrong, so each error comes
    from the same Python code on both back ends.
    """

    def decorate(function: F) -> F:
        quick = shortcut(function, TABLE, PACKER, (Hand, Move, Rules), QQ)
        if quick is not function:
            functools.update_wrapper(quick, function)
        return cast("F", quick)

    return decorate
