"""Picking out, from neighbouring moves, those that a hand can play.

C simply tests each move. That takes Python too long, so here a *run* of moves is
sifted all at once. What a move needs besides its body, and what a hand has
*blocked*, are both sets of bits: cards in unary, and traits above them.
"""

import functools
import itertools
import operator
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias, TypeVar

M = TypeVar("M")

TRAITS = 60
CARD_BITS = (1 << TRAITS) - 1
_SHORT = 7

# All that the moves need; the moves left by parts of that which were blocked before;
# and a function that finds the moves left by any other part.
Run: TypeAlias = tuple[int, dict[int, tuple[M, ...]], Callable[[int], Iterable[M]]]


def unary(counts: int) -> int:
    """Turn each count n into n set bits, so that one AND compares two hands."""
    ones = CARD_BITS // 15
    guarded = counts | 8 * ones
    return sum((guarded - n * ones & 8 * ones) >> 4 - n for n in (1, 2, 3, 4))


def _last_cards(counts: int) -> int:
    """Keep each rank's top bit: a hand that has that one has the others."""
    bits = unary(counts)
    return bits & ~(bits >> 1 & CARD_BITS // 15 * 7)


def runs_of(body: int, entries: Sequence[tuple[M, int, int]]) -> list[Run[M]]:
    moves, open_bits = [move for move, _, _ in entries], ~unary(body)
    needs = [
        _last_cards(cards) & open_bits | traits << TRAITS
        for _, cards, traits in entries
    ]
    if len(moves) > 2 * _SHORT:
        return [_long_run(needs, moves)]
    parts = [slice(i, i + _SHORT) for i in range(0, len(moves), _SHORT)]
    return [_short_run(needs[part], moves[part]) for part in parts]


def merged(runs: list[Run[M]]) -> list[Run[M]]:
    """Make one run of several, if each is one move that needs no more cards."""
    needs = [doubts for doubts, _, _ in runs]
    if not all(need and not need & CARD_BITS for need in needs):
        return runs
    return [_short_run(needs, [move for _, _, sift in runs for move in sift(0)])]


def _short_run(needs: list[int], moves: list[M]) -> Run[M]:
    """Remember every answer: so few moves need so few bits that there are not many."""
    doubts = functools.reduce(operator.or_, needs)
    known: dict[int, tuple[M, ...]] = {}

    def sift(blocked: int) -> tuple[M, ...]:
        left = itertools.compress(moves, [not need & blocked for need in needs])
        return known.setdefault(doubts & blocked, tuple(left))

    return doubts, known, sift


def _long_run(needs: list[int], moves: list[M]) -> Run[M]:
    """Keep, for each value of each hexadecimal digit, a set of the moves it spares."""
    width = max(needs).bit_length() // 4 + 1
    columns = zip(*[f"{need:0{width}x}" for need in needs], strict=True)
    spared = [_spared("".join(column)) for column in columns]
    relevant, form = (1 << 4 * width) - 1, f"0{width}x"

    def sift(blocked: int) -> Iterable[M]:
        sets = map(operator.getitem, spared, format(blocked & relevant, form))
        left = bin(functools.reduce(operator.and_, sets)).encode()
        return itertools.compress(moves, left[3:].replace(b"0", b"\0"))

    return 0, {}, sift


def _spared(needed: str) -> dict[str, int]:
    """Each set has a bit for each move, after a 1 that keeps its leading zeros."""
    digits = "0123456789abcdef"
    sets: dict[str, int] = {}
    shared: dict[int, int] = {}
    for blocked, digit in enumerate(digits):
        verdicts = "".join("0" if need & blocked else "1" for need in range(16))
        moves = int("1" + needed.translate(str.maketrans(digits, verdicts)), 2)
        sets[digit] = shared.setdefault(moves, moves)
    return sets
