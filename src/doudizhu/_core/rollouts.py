"""Playing deals out with the policy in every seat."""

from typing import Any

from .bot import Bot, Option, Turn, goes_out, option_of
from .options import list_options
from .rate import rate
from .search import State, after_cards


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
        state, live = after_cards(state, *option), live - option[0]
        options = [*map(option_of, list_options(bot, state))]
        ratings = rate(bot, state, live, options) if len(options) > 1 else [0]
        option = options[ratings.index(max(ratings))]
        bombs += bot.is_bomb(option)
    return 1 if is_landlord == (not state[1]) else -1, bombs
