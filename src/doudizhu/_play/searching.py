"""Handing positions to the core's searches. ``search`` checks the arguments."""

from collections.abc import Callable
from typing import TypeAlias

from .._base.backend import core
from .._cards.hand import Hand
from .._moves.catalogue import TABLE
from .._moves.move import Move
from .._moves.rules import Rules
from .position import Position

MAX_BYTES = 256 << 20

# The core calls one now and then, and it may raise to stop the search.
Check: TypeAlias = Callable[[], None]


def never_stop() -> None:
    pass


def winning_move_finder(
    rules: Rules, check: Check
) -> Callable[[Position], Move | None]:
    """Return a function that finds a winning move, and remembers what it has solved."""
    solver = core.Solver(TABLE, rules._forbidden, check, MAX_BYTES)

    def winning_move(position: Position) -> Move | None:
        check()  # the core checks only during a long search, not across short ones
        return solver.winning_move(core_state(position))

    return winning_move


def shortest_plan(hand: Hand, rules: Rules) -> tuple[Move, ...]:
    counts, forbidden = hand._counts, rules._forbidden
    return core.fewest_moves(TABLE, counts, forbidden, never_stop, MAX_BYTES)


def fewest_plays(hand: int, parts: tuple[int, ...], rules: Rules) -> bytes:
    """Return how few moves use up each of some packed parts of a packed hand."""
    forbidden = rules._forbidden
    return core.plan_lengths(TABLE, hand, parts, forbidden, never_stop, MAX_BYTES)


def count_wins(position: Position, games: int, seed: int) -> list[int]:
    state, forbidden = core_state(position), position.rules._forbidden
    return core.playouts(TABLE, state, forbidden, never_stop, games, seed % 2**64)


def count_lines(position: Position, depth: int) -> int:
    state, forbidden = core_state(position), position.rules._forbidden
    return core.perft(TABLE, state, forbidden, never_stop, depth)


def core_state(position: Position) -> tuple[tuple[int, ...], int, int, int]:
    hands, turn, last, passes, _ = position._parts
    return hands, turn, last._group, passes
