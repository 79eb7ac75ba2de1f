"""A fixed id for every move. The ids of bids and declarations come after those."""

import functools
import operator
from collections.abc import Iterable, Iterator
from typing import SupportsIndex

import attrs
import numpy as np
import numpy.typing as npt

from .._base.arguments import instance, listed
from .._base.details import make_error
from .._game.actions import TOP_BID, Action, Bid, Double, Grab, Show
from .._moves.move import PASS, Cards, Move
from .._play.classify import classify
from .._play.legal_moves import legal_moves
from .._rules.rules import QQ, Bidding, Rules
from ._observation import is_extended
from ._vectors import checked_moves


@functools.lru_cache(maxsize=8)
def _numbering(rules: Rules) -> tuple[tuple[Move, ...], dict[Move, int]]:
    moves = (*legal_moves(rules.deck, rules=rules), PASS)
    return moves, {move: i for i, move in enumerate(moves)}


class _Numbering:
    """Holds the ids. They are in a base class so that attrs does not see them."""

    __slots__ = ("_ids", "_moves")
    _moves: tuple[Move, ...]
    _ids: dict[Move, int]


@attrs.frozen
class ActionSpace(_Numbering):
    """The moves of a rule set, numbered as :func:`~doudizhu.legal_moves` lists them.

    The pass comes last. The ids never change. They are not RLCard's or OpenSpiel's.

    >>> space = rl.ActionSpace(Rules.RLCARD)
    >>> len(space), space[15], space.index(PASS)
    (27472, Move('33'), 27471)

    :raises DoudizhuError: for rules with wild ranks.
    """

    rules: Rules = QQ

    def __attrs_post_init__(self) -> None:
        if instance("rules", self.rules, Rules).wild_ranks:
            message = "moves with wild cards are far too many to have ids"
            raise make_error("no_ids_for_wilds", message)
        moves, ids = _numbering(self.rules)
        object.__setattr__(self, "_moves", moves)
        object.__setattr__(self, "_ids", ids)

    def index(self, move: Cards) -> int:
        """Return the id of a move, or of the default reading of some cards.

        :raises NoPatternError: if these rules have no such move.
        """
        if type(move) is not Move or move not in self._ids:
            move = classify(move, rules=self.rules)
        return self._ids[move]

    def mask(self, moves: Iterable[Move]) -> npt.NDArray[np.int8]:
        """Return a vector that is 1 at the ids of *moves* and 0 elsewhere.

        >>> rl.ActionSpace().mask(legal_moves("344")).nonzero()[0].tolist()
        [0, 1, 16]
        """
        mask = np.zeros(len(self._moves), np.int8)
        items = listed("moves", checked_moves(moves), 10**6)
        mask[[self.index(move) for move in items]] = 1
        return mask

    def __len__(self) -> int:
        return len(self._moves)

    def __getitem__(self, index: SupportsIndex) -> Move:
        return self._moves[operator.index(index)]

    def __iter__(self) -> Iterator[Move]:
        return iter(self._moves)

    def __contains__(self, move: object) -> bool:
        return move in self._ids

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.rules,)


@functools.lru_cache(maxsize=8)
def other_actions(rules: Rules) -> list[list[Action]]:
    """Return the bids and declarations of each seat, in the order of their ids."""
    return [_of_seat(seat, rules) for seat in range(rules.players)]


def _of_seat(seat: int, rules: Rules) -> list[Action]:
    actions: list[Action] = [Bid(seat, value) for value in range(TOP_BID + 1)]
    actions += [kind(seat, yes) for kind in (Show, Double) for yes in (False, True)]
    if is_extended(rules):
        actions += [Grab(seat, False), Grab(seat, True)]
        actions += [Double(seat, True, times) for times in rules.stakes.doubles[1:]]
    return actions


def uncontested(rules: Rules) -> list[Action]:
    """Return bids that make seat 0 the landlord on a base of 1, if it bids first."""
    if rules.bidding is Bidding.GRAB:
        return [Grab(seat, seat == 0) for seat in range(rules.players)]
    return [Bid(seat, 1 if seat == 0 else 0) for seat in range(rules.players)]
