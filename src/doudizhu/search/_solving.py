"""Who wins with best play, and how."""

import functools
from collections.abc import Generator, Iterable, Sized
from concurrent.futures import Executor

import attrs

from .._backend import MOST_THREADS, Check
from .._base.arguments import instance, integer, listed, wrong_type
from .._base.frozen import PickledByName
from .._base.pools import check_executor, results_of
from .._moves.move import Move
from .._play.position import Position
from .._rules.role import same_side
from ._engine import Finder, as_timeout, time_limit, winning_move_finder

_MOST_SENT = 1_000_000  # positions for an executor, as an iterator may be endless


@attrs.frozen(getstate_setstate=False)
class Solution(PickledByName):
    """What :func:`solve` found."""

    wins: bool
    """Whether the side to move wins against best play."""
    move: Move | None
    """A winning move, or ``None``. It may be :data:`~doudizhu.PASS`, which is falsy."""
    line: tuple[Move, ...]
    """Legal moves that end with the winning side going out. It is one way for the
    game to go, and need not be the quickest win or the longest defence."""


def solve(
    position: Position, *, timeout: float | None = None, threads: int = 1
) -> Solution:
    """Find out exactly whether the side to move wins. The peasants cooperate.

    If several moves win, the back ends may give different ones, and so may two runs
    on several *threads*. Threads help only with :ref:`large classic positions
    <solving-deals>`. A game that has ended gives its result, with no move and an empty
    line.

    >>> search.solve(Position(["3 KK", "A"]))
    Solution(wins=True, move=Move('KK'), line=(Move('KK'), PASS, Move('3')))

    :raises TimeoutError: if the result and its line take more than *timeout* seconds.
    """
    return _solution(position, _finder(position, timeout, threads))


def solve_many(
    positions: Iterable[Position],
    *,
    timeout: float | None = None,
    executor: Executor | None = None,
) -> Generator[Solution | None, None, None]:
    """Yield each position's solution, in order, or ``None`` where time ran out.

    Each position has *timeout* seconds, from when its own search begins. An *executor*
    shares out the work. A pool of threads or processes stops on Ctrl-C, or when the
    generator is closed.

    >>> puzzles = [Position(["3 KK", "A"]), Position(["3 4", "A"])]
    >>> [solution.wins for solution in search.solve_many(puzzles)]
    [True, False]
    """
    timeout = as_timeout(timeout)
    check_executor(executor)
    if isinstance(positions, str) or not isinstance(positions, Iterable):
        raise wrong_type("positions", "an iterable of Positions", positions)
    checked: Iterable[Position] = (
        instance("each of positions", each, Position) for each in positions
    )
    if isinstance(positions, Sized):
        checked = list(checked)
    elif executor is not None:
        checked = listed("positions", checked, _MOST_SENT)
    return results_of(functools.partial(_solution_in_time, timeout), checked, executor)


def winning_moves(
    position: Position, *, timeout: float | None = None, threads: int = 1
) -> tuple[Move, ...]:
    """Return every winning move, in the order of :func:`~doudizhu.legal_moves`.

    >>> search.winning_moves(Position(["346T222", "679TTK"], turn=Role.DOWN))
    (Move('TT'),)

    :raises TimeoutError: if it takes more than *timeout* seconds.
    """
    wins = functools.partial(is_winning, _finder(position, timeout, threads), position)
    return tuple(filter(wins, position.legal_moves()))


def is_winning(winning_move: Finder, position: Position, move: Move) -> bool:
    after = position.play(move)
    if after.winner is not None:
        return True
    next_wins = winning_move(after) is not None
    return next_wins == same_side(position.turn, after.turn)


def _finder(position: Position, timeout: float | None, threads: int) -> Finder:
    instance("position", position, Position)
    threads = integer("threads", threads, 1, MOST_THREADS)
    return winning_move_finder(position, time_limit(timeout), threads)


def _solution(position: Position, winning_move: Finder) -> Solution:
    end, line = position, []
    while moves := end.legal_moves():
        move = moves[0] if len(moves) == 1 else winning_move(end)
        line.append(moves[0] if move is None else move)
        end = end.play(line[-1])
    assert end.winner is not None
    wins = same_side(position.turn, end.winner)
    return Solution(wins, line[0] if wins and line else None, tuple(line))


def _solution_in_time(
    timeout: float | None, check_stop: Check, position: Position
) -> Solution | None:
    def check() -> None:
        check_stop()
        check_time()

    try:
        check_time = time_limit(timeout)
        return _solution(position, winning_move_finder(position, check))
    except TimeoutError:
        return None
