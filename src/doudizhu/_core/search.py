"""Searching the card play: solving it, counting its lines, and random playouts.

Every search takes a *check*, which it calls now and then, and which may raise to
stop it.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeAlias, TypeVar, cast, final

from .._packed.packing import size
from .move_table import LEAD, MoveTable
from .shuffle import below, split_mix
from .wild_table import WildTable

T = TypeVar("T")

AnyTable: TypeAlias = MoveTable[T] | WildTable[T]
Check: TypeAlias = Callable[[], object]
# Each hand's counts, the index of the one to move, the group to answer, the passes, and
# the handicap: how many cards hand 1 may still hold when it goes out.
State: TypeAlias = tuple[tuple[int, ...], int, int, int, int]

BYTES_PER_RESULT = 400  # enough for one entry of a dict, even while the dict grows


def winner(state: State) -> int | None:
    """Return the hand that has gone out. This repeats ``_play/turns.py``."""
    hands, _, _, _, handicap = state
    if 0 in hands:
        return hands.index(0)
    return 1 if handicap and size(hands[1]) <= handicap else None


def moves_from(table: AnyTable[Any], state: State, forbidden: int) -> tuple[Any, ...]:
    hands, turn, last, _, _ = state
    return table.scan(hands[turn], last, forbidden) if winner(state) is None else ()


def after(state: State, cards: int, group: int) -> State:
    """Make a move. This repeats the order of turns in ``_play/turns.py``."""
    hands, turn, last, passes, handicap = state
    following = (turn + 1) % len(hands)
    if cards:
        hands = (*hands[:turn], hands[turn] - cards, *hands[turn + 1 :])
        return hands, following, group, 0, handicap
    if passes + 2 < len(hands):
        return hands, following, last, passes + 1, handicap
    return hands, following, LEAD, 0, handicap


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
    for move in moves:  # sum() of a generator would use C stack at every level
        then = after(state, move._counts, move._group)
        lines += perft(table, then, forbidden, check, depth - 1)
    return lines


def playouts(
    table: AnyTable[Any],
    state: State,
    forbidden: int,
    check: Check,
    games: int,
    seed: int,
    /,
) -> list[int]:
    """Return how many of *games* random games each hand finishes first."""
    wins, numbers = [0] * len(state[0]), split_mix(seed)
    for _ in range(games):
        check()
        now = state
        while moves := moves_from(table, now, forbidden):
            move = moves[below(numbers, len(moves)) if len(moves) > 1 else 0]
            now = after(now, move._counts, move._group)
        wins[winner(now) or 0] += 1
    return wins


@final
class Solver(Generic[T]):
    """Minimax for states of one game, with a cache of up to *max_bytes*.

    Hand 0 plays against the others, which repeats ``same_side`` in ``_rules/role.py``.
    """

    def __init__(
        self, table: AnyTable[T], forbidden: int, check: Check, max_bytes: int, /
    ) -> None:
        self._table, self._forbidden, self._check = table, forbidden, check
        self._room = max_bytes // BYTES_PER_RESULT
        self._results: dict[State, bool] = {}
        self.nodes = 0
        self.cuts = self.vector_path = 0  # switches that only the C uses

    def use_dfpn(
        self, state: State, load_net: Callable[[], bytes], threads: int, /
    ) -> bool:
        """Return whether a proof-number search takes over. Only the C has one."""
        return False

    def winning_move(self, state: State, /) -> T | None:
        """Return a move with which the side to move wins, or None."""
        self._check()
        self.nodes += 1
        moves = moves_from(self._table, state, self._forbidden)
        # Playing many cards is most often right, so it is tried first.
        for move in sorted(moves, key=len, reverse=True):
            then = after(state, move._counts, move._group)
            out = winner(then)
            first_hand_wins = self._results.get(then) if out is None else out == 0
            if first_hand_wins is None:  # a helper would double the depth of recursion
                next_wins = self.winning_move(then) is not None
                first_hand_wins = next_wins == (then[1] == 0)
                if len(self._results) < self._room:
                    self._results[then] = first_hand_wins
            if first_hand_wins == (state[1] == 0):
                return cast("T", move)
        return None
