"""Who wins with best play: memoised minimax. Hand 0 plays against the others.

That repeats ``same_side`` in ``_moves/role.py``.
"""

from collections.abc import Callable, Sized
from typing import Generic, TypeVar, final

from .search import BYTES_PER_RESULT, AnyTable, Check, State, after, moves_from, winner

M = TypeVar("M", bound=Sized)


@final
class Solver(Generic[M]):
    """Solves states of one game, remembering up to *max_bytes* of what it finds."""

    def __init__(
        self, table: AnyTable[M], forbidden: int, check: Check, max_bytes: int, /
    ) -> None:
        self._table, self._forbidden, self._check = table, forbidden, check
        self._room = max_bytes // BYTES_PER_RESULT
        self._results: dict[State, bool] = {}
        self.nodes = 0
        self.cuts = 0  # the C core has a bit here for each of its own
        self.is_portable = True

    def use_dfpn(
        self, state: State, load_guide: Callable[[], bytes], threads: int, /
    ) -> bool:
        """Say whether a search for large positions takes over. Only the C has one."""
        return False

    def winning_move(self, state: State, /) -> M | None:
        """Return a move with which the side to move wins, or None."""
        self._check()
        self.nodes += 1
        moves = moves_from(self._table, state, self._forbidden)
        # Shedding many cards is most often right, so it is tried first.
        for move in sorted(moves, key=len, reverse=True):
            then = after(state, move)
            out = winner(then)
            first_hand_wins = self._results.get(then) if out is None else out == 0
            if first_hand_wins is None:  # one frame a turn: a game may have over 400
                next_wins = self.winning_move(then) is not None
                first_hand_wins = next_wins == (then[1] == 0)
                if len(self._results) < self._room:
                    self._results[then] = first_hand_wins
            if first_hand_wins == (state[1] == 0):
                return move
        return None
