"""Counting the lines of play of a given length."""

from typing import Any

from .search import AnyTable, Check, State, after, moves_from


def perft(
    table: AnyTable[Any], state: State, forbidden: int, check: Check, depth: int, /
) -> int:
    """Return the number of lines of exactly *depth* turns."""
    if not depth:
        return 1
    check()
    moves = moves_from(table, state, forbidden)
    if depth == 1:
        return len(moves)
    lines = 0
    for move in moves:  # a generator here would take C stack at every level
        lines += perft(table, after(state, move), forbidden, check, depth - 1)
    return lines
