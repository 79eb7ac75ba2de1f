"""The card play of three, at many tables at once, as arrays for a neural network."""

import itertools
import struct
import threading
from contextlib import AbstractContextManager
from typing import Any, TypeAlias, final

from .boards import GOES_ON, Board, Numbering, outcome_of
from .encoding import OBSERVATION, encode_cards, encode_turn
from .move_table import MoveTable

# The bytes of a step's role, observation, history, offsets, ids, moves, classes, done,
# rewards and hidden, in that order. They are new, and the hall does not keep them.
Arrays: TypeAlias = tuple[bytearray, ...]
_Stop: TypeAlias = tuple[Board, list[int]]  # with its legal moves

_REWARDS = struct.calcsize("3f")
_join = bytearray().join


@final
class BatchCore:
    """*size* boards, which all take a turn at once. A call that fails changes nothing.

    *blasts* says of each group of the *table* whether it is a bomb or the rocket, and
    *rewards* has three floats for each outcome: see ``boards``. *seed* is two halves of
    64 bits, the high one first. Only the C core uses more than one of the *threads*.
    """

    def __init__(
        self,
        table: MoveTable[Any],
        forbidden: int,
        blasts: bytes,
        rewards: bytes,
        seed: tuple[int, int],
        size: int,
        threads: int,
        skips_forced: bool,
        shows_hidden: bool,
        /,
    ) -> None:
        self._moves, self._rewards = Numbering(table, forbidden, blasts), rewards
        self._seed = seed[0] << 64 | seed[1]
        self._skips_forced, self._shows_hidden = skips_forced, shows_hidden
        self._stops: list[_Stop] = [(Board(0, (), (), ()), [])] * size
        self._in_use = threading.Lock()

    def deal(self, /) -> Arrays:
        """Give every board its next deal, and return the arrays."""
        with self._alone():
            return self._show(
                [self._dealt(i, b) for i, (b, _) in enumerate(self._stops)]
            )

    def load(self, boards: tuple[tuple[Any, ...], ...], /) -> Arrays:
        """Replace every board, and return the arrays."""
        seated = itertools.starmap(Board, boards)
        with self._alone():
            return self._show([(board, self._moves.legal(board)) for board in seated])

    def step(self, choices: memoryview, /) -> Arrays:
        """Make a move on every board, and return the arrays.

        *choices* has a 64-bit index into the legal moves of each. For the first that is
        out of range, this raises an ``IndexError`` whose text is that board's number.
        """
        stops = []
        with self._alone():
            for index, choice in enumerate(choices.cast("B").cast("Q")):
                board, legal = self._stops[index]
                if choice >= len(legal):
                    raise IndexError(str(index))
                stops.append(self._after(index, board, legal[choice]))
            return self._show(stops)

    def table(self, index: int, /) -> tuple[Any, ...]:
        """Return the fields of one ``Board``."""
        with self._alone():
            return tuple(self._stops[index][0])

    def _alone(self) -> AbstractContextManager[bool]:
        """Refuse a second thread. One that is too close behind to be seen waits."""
        if self._in_use.locked():
            raise RuntimeError("the batch is in use by another thread")
        return self._in_use

    def _dealt(self, index: int, board: Board, ended: int = GOES_ON) -> _Stop:
        board = self._moves.deal(self._seed, index, (board.deals + 1) % 2**64)
        return board._replace(ended=ended), self._moves.legal(board)

    def _after(self, index: int, board: Board, move: int) -> _Stop:
        """Make a move and any forced ones to skip. No first lead is forced."""
        while (outcome := outcome_of(board := self._moves.play(board, move))) is None:
            legal = self._moves.legal(board)
            if not self._skips_forced or len(legal) != 1:
                return board, legal
            (move,) = legal
        return self._dealt(index, board, outcome)

    def _show(self, stops: list[_Stop]) -> Arrays:
        boards, lists = zip(*stops, strict=True)
        turns, ids = [*map(self._encoded, boards)], [*itertools.chain(*lists)]
        others = [(b, (b.turn + i) % 3) for b in boards for i in (1, 2)]
        hidden = [b.hands[role] for b, role in others] if self._shows_hidden else []
        arrays = (
            _indexes([board.turn for board in boards]),
            _join([turn[:OBSERVATION] for turn in turns]),
            _join([turn[OBSERVATION:] for turn in turns]),
            _indexes([0, *itertools.accumulate(map(len, lists))]),
            _indexes(ids),
            _join([encode_cards(self._moves.cards[move]) for move in ids]),
            _indexes([self._moves.groups[move] for move in ids]),
            bytearray([board.ended != GOES_ON for board in boards]),
            _join([self._rewards_for(board.ended) for board in boards]),
            _join(map(encode_cards, hidden)),
        )
        self._stops = stops
        return arrays

    def _encoded(self, board: Board) -> bytes:
        recent = tuple([self._moves.cards[move] for move in board.recent])
        hand = board.hands[board.turn]
        return encode_turn(board.turn, hand, board.played, recent, board.bombs)

    def _rewards_for(self, outcome: int) -> bytes:
        if outcome == GOES_ON:
            return bytes(_REWARDS)
        return self._rewards[outcome * _REWARDS : (outcome + 1) * _REWARDS]


def _indexes(values: list[int]) -> bytearray:
    return bytearray(struct.pack(f"{len(values)}q", *values))
