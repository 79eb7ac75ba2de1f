"""Finding the plays of a hand that has wild cards. Its other cards are *natural*.

A kicker never has a rank of the body, so a play is three nearly independent choices:
its natural kickers, its wild cards, and which natural cards it uses for the body.
Making the choices in that order finds each play once, in the order of ``legal_moves``.

A set of a group's moves is an integer with a bit for each, the first on the right.
"""

import functools
from collections.abc import Iterator, Sequence
from typing import Generic, TypeAlias, TypeVar

from .._packed.packing import excess, rank_counts, size, whole_digits

M = TypeVar("M")

# A play: its cards, the ordinary move that they stand for, and that move's own cards.
Found: TypeAlias = tuple[int, M, int]


class KickerIndex(Generic[M]):
    """A group's moves, indexed by their kickers. *room* is the number of kickers."""

    def __init__(
        self, body: int, cards: int, entries: Sequence[tuple[M, int, int]]
    ) -> None:
        self.body, self.room, self.entries = body, cards - size(body), entries
        self.body_ranks = whole_digits(body)
        self.having = {0: -1}  # by some cards of one rank: the moves that have them
        self._by_traits: dict[int, int] = {}
        for i, (_, counts, traits) in enumerate(entries):
            self._by_traits[traits] = self._by_traits.get(traits, 0) | 1 << i
            for one, count in rank_counts(counts - body):
                for cards in range(one, one * count + 1, one):
                    self.having[cards] = self.having.get(cards, 0) | 1 << i

    def allowed(self, forbidden: int) -> int:
        return sum(s for traits, s in self._by_traits.items() if not traits & forbidden)


class Finder:
    """The plays of one hand.

    *low* and *high* are a card of each wild rank, or 0. They may stand for the ranks
    whose digits are set in *free*, and not for the *barred* cards.
    """

    def __init__(
        self, hand: int, low: int, high: int, free: int, barred: Sequence[int]
    ) -> None:
        self._low, self._high, self._free, self._barred = low, high, free, barred
        self._wild = 15 * (low + high)
        self.naturals = hand & ~self._wild
        lows = hand // low & 15
        self.held = size(hand & self._wild)
        self._mixes = _mixes(lows, self.held - lows)

    def soft_plays(self, one: int, cards: int) -> Iterator[int]:
        """Yield each mix of wild cards and one natural rank that has some of both."""
        naturals = min(self.naturals // one & 15, cards - 1)
        for used in range(cards - naturals, min(self.held, cards - 1) + 1):
            for lows, highs in self._mixes[used]:
                yield one * (cards - used) + self._low * lows + self._high * highs

    def plays(self, index: KickerIndex[M], forbidden: int) -> Iterator[Found[M]]:
        """Yield the plays of a group whose body the hand can make.

        Each *spare* wild card fills the *room* that the natural kickers leave, or else
        replaces one of the *loose* cards, which are the natural cards of the body.
        """
        lacking = excess(index.body, self.naturals)
        body, needed = index.body - lacking, size(lacking)
        moves = index.allowed(forbidden)
        pool = rank_counts(self.naturals & ~index.body_ranks)
        most_room, loose = self.held - needed, body & self._free
        choices = self._kickers(index, moves, 0, pool, index.room, most_room)
        with_room, loose_size = list(choices) if moves else [], size(loose)
        for spare in range(most_room + 1):  # wild cards that the body does not need
            for kickers, room, moves in with_room:
                if not room <= spare <= room + loose_size:
                    continue
                bodies = _parts(loose, loose_size - (spare - room))
                for lows, highs in self._mixes[needed + spare]:
                    move, own, _ = self._spelling(index, moves, room, lows, highs)
                    rest = body - loose + kickers
                    rest += self._low * lows + self._high * highs
                    for part in bodies:
                        if (cards := rest + part) & ~self._wild or cards == own:
                            yield cards, move, own

    def _kickers(
        self,
        index: KickerIndex[M],
        moves: int,
        kickers: int,
        pool: list[tuple[int, int]],
        room: int,
        most_room: int,
    ) -> Iterator[tuple[int, int, int]]:
        """Yield each choice of natural kickers, the room it leaves, and its moves."""
        for place, (one, count) in enumerate(pool if room else (), 1):
            for n in range(min(count, room), 0, -1):
                if fewer := moves & index.having.get(one * n, 0):
                    more, rest, left = kickers + one * n, pool[place:], room - n
                    yield from self._kickers(index, fewer, more, rest, left, most_room)
        if room <= most_room:
            for one in self._barred if room else ():
                moves &= ~index.having.get((kickers & 15 * one) + one, 0)
            if moves:
                yield kickers, room, moves

    def _spelling(
        self, index: KickerIndex[M], moves: int, room: int, lows: int, highs: int
    ) -> tuple[M, int, int]:
        """Of *moves*, return the first in which the most wild cards stay unchanged."""
        for kept in range(min(room, lows + highs), 0, -1):
            found = 0
            for n in range(max(kept - highs, 0), min(kept, lows) + 1):
                with_lows = index.having.get(self._low * n, 0)
                found |= with_lows & index.having.get(self._high * (kept - n), 0)
            if found & moves:
                moves &= found
                break
        return index.entries[(moves & -moves).bit_length() - 1]


@functools.lru_cache(maxsize=64)
def _mixes(lows: int, highs: int) -> list[list[tuple[int, int]]]:
    """List the ways to take each number of wild cards, those of the low rank first."""
    return [
        [(n, used - n) for n in range(min(used, lows), max(used - highs, 0) - 1, -1)]
        for used in range(lows + highs + 1)
    ]


@functools.lru_cache(maxsize=2048)
def _parts(counts: int, n: int) -> tuple[int, ...]:
    """Return each choice of *n* of some cards, the lowest first."""
    if not n or n >= size(counts):
        return (counts,) if n == size(counts) else () if n else (0,)
    one, count = rank_counts(counts)[0]
    with_one = [one + part for part in _parts(counts - one, n - 1)]
    return *with_one, *_parts(counts - one * count, n)
