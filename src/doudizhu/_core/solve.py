"""Who wins with best play: memoised minimax. Hand 0 plays against the others.

That repeats ``same_side`` in ``_play/role.py``.
"""

from collections.abc import Sized
from typing import Generic, TypeVar, final

from .search import BYTES_PER_RESULT, Check, State, after, moves_from
from .table import Table

M = TypeVar("M", bound=Sized)


@final
class Solver(Generic[M]):
    """Solves states of one game, remembering up to *max_bytes* of what it finds."""

    def __init__(
        self, table: Table[M], forbidden: int, check: Check, max_bytes: int, /
    ) -> None:
        self._table, self._forbidden, self._check = table, forbidden, check
        self._room = max_bytes // BYTES_PER_RESULT
        self._results: dict[State, bool] = {}
        self.nodes = 0

    def winning_move(self, state: State, /) -> M | None:
        """Return a move with which the side to move wins, or None."""
        self._check()
        self.nodes += 1
        moves = moves_from(self._table, state, self._forbidden)
        # Shedding many cards is most often right, so it is tried first.
        for move in sorted(moves, key=len, reverse=True):
            if self._first_hand_wins(after(state, move)) == (state[1] == 0):
                return move
        return None

    def _first_hand_wins(self, state: State) -> bool:
        hands, turn, _, _ = state
        if 0 in hands:
            return hands[0] == 0
        result = self._results.get(state)
        if result is None:
            result = (self.winning_move(state) is not None) == (turn == 0)
            if len(self._results) < self._room:
                self._results[state] = result
        return result
