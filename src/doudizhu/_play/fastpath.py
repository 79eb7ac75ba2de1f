"""Putting the core's fast paths in front of the functions that programs call most."""

from collections.abc import Callable
from typing import Any

from .._backend import F, with_fast_path
from .._cards.card import Card, Rank
from .._cards.hand import Hand
from .._moves.move import Move
from .._rules.rules import QQ, Rules
from .._text.parser import PACKER


def fast(fast_path: Callable[..., Any]) -> Callable[[F], F]:
    """Return a decorator that gives the fast path what it needs to read arguments."""
    classes = Hand, Move, Rules, Card, Rank
    return lambda function: with_fast_path(function, fast_path, PACKER, classes, QQ)
