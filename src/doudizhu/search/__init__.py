"""Exact search: who wins, where a game was lost, and how few moves a hand takes.

On the C back end a long search lets other threads run. Ctrl-C stops any search, and
none uses more than 256 MiB for its tables.
"""

from .._base import publishing as _publishing
from ._counting import fewest_moves, perft, playouts
from ._review import Side, Verdict, review
from ._solving import Solution, solve, solve_many, winning_moves

__all__ = [
    "Side",
    "Solution",
    "Verdict",
    "fewest_moves",
    "perft",
    "playouts",
    "review",
    "solve",
    "solve_many",
    "winning_moves",
]

_publishing.publish(globals(), __name__)
