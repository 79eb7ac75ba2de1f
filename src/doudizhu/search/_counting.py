"""Counting the fewest moves of a hand, wins in random games, and lines of play."""

import sys

from .._backend import core
from .._base.arguments import instance, integer
from .._cards.hand import hand_from_input
from .._cards.shuffle import random_number
from .._moves.move import Cards, Move
from .._packed.deck import TWO_DECKS
from .._play.position import Position
from .._play.wild import checked_wild
from .._rules.role import Role
from .._rules.rules import QQ, Rules
from ._engine import search_arguments, shortest_plan

_LONGEST_GAME = TWO_DECKS.size * TWO_DECKS.players


def fewest_moves(
    hand: Cards, *, rules: Rules = QQ, wild: Cards | None = None
) -> tuple[Move, ...]:
    """Return a shortest tuple of moves that uses up the hand.

    >>> search.fewest_moves("34455667789")
    (Move('34567'), Move('456789'))
    >>> search.fewest_moves("3456 99 K", wild="K")
    (Move('34567=3456K'), Move('99'))

    :raises DoudizhuError: for a hand of over 22 cards that has a wild one.
    """
    ranks = checked_wild(wild, rules)
    return shortest_plan(hand_from_input(hand, rules._deck), rules, ranks)


def playouts(position: Position, n: int, *, seed: int | None = None) -> dict[Role, int]:
    """Play *n* games of uniformly random legal moves, and count who goes out first.

    Each role has an entry. A seed gives the same answer on both back ends.

    >>> search.playouts(Position(["2", "34"]), 100)
    {<Role.LANDLORD: 'landlord'>: 100, <Role.DOWN: 'landlord_down'>: 0}
    """
    instance("position", position, Position)
    n, start = integer("n", n, 0, sys.maxsize), random_number(seed)
    if position.winner is None:
        wins = core.playouts(*search_arguments(position), n, start % 2**64)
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
    return core.perft(*search_arguments(position), depth)
