import itertools
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from doudizhu import PASS, DoudizhuError, Move, Position, Rules
from doudizhu.search import Solution, _solving, solve_many

from ..support import refused
from .test_search import ENDLESS

WON, LOST = Position(["3KK", "A"]), Position(["34", "A"])
VARIED = [
    Position(["34", "55A"], handicap=2),
    Position(["34", "66", "55", "7"], rules=Rules.FOUR_PLAYER),
    Position(["37", "4", "5"], wild="7"),
]


class OnlyMap:
    def map(self, function, items):
        return map(function, items)


@pytest.mark.parametrize(
    "pool",
    [ThreadPoolExecutor, pytest.param(ProcessPoolExecutor, marks=pytest.mark.slow)],
)
def test_answers_come_in_order_from_any_executor(pool):
    positions = [WON, ENDLESS, LOST, *VARIED]
    with pool(2) as executor:
        for each in (None, executor, OnlyMap()):
            first, late, *rest = solve_many(positions, timeout=0.2, executor=each)
            assert first == Solution(True, Move("KK"), (Move("KK"), PASS, Move("3")))
            assert late is None
            assert [solution.wins for solution in rest] == [False, False, False, True]


def test_an_empty_input_and_a_zero_timeout():
    assert list(solve_many([])) == []
    assert list(solve_many([WON, LOST], timeout=0)) == [None, None]


def test_an_endless_iterator_is_read_lazily_or_refused(monkeypatch):
    assert next(solve_many(itertools.repeat(WON))).wins
    monkeypatch.setattr(_solving, "_MOST_SENT", 10)
    with refused(DoudizhuError, "bad_value", "may never end"):
        solve_many(itertools.repeat(WON), executor=OnlyMap())


def test_closing_the_results_early_stops_a_pools_threads():
    pool = ThreadPoolExecutor(2)
    solutions = solve_many([WON, *[ENDLESS] * 5], timeout=60, executor=pool)
    assert next(solutions).wins
    solutions.close()
    closer = threading.Thread(target=pool.shutdown)
    closer.start()
    closer.join(30)
    assert not closer.is_alive()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (
            {"positions": WON},
            "positions must be an iterable of Positions, not Position",
        ),
        ({"positions": "3 4"}, "positions must be an iterable of Positions, not str"),
        ({"positions": [ENDLESS, ["3", "4"]]}, "each of positions must be a Position"),
        ({"positions": [], "executor": 2}, "executor must be an Executor"),
        ({"positions": [], "timeout": "1"}, "timeout must be a number"),
    ],
)
def test_bad_arguments_are_refused_before_any_search(arguments, words):
    with pytest.raises(TypeError, match=words):
        solve_many(**arguments)
