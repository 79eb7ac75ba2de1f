"""Handing positions to the core's searches. The callers check the arguments."""

import functools
from collections.abc import Callable
from typing import TypeAlias

from .._backend import MAX_MEMORY, Check, core, never_stop
from .._cards.hand import Hand
from .._cards.wild_ranks import Wild
from .._moves.move import Move
from .._packed.packing import size
from .._play.position import Position
from .._play.wild import check_listable, table_of
from .._rules.rules import Rules

DFPN_FROM = 16  # cards in all hands. With fewer, setting df-pn up costs too much.

Finder: TypeAlias = Callable[[Position], Move | None]


@functools.cache
def net_weights() -> bytes:
    """Return the weights that order df-pn's moves, from ``train_dfpn_net.py``."""
    from importlib import resources  # imported here because it is slow to import

    return resources.files(__package__).joinpath("net.bin").read_bytes()


def solver_for(start: Position, check: Check, threads: int = 1) -> "core.Solver[Move]":
    rules, state = start.rules, core_state(start)
    table = table_of(rules, start.wild)
    solver = core.Solver(table, rules._forbidden, check, MAX_MEMORY)
    if size(sum(state[0])) >= DFPN_FROM:
        solver.use_dfpn(state, net_weights, threads)
    return solver


def winning_move_finder(start: Position, check: Check, threads: int = 1) -> Finder:
    """Return a function that finds winning moves from *start* on, with one cache."""
    solver = solver_for(start, check, threads)

    def winning_move(position: Position) -> Move | None:
        if check is not never_stop:
            check()  # the core checks only during a long search, not across short ones
        return solver.winning_move(core_state(position))

    return winning_move


def shortest_plan(hand: Hand, rules: Rules, wild: Wild) -> tuple[Move, ...]:
    table, counts = table_of(rules, wild), check_listable(hand._counts, wild)
    return core.fewest_moves(table, counts, rules._forbidden, never_stop, MAX_MEMORY)


def count_wins(position: Position, games: int, seed: int) -> list[int]:
    state, rules, seed = core_state(position), position.rules, seed % 2**64
    table = table_of(rules, position.wild)
    return core.playouts(table, state, rules._forbidden, never_stop, games, seed)


def count_lines(position: Position, depth: int) -> int:
    state, rules = core_state(position), position.rules
    table = table_of(rules, position.wild)
    return core.perft(table, state, rules._forbidden, never_stop, depth)


def core_state(position: Position) -> tuple[tuple[int, ...], int, int, int, int]:
    hands, turn, last, passes, handicap, _, _ = position._parts
    return hands, turn, last._group, passes, handicap
