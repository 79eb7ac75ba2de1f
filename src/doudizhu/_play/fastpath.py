"""Putting the core in front of the hottest functions. The manual explains how."""

import functools
from collections.abc import Callable
from typing import TypeVar, cast

from .._cards.card import Card, Rank
from .._cards.hand import Hand
from .._moves.move import Move
from .._rules.rules import QQ, Rules
from .._text.parser import PACKER

F = TypeVar("F", bound=Callable[..., object])


def with_shortcut(shortcut: Callable[..., Callable[..., object]]) -> Callable[[F], F]:
    """Let the core answer a function's commonest calls before the function runs.

    The shortcut hands over every call that is unusual or wrong, so each error comes
    from the same Python code on both back ends.
    """

    def decorate(function: F) -> F:
        quick = shortcut(function, PACKER, (Hand, Move, Rules, Card, Rank), QQ)
        if quick is not function:
            functools.update_wrapper(quick, function)
        return cast("F", quick)

    return decorate
