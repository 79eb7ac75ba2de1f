"""Rating options by their features, and playing deals out by those ratings."""

import array
import functools
from collections.abc import Iterable
from typing import Any, TypeAlias

from .bot import Bot, Option, Turn, goes_out, option_of
from .features import OPTION_ROWS, Scene
from .options import list_options
from .search import State, after

_WIDTH = 64
_GOING_OUT = 2**31 - 2

_Rows: TypeAlias = list[tuple[int, ...]]


def bot_ratings(turn: Turn[Any], moves: tuple[Option, ...], /) -> list[int]:
    """Rate each move. The best is a bomb that goes out, then any other that does."""
    bot = Bot(turn)
    return rate(bot, bot.state, bot.live, moves)


def rate(
    bot: Bot[Any], state: State, live: int, options: Iterable[Option]
) -> list[int]:
    option_rows, scene_rows = _rows(bot.weights)
    scene, ratings = Scene(bot, state, live), []
    sums = [*map(sum, zip(*[scene_rows[row] for row in scene.rows()], strict=True))]
    bias, gate = sums[:_WIDTH], sums[_WIDTH:]
    for option in options:
        if goes_out(state, option[0]):
            ratings.append(_GOING_OUT + bot.is_bomb(option))
            continue
        rows = [option_rows[row] for row in scene.option_rows(option)]
        units = map(sum, zip(bias, *rows, strict=True))
        ratings.append(sum([x * g for x, g in zip(units, gate, strict=True) if x > 0]))
    return ratings


@functools.lru_cache(maxsize=2)
def _rows(weights: bytes) -> tuple[_Rows, _Rows]:
    values, end = tuple(array.array("b", weights)), OPTION_ROWS * _WIDTH
    return (
        [values[i : i + _WIDTH] for i in range(0, end, _WIDTH)],
        [values[i : i + 2 * _WIDTH] for i in range(end, len(values), 2 * _WIDTH)],
    )


def bot_rollouts(
    turn: Turn[Any], moves: tuple[Option, ...], deals: tuple[tuple[int, ...], ...], /
) -> tuple[list[tuple[int, int]], int]:
    """Play each deal out after each first move. Return the totals and the work done.

    A move's totals are its side's wins minus losses, and the same weighted by bombs.
    """
    bot, totals = Bot(turn), []
    for move in moves:
        games = [_roll_out(bot, (hands, *bot.state[1:]), move) for hands in deals]
        totals.append((sum(s for s, _ in games), sum(s * bombs for s, bombs in games)))
    return totals, bot.work


def _roll_out(bot: Bot[Any], state: State, option: Option) -> tuple[int, int]:
    bot.check()
    is_landlord, live, bombs = not state[1], bot.live, int(bot.is_bomb(option))
    while not goes_out(state, option[0]):
        state, live = after(state, *option), live - option[0]
        options = [*map(option_of, list_options(bot, state))]
        ratings = rate(bot, state, live, options) if len(options) > 1 else [0]
        option = options[ratings.index(max(ratings))]
        bombs += bot.is_bomb(option)
    return 1 if is_landlord == (not state[1]) else -1, bombs
