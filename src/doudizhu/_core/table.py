"""Finding the moves that a hand holds.

Moves come in groups that share a *body*. A set of groups is an integer with a bit
for each, so the groups whose body a hand holds are the intersection of four
precomputed sets, one for each slice of the hand's counts. Only those groups are
loaded and gone through, eight bits of the set at a time.

Every cache here is keyed on a small part of a hand or of the table, never on a
whole hand, so all of them fill up and stay small. The hot ones are plain dicts,
which are read twice as fast as anything that fills itself in.
"""

import functools
from collections.abc import Callable
from typing import Generic, TypeAlias, TypeVar, final

from .runs import CARD_BITS, TRAITS, Run, merged, runs_of, unary

M = TypeVar("M")

LEAD = -1  # in place of the group to answer; below it, LEAD - n asks for n cards
_SLICE = 0xFFFF  # four ranks
_MOST_MATCHES = 4096  # the common moves get here first

# For each value of one byte of a set of groups: the runs of those groups.
_Batches: TypeAlias = dict[int, list[Run[M]]]


@final
class Table(Generic[M]):
    """The moves of *groups*, each of which is a body, a size and a family.

    ``load(group)`` gives the groups that may answer it, and its moves, each with
    its counts and traits. *pass_move* ends the moves of a follower.
    """

    def __init__(
        self,
        groups: tuple[tuple[int, int, int], ...],
        load: Callable[[int], tuple[tuple[int, ...], tuple[tuple[M, int, int], ...]]],
        pass_move: M,
        /,
    ) -> None:
        self._rows, self._load, self._pass = groups, load, pass_move
        self._allowed = functools.cache(self._allowed_by)
        self._runs = functools.cache(lambda i: runs_of(groups[i][0], load(i)[1]))
        # For a play to beat: the groups to look at, and the bytes that have some.
        self._wanted: dict[int, tuple[int, list[tuple[int, _Batches[M]]]]] = {}
        # For a slice: the groups that it allows and, above them, the cards that it
        # has, with all cards of the other slices. One AND then combines both.
        self._slices: list[dict[int, int]] = [{}, {}, {}, {}]
        self._shift = len(groups)
        self._batches: list[_Batches[M]] = [{} for _ in range(len(groups) // 8 + 1)]
        self._matches: dict[int, tuple[M, ...]] = {}

    def match(self, cards: int, /) -> tuple[M, ...]:
        """Return the moves that are made of exactly these cards."""
        found = self._matches.get(cards)
        if found is None:
            found = self.scan(cards, LEAD - unary(cards).bit_count(), 0)
            if found and len(self._matches) < _MOST_MATCHES:
                self._matches[cards] = found
        return found

    def scan(self, hand: int, last: int, forbidden: int, /) -> tuple[M, ...]:
        """Return the moves in *hand* that answer group *last*, or all for -1."""
        a, b, c, d = self._slices
        try:
            held = a[hand & _SLICE] & b[hand >> 16 & _SLICE]
            held &= c[hand >> 32 & _SLICE] & d[hand >> 48]
            wanted, places = self._wanted[last]
        except KeyError:
            self._learn(hand, last)
            return self.scan(hand, last, forbidden)
        found: list[M] = []
        if groups := held & wanted:
            blocked = held >> self._shift ^ (CARD_BITS | forbidden << TRAITS)
            data = groups.to_bytes(len(self._batches), "little")
            for place, batches in places:
                if byte := data[place]:
                    runs = batches.get(byte) or self._batch(place, byte)
                    for doubts, known, sift in runs:
                        moves = known.get(doubts & blocked)
                        found += sift(blocked) if moves is None else moves
        if last > LEAD:
            found.append(self._pass)
        return tuple(found)

    def _learn(self, hand: int, last: int) -> None:
        if last not in self._wanted:
            if last > LEAD:
                wanted = sum(1 << group for group in self._load(last)[0])
            else:
                wanted = self._where(lambda row: last in (LEAD, LEAD - row[1]))
            places = [
                (i, b) for i, b in enumerate(self._batches) if wanted >> 8 * i & 255
            ]
            self._wanted[last] = wanted, places
        for part, known in enumerate(self._slices):
            counts, groups = hand >> 16 * part & _SLICE, -1
            for i in range(4):
                groups &= self._allowed(4 * part + i, counts >> 4 * i & 15)
            cards = CARD_BITS & ~((_SLICE ^ unary(counts)) << 16 * part)
            known[counts] = cards << self._shift | groups

    def _where(self, test: Callable[[tuple[int, int, int]], bool]) -> int:
        return sum(1 << group for group, row in enumerate(self._rows) if test(row))

    def _allowed_by(self, rank: int, count: int) -> int:
        return self._where(lambda row: row[0] >> 4 * rank & 15 <= count)

    def _batch(self, place: int, byte: int) -> list[Run[M]]:
        groups = [8 * place + bit for bit in range(8) if byte >> bit & 1]
        runs = [run for group in groups for run in self._runs(group)]
        return self._batches[place].setdefault(byte, merged(runs))
