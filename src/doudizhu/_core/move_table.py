"""Finding the moves that a hand holds.

Moves come in groups that share a *body*, and a set of groups is an integer with a bit
for each. A scan has three steps:

1. Cut the hand into four *slices* of four ranks. A slice allows a group if it has all
   that the group's body needs of those ranks. The hand holds a body if all four do.
2. Keep the groups that answer (beat) the last play.
3. Go through that set one byte at a time. The groups' filters (see ``kicker_filter``)
   pick the moves whose kickers the hand has too.

Every cache here is keyed on a small part of a hand or of the table, never on a
whole hand, so all of them fill up and stay small. The hot ones are plain dicts,
which are twice as fast as a dict that fills itself in.
"""

import functools
from collections.abc import Callable, Iterable
from typing import Generic, TypeAlias, TypeVar, final

from .kicker_filter import (
    FIRST_TRAIT,
    UP_TO_EIGHT,
    Filter,
    bits_of,
    combined,
    conditions_met,
    filters_of,
)
from .wild import KickerIndex

M = TypeVar("M")

LEAD = -1  # in place of the group to answer
_SLICE = 0xFFFF  # four ranks
_MOST_MATCHES = 4096  # this is enough, because common moves enter the cache first

# For each value of one byte of a set of groups: the filters of those groups.
_ByByte: TypeAlias = dict[int, list[Filter[M]]]


@final
class MoveTable(Generic[M]):
    """The moves of a *deck*, in *groups*: each a number, a body, a size and a family.

    ``load(number)`` gives the numbers of the groups that may answer one, and its moves,
    each with its counts and traits. *pass_move* ends the moves of a follower.
    """

    def __init__(
        self,
        deck: int,
        groups: tuple[tuple[int, int, int, int], ...],
        load: Callable[[int], tuple[tuple[int, ...], tuple[tuple[M, int, int], ...]]],
        pass_move: M,
        /,
    ) -> None:
        self._groups, self._load, self._pass = groups, load, pass_move
        self._deck, self._group_count = deck, len(groups)
        self._places = {group[0]: place for place, group in enumerate(groups)}
        self._conditions = conditions_met(deck)  # all that a move can need
        self._allowed_by = functools.cache(self._groups_allowed_by)
        self._of_size = functools.cache(self._groups_of_size)
        self._filters = functools.cache(self._filters_of_group)
        # For each slice, by its counts: the groups that it allows and, in the bits
        # above them, the conditions that it meets. It counts as meeting all the
        # conditions of other ranks, so ANDing the four gives both for the whole hand.
        self._slices: list[dict[int, int]] = [{}, {}, {}, {}]
        self._by_byte: list[_ByByte[M]] = [{} for _ in range(len(groups) // 8 + 1)]
        # By the play to beat: the groups that answer it, and the bytes that have some.
        self._answers: dict[int, tuple[int, list[tuple[int, _ByByte[M]]]]] = {}
        self._matches: dict[int, tuple[M, ...]] = {}
        self._kicker_index = functools.cache(self._index_of_group)  # for wild cards

    def match(self, cards: int, /) -> tuple[M, ...]:
        """Return the moves that are made of exactly these cards."""
        found = self._matches.get(cards)
        if found is None:
            # They are the moves that the cards hold, and that have as many cards.
            met = conditions_met(cards)
            groups = self._of_size(met.bit_count()) & self._learn_slices(cards)
            found = tuple(
                move
                for _, _, select in self._filters_in(groups)
                for move in select(self._conditions & ~met)
            )
            if found and len(self._matches) < _MOST_MATCHES:
                self._matches[cards] = found
        return found

    def scan(self, hand: int, last: int, forbidden: int, /) -> tuple[M, ...]:
        """Return the moves in *hand* that answer group *last*, or all for -1."""
        a, b, c, d = self._slices
        try:
            held = a[hand & _SLICE] & b[hand >> 16 & _SLICE]
            held &= c[hand >> 32 & _SLICE] & d[hand >> 48]
            answers, places = self._answers[last]
        except KeyError:
            held = self._learn_slices(hand)
            answers, places = self._answers.get(last) or self._learn_answers(last)
        found: list[M] = []
        if groups := held & answers:
            met = held >> self._group_count
            failed = met ^ (self._conditions | forbidden << FIRST_TRAIT)
            group_bytes = groups.to_bytes(len(self._by_byte), "little")
            for place, by_byte in places:
                if byte := group_bytes[place]:
                    filters = by_byte.get(byte) or self._learn_byte(place, byte)
                    for relevant, remembered, select in filters:
                        moves = remembered.get(relevant & failed)
                        found += select(failed) if moves is None else moves
        if last != LEAD:
            found.append(self._pass)
        return tuple(found)

    def _learn_slices(self, hand: int) -> int:
        """Make sure that a hand's slices are known, and return the AND of them."""
        held = -1  # every bit
        for number, known in enumerate(self._slices):
            counts = hand >> 16 * number & _SLICE
            if counts not in known:
                groups = -1
                for i in range(4):
                    groups &= self._allowed_by(4 * number + i, counts >> 4 * i & 15)
                failed = (_SLICE * UP_TO_EIGHT ^ conditions_met(counts)) << 16 * number
                met = self._conditions & ~failed
                known[counts] = met << self._group_count | groups
            held &= known[counts]
        return held

    def _learn_answers(self, last: int) -> tuple[int, list[tuple[int, _ByByte[M]]]]:
        numbers = self._places if last == LEAD else self._load(last)[0]
        answers = sum(1 << self._places[number] for number in numbers)
        places = [(i, b) for i, b in enumerate(self._by_byte) if answers >> 8 * i & 255]
        return self._answers.setdefault(last, (answers, places))

    def _learn_byte(self, place: int, byte: int) -> list[Filter[M]]:
        filters = combined(self._filters_in(byte << 8 * place))
        return self._by_byte[place].setdefault(byte, filters)

    def _filters_in(self, groups: int) -> list[Filter[M]]:
        return [each for place in bits_of(groups) for each in self._filters(place)]

    def _index_of_group(self, place: int) -> KickerIndex[M]:
        number, body, cards, _ = self._groups[place]
        return KickerIndex(body, cards, self._load(number)[1])

    def _filters_of_group(self, place: int) -> list[Filter[M]]:
        number, body, _, _ = self._groups[place]
        return filters_of(body, self._load(number)[1])

    def _groups_allowed_by(self, rank: int, count: int) -> int:
        """Return the groups whose body has no more than *count* of *rank*."""
        bodies = [body for _, body, _, _ in self._groups]
        return set_where(body >> 4 * rank & 15 <= count for body in bodies)

    def _groups_of_size(self, cards: int) -> int:
        return set_where(size == cards for _, _, size, _ in self._groups)


def set_where(tests: Iterable[bool]) -> int:
    """Return the set of the groups that pass a test, given its result for each."""
    return sum(1 << place for place, passed in enumerate(tests) if passed)
