"""Rating options by their features."""

import array
import functools
from collections.abc import Iterable
from typing import Any, TypeAlias

from .bot import Bot, Option, Turn, goes_out
from .features import OPTION_ROWS, Scene
from .search import State

_WIDTH = 64
_GOING_OUT = 2**31 - 2

_Rows: TypeAlias = list[tuple[int, ...]]


def bot_ratings(turn: Turn[Any], moves: tuple[Option, ...], /) -> list[int]:
    """Return how much the policy likes each move. Going out is best, and by a bomb."""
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
    values, end = tuple(array.array("h", weights)), OPTION_ROWS * _WIDTH
    return (
        [values[i : i + _WIDTH] for i in range(0, end, _WIDTH)],
        [values[i : i + 2 * _WIDTH] for i in range(end, len(values), 2 * _WIDTH)],
    )
