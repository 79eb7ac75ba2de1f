"""Splitting a hand into the pieces that cost least."""

import array
import functools
from collections.abc import Iterator
from typing import Any, NamedTuple

from .._packed.packing import lowest_digit, rank_counts, size
from .move_table import MoveTable


class Shape(NamedTuple):
    """A group of a table, with the values from ``bots/_costs.py``."""

    kind: int
    cost: int  # of having its body as a piece
    carries: int  # how many singles or pairs that piece can take along
    is_bomb: int
    body: int
    size: int
    place: int
    rivals: int  # the set of the groups after it in its family


class Plan(NamedTuple):
    cost: int
    runs: tuple[Shape, ...]
    loose: int  # the other cards. All those of one rank are one piece, a set.


class Planner:
    def __init__(self, table: MoveTable[Any], shapes: bytes) -> None:
        self._table, values = table, array.array("h", shapes)
        self.shapes: dict[int, Shape] = {}  # by number
        self.sets: dict[int, Shape] = {}  # by their cards
        self._runs: dict[int, Shape] = {}  # by the set of just that group
        families: dict[int, int] = {}
        for place, (number, body, count, family) in reversed(
            [*enumerate(table._groups)]
        ):
            kind, cost, carries, is_bomb = values[4 * place : 4 * place + 4]
            rivals = families.get(family, 0)
            shape = Shape(kind, cost, carries, is_bomb, body, count, place, rivals)
            self.shapes[number], families[family] = shape, rivals | 1 << place
            if count == size(body) and len(rank_counts(body)) > 1:
                self._runs[1 << place] = shape
            elif count == size(body):
                self.sets[body] = shape
        self._all_runs = sum(self._runs)
        self.plan = functools.lru_cache(maxsize=4096)(self._work_out)

    def pieces(self, plan: Plan) -> list[Shape]:
        return [*plan.runs, *[self.sets[one * n] for one, n in rank_counts(plan.loose)]]

    def cost_of_sets(self, cards: int) -> int:
        return sum(self.sets[one * count].cost for one, count in rank_counts(cards))

    def _runs_in(self, hand: int) -> Iterator[Shape]:
        runs = self._table._learn_slices(hand) & self._all_runs
        while runs:
            yield self._runs[runs & -runs]
            runs &= runs - 1

    def _work_out(self, hand: int) -> Plan:
        """The lowest rank that can start a run starts none, or starts one of them."""
        runs = list(self._runs_in(hand))
        if not runs:
            return Plan(self.cost_of_sets(hand), (), hand)
        first = 15 << 4 * min(lowest_digit(run.body) for run in runs)
        cost, others, loose = self.plan(hand & ~first)
        cards = hand & first
        best = Plan(cost + self.sets[cards].cost, others, loose + cards)
        for run in runs:
            if run.body & first:
                cost, others, loose = self.plan(hand - run.body)
                if cost + run.cost < best.cost:
                    best = Plan(cost + run.cost, (run, *others), loose)
        return best


planner_for = functools.lru_cache(maxsize=8)(Planner)
