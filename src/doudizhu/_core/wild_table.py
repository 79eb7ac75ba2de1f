"""The moves of a table when some ranks are wild."""

from collections.abc import Callable
from typing import Generic, TypeVar, final

from .._packed.packing import excess, holds, rank_counts, size
from .move_table import LEAD, MoveTable
from .wild import Finder, KickerIndex

M = TypeVar("M")


@final
class WildTable(Generic[M]):
    """The moves of a *table* when one or two *ranks* are wild.

    Those may stand for the *free* ones, and both are given as a card of each. The
    *bombs* are listed weakest first. Each row has a group's number, a move, its
    cards, its traits and 0. A soft bomb instead has one card of its rank, and ends with
    its size.

    ``make(move, cards)`` returns the move for cards that are played as another. C fills
    in an instance of *cls* by itself. A hand with a wild card may have *most_cards*.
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
        self._ordinary = sum(  # as a set of groups
            1 << i for i, row in enumerate(table._groups) if row[3] not in families
        )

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
        """Return the groups that answer one, and the first bomb that does."""
        if first_bomb := self._first_answer.get(last, 0):
            return 0, first_bomb
        groups, _ = self._table._answers.get(last) or self._table._learn_answers(last)
        return groups, 0

    def _plays(
        self, hand: int, groups: int, first_bomb: int, forbidden: int
    ) -> list[tuple[M, int]]:
        cards_held, make, plays = size(hand), self._make, []
        if hand & self._wild and cards_held > self._most_cards:
            raise ValueError("too many cards")
        finder = Finder(hand, self._low, self._high, self._free, self._barred)
        groups &= self._ordinary
        while groups:
            place = (groups & -groups).bit_length() - 1
            groups &= groups - 1
            number, body, count, _ = self._table._groups[place]
            if count > cards_held:
                continue
            lacking = excess(body, finder.naturals)
            if size(lacking) <= finder.held and not lacking & ~self._free:
                index = self._index(number, body, count)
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

    def _index(self, number: int, body: int, count: int) -> KickerIndex[M]:
        indexes = self._table._indexes
        if number not in indexes:
            indexes[number] = KickerIndex(body, count, self._table._load(number)[1])
        return indexes[number]
