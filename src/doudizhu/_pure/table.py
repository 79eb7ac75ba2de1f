"""Finding the moves that a hand holds.

Moves come in groups that share a *body*. A set of groups is an integer with a bit
for each, so the groups whose body a hand holds are the intersection of a few
precomputed sets, one for each slice of the hand's counts. Only those groups are
loaded and gone through. A move has *traits*, which the caller may forbid.

Every cache here is keyed on a small part of a hand or of the table, never on a
whole hand, so all of them fill up and stay small. The hot ones are plain dicts,
which are read twice as fast as anything that fills itself in.
"""

import functools
from collections.abc import Callable
from typing import Generic, TypeAlias, TypeVar, final

M = TypeVar("M")

LEAD = -1  # in place of the group to answer
_TRAITS = 60  # where traits start, in an integer that has cards below them
_SLICE = 0xFFFF  # four ranks
_SHORT = 7  # entries in a run that is remembered


# A move, after the cards and traits that it needs besides its body.
_Entry: TypeAlias = tuple[int, M]
# Neighbouring entries, after all that they need. If that is little, what is left of
# them when any part of it is blocked is worth remembering.
_Run: TypeAlias = tuple[int, dict[int, list[M]] | None, list[_Entry[M]]]


def _unary(counts: int) -> int:
    """Turn each count n into n set bits, so that one AND compares two hands."""
    ones = 0x111_1111_1111_1111
    guarded = counts | 8 * ones
    return sum((guarded - n * ones & 8 * ones) >> 4 - n for n in (1, 2, 3, 4))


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
        # The first group has the highest bit, which is the quickest one to find.
        self._bits = [1 << i for i in reversed(range(len(groups)))]
        self._allowed = functools.cache(self._allowed_by)
        self._sized = functools.cache(self._of_size)
        self._runs = functools.cache(self._runs_of)
        self._answers = {LEAD: sum(self._bits)}
        self._slices: list[dict[int, tuple[int, int]]] = [{}, {}, {}, {}]
        self._batches: dict[int, tuple[int, list[_Run[M]]]] = {}
        self._matches: dict[int, tuple[M, ...]] = {}

    def scan(self, hand: int, last: int, forbidden: int, /) -> tuple[M, ...]:
        """Return the moves in *hand* that answer group *last*, or all for -1."""
        if last not in self._answers:
            self._answers[last] = sum(self._bits[i] for i in self._load(last)[0])
        found = self._held(hand, self._answers[last], forbidden)
        if last != LEAD:
            found.append(self._pass)
        return tuple(found)

    def match(self, cards: int, /) -> tuple[M, ...]:
        """Return the moves that are made of exactly these cards."""
        found = self._matches.get(cards)
        if found is None:
            size = _unary(cards).bit_count()
            found = tuple(self._held(cards, self._sized(size), 0))
            if found:
                self._matches[cards] = found
        return found

    def _held(self, hand: int, groups: int, forbidden: int) -> list[M]:
        a, b, c, d = self._slices
        groups_a, lack_a = a.get(hand & _SLICE) or self._slice(hand, 0)
        groups_b, lack_b = b.get(hand >> 16 & _SLICE) or self._slice(hand, 1)
        groups_c, lack_c = c.get(hand >> 32 & _SLICE) or self._slice(hand, 2)
        groups_d, lack_d = d.get(hand >> 48) or self._slice(hand, 3)
        groups &= groups_a & groups_b & groups_c & groups_d
        found: list[M] = []
        if not groups:
            return found
        blocked = lack_a | lack_b | lack_c | lack_d | forbidden << _TRAITS
        batches = self._batches
        while groups:
            shift = groups.bit_length() - 1 & -8
            key = shift << 5 | groups >> shift
            rest, runs = batches.get(key) or self._batch(key)
            groups &= rest
            for doubts, left, entries in runs:
                if left is None:
                    found += [move for needs, move in entries if not needs & blocked]
                    continue
                try:
                    found += left[doubts & blocked]
                except KeyError:
                    kept = [move for needs, move in entries if not needs & blocked]
                    found += left.setdefault(doubts & blocked, kept)
        return found

    def _where(self, test: Callable[[tuple[int, int, int]], bool]) -> int:
        rows = zip(self._bits, self._rows, strict=True)
        return sum(bit for bit, row in rows if test(row))

    def _of_size(self, size: int) -> int:
        return self._where(lambda row: row[1] == size)

    def _allowed_by(self, rank: int, count: int) -> int:
        return self._where(lambda row: row[0] >> 4 * rank & 15 <= count)

    def _slice(self, hand: int, part: int) -> tuple[int, int]:
        """Return the groups that four ranks allow, and the cards that they lack."""
        counts, groups = hand >> 16 * part & _SLICE, -1
        for i in range(4):
            groups &= self._allowed(4 * part + i, counts >> 4 * i & 15)
        lacking = (_SLICE ^ _unary(counts)) << 16 * part & (1 << _TRAITS) - 1
        return self._slices[part].setdefault(counts, (groups, lacking))

    def _runs_of(self, group: int) -> list[_Run[M]]:
        body = _unary(self._rows[group][0])
        entries = [
            (_unary(counts) ^ body | traits << _TRAITS, move)
            for move, counts, traits in self._load(group)[1]
        ]
        if len(entries) > 2 * _SHORT:
            return [(0, None, entries)]
        return [_run(entries[i : i + _SHORT]) for i in range(0, len(entries), _SHORT)]

    def _batch(self, key: int) -> tuple[int, list[_Run[M]]]:
        """Return the groups after one byte of a set, and the runs of those in it."""
        shift = key >> 8 << 3
        groups = [i for i, bit in enumerate(self._bits) if bit >> shift & key & 255]
        runs = [run for group in groups for run in self._runs(group)]
        if all(len(entries) == 1 for _, _, entries in runs):
            runs = [_run([entries[0] for _, _, entries in runs])]
        return self._batches.setdefault(key, ((1 << shift) - 1, runs))


def _run(entries: list[_Entry[M]]) -> _Run[M]:
    return functools.reduce(int.__or__, [needs for needs, _ in entries]), {}, entries
