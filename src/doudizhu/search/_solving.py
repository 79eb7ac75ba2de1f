"""Exact search: who wins, how few moves a hand takes, and how random games end.

On the C back end a long search lets other threads run. Ctrl-C stops any of them,
and none uses more than 256 MiB for its table.
"""

import math
import numbers
import sys
import time
from collections.abc import Callable

import attrs

from ._base.arguments import instance, integer, wrong_type
from ._base.details import refusal
from ._base.stored import Stored
from ._cards.deck import TWO_DECKS
from ._cards.hand import hand_from
from ._cards.shuffling import random_number
from ._moves.move import Cards, Move
from ._moves.role import Role, same_side
from ._moves.rules import QQ, Rules
from ._play import searching
from ._play.position import Position
from ._play.wild_plays import wild_under

__all__ = ["Solution", "fewest_moves", "perft", "playouts", "solve", "winning_moves"]

_LONGEST_GAME = TWO_DECKS.size * TWO_DECKS.players


@attrs.frozen(getstate_setstate=False)
class Solution(Stored):
    """What :func:`solve` found."""

    wins: bool
    """Whether the side to move wins against best play."""
    move: Move | None
    """A winning move, or ``None``. It may be :data:`~doudizhu.PASS`, which is falsy."""
    line: tuple[Move, ...]
    """Legal moves that end with the winning side going out. It is one way for the
    game to go, and need not be the quickest win or the longest defence."""


def solve(position: Position, *, timeout: float | None = None) -> Solution:
    """Find out exactly whether the side to move wins. The peasants cooperate.

    If several moves win, the back ends may give different ones.
    A game that has ended gives its result, with no move and an empty line.

    >>> search.solve(Position(["3 KK", "A"]))
    Solution(wins=True, move=Move('KK'), line=(Move('KK'), PASS, Move('3')))

    :raises TimeoutError: if it takes more than *timeout* seconds.
    """
    winning_move, line = _finder(position, timeout), []
    end = position
    while end.winner is None:
        move = winning_move(end)
        line.append(end.legal_moves()[0] if move is None else move)
        end = end.play(line[-1])
    wins = same_side(position.turn, end.winner)
    return Solution(wins, line[0] if wins and line else None, tuple(line))


def winning_moves(
    position: Position, *, timeout: float | None = None
) -> tuple[Move, ...]:
    """Return every winning move, in the order of :func:`~doudizhu.legal_moves`.

    >>> search.winning_moves(Position(["346T222", "679TTK"], turn=Role.DOWN))
    (Move('TT'),)

    :raises TimeoutError: if it takes more than *timeout* seconds.
    """
    winning_move = _finder(position, timeout)

    def wins(move: Move) -> bool:
        after = position.play(move)
        if after.winner is not None:
            return True
        next_wins = winning_move(after) is not None
        return next_wins == same_side(position.turn, after.turn)

    return tuple(filter(wins, position.legal_moves()))


def fewest_moves(
    hand: Cards, *, rules: Rules = QQ, wild: Cards | None = ()
) -> tuple[Move, ...]:
    """Return a shortest tuple of moves that uses up the hand.

    >>> search.fewest_moves("34455667789")
    (Move('34567'), Move('456789'))
    >>> search.fewest_moves("3456 99 K", wild="K")
    (Move('34567=3456K'), Move('99'))

    :raises DoudizhuError: for a hand of over 22 cards that has a wild one.
    """
    ranks = wild_under(wild, rules)
    return searching.shortest_plan(hand_from(hand, rules._deck), rules, ranks)


def playouts(position: Position, n: int, *, seed: int | None = None) -> dict[Role, int]:
    """Play *n* games of uniformly random legal moves, and count who goes out first.

    Each hand has an entry. A seed gives the same answer on both back ends.

    >>> search.playouts(Position(["2", "34"]), 100)
    {<Role.LANDLORD: 'landlord'>: 100, <Role.DOWN: 'landlord_down'>: 0}
    """
    instance("position", position, Position)
    n, start = integer("n", n, 0, sys.maxsize), random_number(seed)
    if position.winner is None:
        wins = searching.count_wins(position, n, start)
    else:
        wins = [n if role is position.winner else 0 for role in position.roles]
    return dict(zip(position.roles, wins, strict=True))


def perft(position: Position, depth: int) -> int:
    """Count the lines of exactly *depth* turns, passes included.

    Comparing these counts is a quick test of another move generator.

    >>> [search.perft(Position(["6882", "69A", "46Q"]), depth) for depth in range(4)]
    [1, 4, 8, 12]
    """
    instance("position", position, Position)
    depth = integer("depth", depth, 0)
    if position.winner is not None or depth > _LONGEST_GAME:
        return int(depth == 0)
    return searching.count_lines(position, depth)


def _finder(
    position: Position, timeout: float | None
) -> Callable[[Position], Move | None]:
    rules = instance("position", position, Position).rules
    return searching.winning_move_finder(rules, position.wild, _limit(timeout))


def _limit(timeout: float | None) -> searching.Check:
    """Return a function that raises TimeoutError once *timeout* seconds are up."""
    if timeout is None:
        return searching.never_stop
    if isinstance(timeout, bool) or not isinstance(timeout, numbers.Real):
        raise wrong_type("timeout", "a number of seconds or None", timeout)
    if not 0 <= timeout < math.inf:
        message = "timeout must be finite and not negative, or None"
        if timeout < 0:
            raise refusal("below_least", message, argument="timeout", least=0)
        raise refusal("not_finite", message, argument="timeout")
    deadline = time.monotonic() + float(min(timeout, 1e9))

    def check() -> None:
        if time.monotonic() >= deadline:
            raise TimeoutError(f"the search did not finish in {timeout} s")

    check()
    return check
