"""Picking out, from the moves of a group, those that a hand can play.

The C core simply tests each move. That is too slow in Python, so here a *filter* tests
many moves at once.

It works on *conditions*, which are bits. Each rank has four, for "at least one" to
"at least four" of it. The bits above those are *traits*, which are things that rules
may forbid, such as both jokers as kickers. Then come four more for each rank, from "at
least five" on, which only two decks use. A move *needs* some conditions, and a hand
under some rules *fails* some. The move can be played if no condition is in both. For
the 4s alone:

    333+44 needs "at least two"                  0b0010
    a hand with one 4 meets 0b0001, and so fails 0b1110   in both: no
    a hand with two meets 0b0011, and so fails   0b1100   not in both: yes
"""

import functools
import itertools
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeAlias, TypeVar

from .._packed.packing import ALL_RANKS, ONES, at_least

M = TypeVar("M")

FIRST_TRAIT = 4 * len(ALL_RANKS)
_AT_LEAST_FIVE = FIRST_TRAIT + 32
UP_TO_EIGHT = 1 << _AT_LEAST_FIVE | 1  # multiply a mask by this to cover five to eight
_CARD_CONDITIONS = 15 * ONES * UP_TO_EIGHT

_MOST_TO_REMEMBER = 7  # the most moves in one filter that caches its answers
_DIGITS_TO_BYTES = bytes.maketrans(b"01", b"\0\1")

# A plain tuple, because the scan unpacks a dozen of them for each hand:
#   the conditions that matter to it,
#   the answers that it remembers, by which of those conditions were failed,
#   and a function that works out any other answer from all the failed conditions.
Filter: TypeAlias = tuple[int, dict[int, tuple[M, ...]], Callable[[int], Iterable[M]]]


def bits_of(number: int) -> Iterator[int]:
    """Yield the place of each set bit, from the lowest up: 0b1010 gives 1 and 3."""
    while number:
        yield (number & -number).bit_length() - 1
        number &= number - 1


def conditions_met(counts: int) -> int:
    """Turn each count n into n set bits: 0x132 gives 0b0001_0111_0011."""
    met = 0
    for n in range(1, 9):
        if not (at_least_n := at_least(counts, n)):
            break
        met |= at_least_n << (n - 1 if n <= 4 else _AT_LEAST_FIVE + n - 5)
    return met


def filters_of(body: int, entries: Sequence[tuple[M, int, int]]) -> list[Filter[M]]:
    """Return filters for a group's moves, which come with their counts and traits.

    The filters only see hands that hold the *body*, so they do not test for it.
    """
    moves, given = [move for move, _, _ in entries], conditions_met(body)
    needs = [
        _highest_conditions(counts) & ~given | traits << FIRST_TRAIT
        for _, counts, traits in entries
    ]
    if len(moves) > 2 * _MOST_TO_REMEMBER:
        return [_computing_filter(needs, moves)]
    starts = range(0, len(moves), _MOST_TO_REMEMBER)
    parts = [slice(start, start + _MOST_TO_REMEMBER) for start in starts]
    return [_remembering_filter(needs[part], moves[part]) for part in parts]


def combined(filters: list[Filter[M]]) -> list[Filter[M]]:
    """Merge several filters into one, if each has a single move without kickers.

    Most groups are like that, such as each straight, and one look-up then serves many.
    """
    needs = [relevant for relevant, _, _ in filters]
    # Only a move without kickers needs no cards, and it is alone in its group.
    if not all(need and not need & _CARD_CONDITIONS for need in needs):
        return filters
    moves = [move for _, _, select in filters for move in select(0)]
    return [_remembering_filter(needs, moves)]


def _highest_conditions(counts: int) -> int:
    """Drop conditions that others imply: a hand with at least two has at least one."""
    met = conditions_met(counts)
    below_another = met >> 1 & 0b0111 * ONES * UP_TO_EIGHT
    return met & ~below_another


def _remembering_filter(needs: list[int], moves: list[M]) -> Filter[M]:
    """For a few moves: test each, but only once for each way to fail their needs."""
    relevant = functools.reduce(operator.or_, needs, 0)
    answers: dict[int, tuple[M, ...]] = {}

    def select(failed: int) -> tuple[M, ...]:
        playable = [not need & failed for need in needs]
        answer = tuple(itertools.compress(moves, playable))
        return answers.setdefault(relevant & failed, answer)

    return relevant, answers, select


def _computing_filter(needs: list[int], moves: list[M]) -> Filter[M]:
    """For many moves: remove whole sets of them, four conditions at a time.

    A set of moves is an integer with a binary digit for each, the first on the left.
    """
    needing: dict[int, int] = {}  # for each condition, the set of moves that need it
    for place, need in enumerate(reversed(needs)):
        for condition in bits_of(need):
            needing[condition] = needing.get(condition, 0) | 1 << place
    every_move, digits = (1 << len(moves)) - 1, f"0{len(moves)}b"
    tables = [
        (shift, _removed([needing.get(shift + i, 0) for i in range(4)]))
        for shift in sorted({condition - condition % 4 for condition in needing})
    ]

    def select(failed: int) -> Iterable[M]:
        lost = 0
        for shift, removed in tables:
            lost |= removed[failed >> shift & 15]
        playable = format(every_move ^ lost, digits).encode()
        return itertools.compress(moves, playable.translate(_DIGITS_TO_BYTES))

    return 0, {}, select  # with too many answers to cache, the dict stays empty


def _removed(needing: list[int]) -> list[int]:
    """List, for each of the 16 ways to fail four conditions, the moves to remove."""
    sets = [0]
    for moves in needing:  # all the ways so far, and then each with this one failed
        sets += [others | moves for others in sets] if moves else sets
    return sets
