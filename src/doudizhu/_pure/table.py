"""Finding the moves that a hand holds.

Moves come in groups that share a *body*. A set of groups is an integer with a bit
for each, so the groups whose body a hand holds are the intersection of a few
precomputed sets, one for each slice of the hand's counts. Only those groups are
loaded and gone through. A move has *traits*, which the caller may forbid.
"""

import functools
from collections.abc import Callable
from typing import Generic, TypeVar, final

M = TypeVar("M")
V = TypeVar("V")

RANKS = 15
LEAD = -1
_SLICE = 0xFFFF  # four ranks


class _Lazy(dict[int, V]):
    """A dict that fills itself in. Its few possible keys bound its size."""

    def __init__(self, compute: Callable[[int], V]) -> None:
        self._compute = compute

    def __missing__(self, key: int) -> V:
        return self.setdefault(key, self._compute(key))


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
        self._answers = _Lazy(self._answers_to)
        self._entries = _Lazy(self._entries_of)
        self._sized = _Lazy(self._of_size)
        self._allowing = _Lazy(self._groups_allowing)
        self._slices = [_Lazy(functools.partial(self._slice, r)) for r in (0, 4, 8, 12)]
        self._matches: dict[int, tuple[M, ...]] = {}  # only real moves, so bounded

    def _answers_to(self, last: int) -> int:
        groups = range(len(self._rows)) if last == LEAD else self._load(last)[0]
        return sum(self._bits[group] for group in groups)

    def _entries_of(self, group: int) -> list[tuple[int, M]]:
        return [
            (_unary(counts) | traits << 4 * RANKS, move)
            for move, counts, traits in self._load(group)[1]
        ]

    def _of_size(self, size: int) -> int:
        rows = zip(self._bits, self._rows, strict=True)
        return sum(bit for bit, row in rows if row[1] == size)

    def _groups_allowing(self, key: int) -> int:
        rank, count = divmod(key, 16)
        rows = zip(self._bits, self._rows, strict=True)
        return sum(bit for bit, row in rows if row[0] >> 4 * rank & 15 <= count)

    def _slice(self, first: int, counts: int) -> tuple[int, int]:
        """Return the groups that four ranks allow, and the cards that they lack."""
        groups = -1
        for i in range(4):
            groups &= self._allowing[16 * (first + i) + (counts >> 4 * i & 15)]
        return groups, (_SLICE ^ _unary(counts)) << 4 * first & (1 << 4 * RANKS) - 1

    def _held(self, hand: int, groups: int, forbidden: int) -> list[M]:
        a, b, c, d = self._slices
        groups_a, lack_a = a[hand & _SLICE]
        groups_b, lack_b = b[hand >> 16 & _SLICE]
        groups_c, lack_c = c[hand >> 32 & _SLICE]
        groups_d, lack_d = d[hand >> 48]
        groups &= groups_a & groups_b & groups_c & groups_d
        found = []
        if groups:
            blocked = lack_a | lack_b | lack_c | lack_d | forbidden << 4 * RANKS
            bits, entries, count = self._bits, self._entries, len(self._bits)
            while groups:
                group = count - groups.bit_length()
                groups ^= bits[group]
                for needs, move in entries[group]:
                    if not needs & blocked:
                        found.append(move)
        return found

    def scan(self, hand: int, last: int, forbidden: int, /) -> tuple[M, ...]:
        """Return the moves in *hand* that answer group *last*, or all for -1."""
        found = self._held(hand, self._answers[last], forbidden)
        if last != LEAD:
            found.append(self._pass)
        return tuple(found)

    def match(self, cards: int, /) -> tuple[M, ...]:
        """Return the moves that are made of exactly these cards."""
        found = self._matches.get(cards)
        if found is None:
            size = _unary(cards).bit_count()
            found = tuple(self._held(cards, self._sized[size], 0))
            if found:
                self._matches[cards] = found
        return found
