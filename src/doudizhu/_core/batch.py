"""The card play of three, at many tables at once, as arrays for a neural network.

The headers in ``src/c/batch`` list the rules of the game that this code repeats.
"""

import itertools
import struct
import threading
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, TypeAlias, final

from .._packed.deck import ONE_DECK
from .encoding import MOST_BOMBS, OBSERVATION, RECENT, encode_cards, encode_turn
from .move_table import LEAD, MoveTable
from .shuffle import deal_hands

# The bytes of a step's role, observation, history, offsets, ids, moves, classes, done,
# rewards and hidden, in that order. They are new, and the batch does not keep them.
Arrays: TypeAlias = tuple[bytearray, ...]

_NO_BOMB, _BOMB, _ROCKET = range(3)
_GOES_ON = -1
_REWARDS = struct.calcsize("3f")


class Table(NamedTuple):
    """One deal in progress."""

    deals: int  # how many deals this table has had
    hands: tuple[int, ...]  # by role
    played: tuple[int, ...]
    recent: tuple[int, ...]  # the ids of the last 15 moves, filled up with passes
    turn: int = 0
    bombs: int = 0
    had_rocket: int = 0
    landlord_plays: int = 0
    ended: int = _GOES_ON  # or the outcome of the deal that its last step ended


@final
class BatchCore:
    """*size* tables, which all take a turn at once. A call that fails changes nothing.

    *bomb_kinds* says of each group of *moves* whether it is a bomb or the rocket, and
    *rewards* has three floats for each outcome. *seed* is two halves of 64 bits, the
    high one first. Only the C core uses more than one of the *threads*.
    """

    def __init__(
        self,
        moves: MoveTable[Any],
        forbidden: int,
        bomb_kinds: bytes,
        rewards: bytes,
        seed: tuple[int, int],
        size: int,
        threads: int,
        skips_forced: bool,
        shows_hidden: bool,
        /,
    ) -> None:
        self._scan, self._forbidden, self._rewards = moves.scan, forbidden, rewards
        self._moves = [*moves.scan(ONE_DECK.counts, LEAD, forbidden), moves._pass]
        self._ids = {move: i for i, move in enumerate(self._moves)}
        self._pass_id, self._bomb_kinds = len(self._moves) - 1, [*bomb_kinds, _NO_BOMB]
        places = moves._places | {LEAD: len(bomb_kinds)}  # the pass has the last class
        self._classes = [places[move._group] for move in self._moves]
        self._seed = seed[0] << 64 | seed[1]
        self._skips_forced, self._shows_hidden = skips_forced, shows_hidden
        self._tables, self._in_use = [Table(0, (), (), ())] * size, threading.Lock()

    def deal(self, /) -> Arrays:
        """Give every table its next deal, and return the arrays."""
        with self._alone():
            return self._store([self._dealt(i, t) for i, t in enumerate(self._tables)])

    def load(self, tables: tuple[tuple[Any, ...], ...], /) -> Arrays:
        """Replace every table, and return the arrays."""
        with self._alone():
            return self._store([Table(*fields) for fields in tables])

    def step(self, choices: memoryview, /) -> Arrays:
        """Make a move at every table, and return the arrays.

        *choices* has a 64-bit index into the legal moves of each. For the first that is
        out of range, this raises an ``IndexError`` whose text is that table's number.
        """
        tables = []
        with self._alone():
            for index, choice in enumerate(choices.cast("B").cast("Q")):
                legal = self._legal(self._tables[index])
                if choice >= len(legal):
                    raise IndexError(str(index))
                tables.append(self._after(index, self._tables[index], legal[choice]))
            return self._store(tables)

    def table(self, index: int, /) -> tuple[Any, ...]:
        """Return the fields of one ``Table``."""
        with self._alone():
            return tuple(self._tables[index])

    def _alone(self) -> AbstractContextManager[bool]:
        """Return the lock, or raise if another thread is already known to hold it."""
        if self._in_use.locked():
            raise RuntimeError("the batch is in use by another thread")
        return self._in_use

    def _dealt(self, index: int, table: Table) -> Table:
        import hashlib  # imported here, so that only programs that deal load OpenSSL

        deals = (table.deals + 1) % 2**64
        text = b"doudizhu:%x" % (self._seed << 128 | deals << 64 | index)
        digest = hashlib.sha512(text).digest()
        kitty, up, down, first = deal_hands(ONE_DECK.counts, (3, 17, 17, 17), digest)
        hands = first + kitty, down, up
        return Table(deals, hands, (0, 0, 0), (self._pass_id,) * RECENT)

    def _legal(self, table: Table) -> list[int]:
        plays = [move for move in table.recent[-2:] if move != self._pass_id]
        last = self._moves[plays[-1]]._group if plays else LEAD
        moves = self._scan(table.hands[table.turn], last, self._forbidden)
        return [self._ids[move] for move in moves]

    def _after(self, index: int, table: Table, move: int) -> Table:
        """Make a move, and then any forced moves that are to be skipped."""
        role, cards = table.turn, self._moves[move]._counts
        bomb_kind = self._bomb_kinds[self._classes[move]]
        hands, played = [*table.hands], [*table.played]
        hands[role] -= cards
        played[role] += cards
        table = Table(
            table.deals,
            tuple(hands),
            tuple(played),
            (*table.recent[1:], move),
            (role + 1) % len(hands),
            table.bombs + (bomb_kind != _NO_BOMB),
            table.had_rocket | (bomb_kind == _ROCKET),
            table.landlord_plays + (role == 0 and move != self._pass_id),
        )
        if not hands[role]:
            return self._dealt(index, table)._replace(ended=_outcome(table))
        if self._skips_forced and len(legal := self._legal(table)) == 1:
            return self._after(index, table, legal[0])
        return table

    def _store(self, tables: list[Table]) -> Arrays:
        """Make the tables current, and return their arrays."""
        lists, turns = [*map(self._legal, tables)], [*map(self._encoded, tables)]
        ids, join = [*itertools.chain(*lists)], bytearray().join
        hidden = [t.hands[(t.turn + i) % 3] for t in tables for i in (1, 2)]
        arrays = (
            _indexes([table.turn for table in tables]),
            join([turn[:OBSERVATION] for turn in turns]),
            join([turn[OBSERVATION:] for turn in turns]),
            _indexes([0, *itertools.accumulate(map(len, lists))]),
            _indexes(ids),
            join([encode_cards(self._moves[move]._counts) for move in ids]),
            _indexes([self._classes[move] for move in ids]),
            bytearray([table.ended != _GOES_ON for table in tables]),
            join([self._rewards_for(table.ended) for table in tables]),
            join(map(encode_cards, hidden if self._shows_hidden else ())),
        )
        self._tables = tables
        return arrays

    def _encoded(self, table: Table) -> bytes:
        recent = tuple([self._moves[move]._counts for move in table.recent])
        hand = table.hands[table.turn]
        return encode_turn(table.turn, hand, table.played, recent, table.bombs)

    def _rewards_for(self, outcome: int) -> bytes:
        if outcome == _GOES_ON:
            return bytes(_REWARDS)
        return self._rewards[outcome * _REWARDS : (outcome + 1) * _REWARDS]


def _outcome(table: Table) -> int:
    """Return the index in ``rewards`` for the winner, bombs, rocket and spring."""
    landlord_won = not table.hands[0]
    spring = not any(table.played[1:]) if landlord_won else table.landlord_plays == 1
    index = landlord_won * (MOST_BOMBS + 1) + table.bombs
    return (index * 2 + table.had_rocket) * 2 + spring


def _indexes(values: list[int]) -> bytearray:
    return bytearray(struct.pack(f"{len(values)}q", *values))
