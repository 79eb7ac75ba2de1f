"""Splitting a hand into the pieces that cost least. ``bots.h`` has the terms."""

import array
import functools
from collections.abc import Iterator
from typing import Any, NamedTuple

from .move_table import MoveTable
from .packer import lowest_digit, size
from .wild import lots


class Shape(NamedTuple):
    """A group of a table, with what Python says about it."""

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
    loose: int  # the lots


class Planner:
    def __init__(self, table: MoveTable[Any], shapes: bytes) -> None:
        self._table, values = table, array.array("h", shapes)
        self.shapes: dict[int, Shape] = {}  # by number
        self.lots: dict[int, Shape] = {}  # by their cards
        self._runs: dict[int, Shape] = {}  # by the set of just that group
        families: dict[int, int] = {}
        for place, (number, body, count, family) in reversed(
            [*enumerate(table._groups)]
        ):
            kind, cost, carries, is_bomb = values[4 * place : 4 * place + 4]
            rivals = families.get(family, 0)
            shape = Shape(kind, cost, carries, is_bomb, body, count, place, rivals)
            self.shapes[number], families[family] = shape, rivals | 1 << place
            if count == size(body) and len(lots(body)) > 1:
                self._runs[1 << place] = shape
            elif count == size(body):
                self.lots[body] = shape
        self._all_runs = sum(self._runs)
        self.plan = functools.lru_cache(maxsize=4096)(self._work_out)

    def pieces(self, plan: Plan) -> list[Shape]:
        return [*plan.runs, *[self.lots[one * n] for one, n in lots(plan.loose)]]

    def cost_of_lots(self, cards: int) -> int:
        return sum(self.lots[one * count].cost for one, count in lots(cards))

    def _runs_in(self, hand: int) -> Iterator[Shape]:
        runs = self._table._learn_slices(hand) & self._all_runs
        while runs:
            yield self._runs[runs & -runs]
            runs &= runs - 1

    def _work_out(self, hand: int) -> Plan:
        """The lowest rank that can start a run starts none, or starts one of them."""
        runs = list(self._runs_in(hand))
        if not runs:
            return Plan(self.cost_of_lots(hand), (), hand)
        first = 15 << 4 * min(lowest_digit(run.body) for run in runs)
        cost, others, loose = self.plan(hand & ~first)
        lot = hand & first
        best = Plan(cost + self.lots[lot].cost, others, loose + lot)
        for run in runs:
            if run.body & first:
                cost, others, loose = self.plan(hand - run.body)
                if cost + run.cost < best.cost:
                    best = Plan(cost + run.cost, (run, *others), loose)
        return best


planner_for = functools.lru_cache(maxsize=8)(Planner)
