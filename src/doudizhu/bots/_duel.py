"""Two bots playing the same deals from both sides."""

import contextlib
import functools
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor

import attrs

from .._backend import Check
from .._base.arguments import instance, integer, wrong_type
from .._base.pools import check_executor, results_of
from .._game.game import Game
from .._game.state import PLAYING
from .._rules.rules import Rules
from ._play import as_bot, play_out
from ._players import Bot, Random, Search
from ._results import STAKE, DuelResult, Outcomes, result_of

MOST_DEALS = 10**9  # so that no two seeds share a deal
_TASKS = 200  # about how many tasks the deals are divided into, for the executor


def duel(
    a: Bot,
    b: Bot,
    deals: int,
    *,
    seed: int = 0,
    rules: Rules = Rules.DOUZERO,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> DuelResult:
    """Play each of the *deals* twice: with *a* as the landlord, and then with *b*.

    The other bot is every peasant. Nobody bids, shows or doubles. Deal *n*, from 0, is
    ``Game.deal(seed * 10**9 + n, landlord=0, rules=rules)``.

    An *executor* shares out the work. It does not change the result, if each bot
    always answers a view in the same way. To make that so, a :class:`Random` or
    :class:`Search` without a seed is given *seed*. For a process pool, the bots must be
    picklable. After Ctrl-C or an error, a pool of threads or processes stops.

    *progress* is called now and then, in this thread, with the deals done and *deals*.

    >>> bots.duel(bots.Basic(), bots.Basic(), 5).wp
    0.5

    :raises BotError: if a bot raises an exception or exits, or takes an illegal action.
    """
    deals, seed = integer("deals", deals, 1, MOST_DEALS), integer("seed", seed)
    pair = _seeded(as_bot("a", a), seed), _seeded(as_bot("b", b), seed)
    work = functools.partial(_play_deals, *pair, instance("rules", rules, Rules))
    check_executor(executor)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function or None", progress)
    seeds = range(seed * MOST_DEALS, seed * MOST_DEALS + deals)
    size = deals // _TASKS + 1
    tasks = [seeds[first : first + size] for first in range(0, deals, size)]
    outcomes: Outcomes = Counter()
    with contextlib.closing(results_of(work, tasks, executor)) as results:
        for result in results:
            outcomes += result
            if progress is not None:
                progress(outcomes.total(), deals)
    return result_of(outcomes)


def _seeded(bot: Bot, seed: int) -> Bot:
    if (type(bot) is Random or type(bot) is Search) and bot.seed is None:
        return attrs.evolve(bot, seed=seed)
    return bot


def _play_deals(
    a: Bot, b: Bot, rules: Rules, check_stop: Check, seeds: range
) -> Outcomes:
    outcomes: Outcomes = Counter()
    for seed in seeds:
        first, second = both_sides(a, b, rules, check_stop, seed)
        outcomes[_landlords_points(first), -_landlords_points(second)] += 1
    return outcomes


def both_sides(
    a: Bot, b: Bot, rules: Rules, check_stop: Check, seed: int
) -> list[Game]:
    """Play a deal with *a* as the landlord, and then with *b*."""
    game = Game.deal(seed, landlord=0, rules=rules)
    while game.phase is not PLAYING:
        game = game.apply(game.legal_actions()[0])  # the first answer is always no
    return [
        play_out(game, [landlord, *[peasant] * (rules.players - 1)], seed, check_stop)
        for landlord, peasant in [(a, b), (b, a)]
    ]


def _landlords_points(game: Game) -> int:
    return (STAKE if game.winner == 0 else -STAKE) << game.bombs
