"""Handing positions to the core's searches, and stopping them in time."""

import functools
import math
import numbers
import time
from collections.abc import Callable
from typing import Any, TypeAlias

from .._backend import MAX_MEMORY, Check, core, never_stop
from .._base.arguments import wrong_type
from .._base.details import make_error
from .._cards.hand import Hand
from .._cards.wild_ranks import Wild
from .._moves.move import Move
from .._packed.packing import size
from .._play.position import Position
from .._play.wild import check_listable, table_of
from .._rules.rules import Rules

DFPN_FROM = 16  # cards in all hands; with fewer, df-pn takes too long to set up

Finder: TypeAlias = Callable[[Position], Move | None]


@functools.cache
def net_weights() -> bytes:
    """Return the weights of df-pn's net, which ``tools/train_dfpn_net.py`` makes."""
    from importlib import resources  # imported here because it is slow to import

    return resources.files(__package__).joinpath("net.bin").read_bytes()


def winning_move_finder(start: Position, check: Check, threads: int = 1) -> Finder:
    """Return a function that finds winning moves. Its calls share one solver's tables.

    It takes *start*, or any position that can follow from it.
    """
    rules, state = start.rules, core_state(start)
    table = table_of(rules, start.wild)
    solver = core.Solver(table, rules._forbidden, check, MAX_MEMORY)
    if size(sum(state[0])) >= DFPN_FROM:
        solver.use_dfpn(state, net_weights, threads)

    def winning_move(position: Position) -> Move | None:
        if check is not never_stop:
            check()  # the core checks only during a long search, not across short ones
        return solver.winning_move(core_state(position))

    return winning_move


def shortest_plan(hand: Hand, rules: Rules, wild: Wild) -> tuple[Move, ...]:
    table, counts = table_of(rules, wild), check_listable(hand._counts, wild)
    return core.fewest_moves(table, counts, rules._forbidden, never_stop, MAX_MEMORY)


def search_arguments(position: Position) -> tuple[Any, Any, int, Check]:
    """Return the arguments that the core's ``perft`` and ``playouts`` start with."""
    table = table_of(position.rules, position.wild)
    return table, core_state(position), position.rules._forbidden, never_stop


def core_state(position: Position) -> tuple[tuple[int, ...], int, int, int, int]:
    hands, turn, last, passes, handicap, _, _ = position._parts
    return hands, turn, last._group, passes, handicap


def as_timeout(timeout: float | None) -> float | None:
    if timeout is None:
        return None
    if isinstance(timeout, bool) or not isinstance(timeout, numbers.Real):
        raise wrong_type("timeout", "a number of seconds or None", timeout)
    if not 0 <= timeout < math.inf:
        message = "timeout must be finite and not negative, or None"
        if timeout < 0:
            raise make_error("below_least", message, argument="timeout", least=0)
        raise make_error("not_finite", message, argument="timeout")
    return timeout


def time_limit(timeout: float | None) -> Check:
    """Return a function that raises TimeoutError once *timeout* seconds are up."""
    if (seconds := as_timeout(timeout)) is None:
        return never_stop
    deadline = time.monotonic() + float(min(seconds, 1e9))

    def check() -> None:
        if time.monotonic() >= deadline:
            raise TimeoutError(f"the search did not finish in {timeout} s")

    check()
    return check
