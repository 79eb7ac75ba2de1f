"""The moves of a table when some ranks are wild."""

from collections.abc import Callable
from typing import Generic, TypeVar, final

from .._packed.packing import excess, holds, rank_counts, size
from .kicker_filter import bits_of
from .move_table import LEAD, MoveTable, set_where
from .wild import Finder

M = TypeVar("M")


@final
class WildTable(Generic[M]):
    """The moves of a *table* when one or two *ranks* are wild.

    Wild cards may stand for the *free* ranks. Both *ranks* and *free* have one card of
    each rank. The *bombs* are listed weakest first, as ``(group number, move, cards,
    traits, 0)``. A soft bomb has one card of its rank as the cards, and its size last.

    ``make(move, cards)`` returns the move in which *cards* stand for *move*. The C core
    makes a *cls* itself instead. A hand with a wild card may have up to *most_cards*.
    """

    def __init__(
        self,
        table: MoveTable[M],
        ranks: int,
        free: int,
        bombs: tuple[tuple[int, M, int, int, int], ...],
        most_cards: int,
        make: Callable[[M, int], M],
        cls: type,
        /,
    ) -> None:
        self._table, self._bombs, self._make = table, bombs, make
        self._low, self._high, *_ = [one for one, _ in rank_counts(ranks)] + [0]
        self._wild, self._free, self._most_cards = 15 * ranks, 15 * free, most_cards
        self._barred = [one for one, _ in rank_counts(table._deck & ~self._free)]
        self._first_answer = {row[0]: i for i, row in enumerate(bombs, 1)}
        families = {row[3] for row in table._groups if row[0] in self._first_answer}
        self._ordinary = set_where(row[3] not in families for row in table._groups)

    def match(self, cards: int, forbidden: int, /) -> tuple[M, ...]:
        """Return the moves that are made of exactly these cards."""
        groups = self._table._of_size(size(cards))
        found = self._plays(cards, groups, 0, forbidden)
        return tuple([move for move, counts in found if counts == cards])

    def scan(self, hand: int, last: int, forbidden: int, /) -> tuple[M, ...]:
        """Return the moves in *hand* that answer group *last*, or all for -1."""
        moves = [move for move, _ in self._plays(hand, *self._choice(last), forbidden)]
        return tuple(moves) if last == LEAD else (*moves, self._table._pass)

    def _choice(self, last: int) -> tuple[int, int]:
        """Return the set of groups that beat *last*, and the first bomb that does."""
        if first_bomb := self._first_answer.get(last, 0):
            return 0, first_bomb
        groups, _ = self._table._answers.get(last) or self._table._learn_answers(last)
        return groups, 0

    def _plays(
        self, hand: int, groups: int, first_bomb: int, forbidden: int
    ) -> list[tuple[M, int]]:
        """Return the hand's moves in some groups and bombs, each with its cards."""
        cards_held, make, plays = size(hand), self._make, []
        if hand & self._wild and cards_held > self._most_cards:
            raise ValueError("too many cards")
        finder = Finder(hand, self._low, self._high, self._free, self._barred)
        for place in bits_of(groups & self._ordinary):
            _, body, count, _ = self._table._groups[place]
            if count > cards_held:
                continue
            lacking = excess(body, finder.naturals)
            if size(lacking) <= finder.held and not lacking & ~self._free:
                index = self._table._kicker_index(place)
                plays += [
                    (move if cards == own else make(move, cards), cards)
                    for cards, move, own in finder.plays(index, forbidden)
                ]
        for _, move, own, traits, soft in self._bombs[first_bomb:]:
            if traits & forbidden:
                continue
            if not soft:
                plays += [(move, own)] if holds(hand, own) else []
            elif soft <= (finder.naturals // own & 15) + finder.held:
                plays += [(make(move, c), c) for c in finder.soft_plays(own, soft)]
        return plays
