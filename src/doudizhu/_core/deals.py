"""Sampling the hidden cards, so that they agree with how the others have played.

A past turn gets a *penalty* if the policy, given the sampled hand, would have played
something else. Deals are drawn with a weight of about ``2 ** (-penalty / _BIT)``, by
the Metropolis method: swap some cards between two piles, and perhaps swap them back.
Most swaps are bad, so a swap is rejected as soon as it is unlikely to be accepted.
"""

from operator import add
from typing import Any

from .._packed.packing import size
from .bot import Bot, Option, Turn, option_of
from .move_table import LEAD
from .options import list_options
from .rate import rate
from .search import State, after
from .shuffle import below, one_by_one, split_mix

_BIT, _RATING_UNIT = 16, 4096
_MOST_GAIN = 10 * _BIT  # how much the turns not yet judged may reduce the penalty


def bot_deals(
    turn: Turn[Any],
    known: tuple[int, ...],
    history: tuple[Option, ...],
    limits: tuple[int, int, int],
    seed: int,
    count: int,
    steps: int,
    /,
) -> tuple[tuple[tuple[int, ...], ...], int]:
    """Return *count* deals, and the work that it took.

    The first deal is *steps* random steps from the state's hands, and each later one is
    as far from the one before. Each hand keeps its *known* cards. *history* is every
    turn so far. *limits* are the least penalty, its rise per unit of rating, and the
    greatest penalty.
    """
    walk, deals = _Walk(Bot(turn), known, history, limits, seed), []
    for _ in range(count):
        walk.bot.check()
        for step in range(steps if len(walk.piles) > 1 else 0):
            walk.take_step(1 << step % 4)
        deals.append(walk.hands())
    return tuple(deals), walk.bot.work


class _Walk:
    def __init__(
        self,
        bot: Bot[Any],
        known: tuple[int, ...],
        history: tuple[Option, ...],
        limits: tuple[int, int, int],
        seed: int,
    ) -> None:
        self.bot, self._known, self._limits = bot, known, limits
        hands, *_, handicap = bot.state
        self._numbers = split_mix(seed)
        # The piles: part of each hand, and then the cards that were not dealt.
        self._hidden = [hand - part for hand, part in zip(hands, known, strict=True)]
        self._hidden.append(bot.live - sum(hands))
        # Past turns, whose hands are only the cards that have been played since.
        self._turns: list[tuple[State, Option]] = []
        cards = [counts for counts, _ in history]
        played = [sum(cards[i :: len(hands)]) for i in range(len(hands))]
        state: State = tuple(played), 0, LEAD, 0, handicap
        for option in history:
            self._turns.append((state, option))
            state = after(state, *option)
        self.piles = [pile for pile, cards in enumerate(self._hidden) if cards]
        self._penalties = {i: self._penalty(i) for i in self._turns_of(self.piles)}

    def hands(self) -> tuple[int, ...]:
        return tuple(map(add, self._known, self._hidden))

    def take_step(self, swaps: int) -> None:
        numbers, hidden, piles = self._numbers, self._hidden, self.piles
        first = below(numbers, len(piles))
        second = (first + 1 + below(numbers, len(piles) - 1)) % len(piles)
        a, b, before = piles[first], piles[second], hidden.copy()
        for _ in range(swaps):
            change = self._draw(hidden[a]) - self._draw(hidden[b])
            hidden[a] -= change
            hidden[b] += change
        # Each further _BIT of allowance is half as likely.
        coins, allowance = divmod(next(numbers), _BIT)
        coins |= 1 << 28
        allowance += _BIT * ((coins & -coins).bit_length() - 1)
        if hidden != before and not self._judge(self._turns_of([a, b]), allowance):
            self._hidden = before

    def _draw(self, cards: int) -> int:
        return one_by_one(cards)[below(self._numbers, size(cards))]

    def _turns_of(self, piles: list[int]) -> list[int]:
        return [i for i, (state, _) in enumerate(self._turns) if state[1] in piles]

    def _judge(self, turns: list[int], allowance: int) -> bool:
        """Judge some turns again, latest first, and say whether to accept the swap.

        It is accepted if their total penalty grows by no more than *allowance*.
        """
        old, new = self._penalties, {}
        unjudged = sum(old[i] for i in turns)
        for i in reversed(turns):
            new[i] = self._penalty(i)
            allowance -= new[i] - old[i]
            unjudged -= old[i]
            if allowance + min(unjudged, _MOST_GAIN) < 0:
                return False
        old.update(new)
        return True

    def _penalty(self, turn: int) -> int:
        past, taken = self._turns[turn]
        state = (tuple(map(add, past[0], self.hands())), *past[1:])
        live = self.bot.live + sum(past[0])
        options = [*map(option_of, list_options(self.bot, state))]
        if len(options) == 1:
            return 0
        *ratings, rating = rate(self.bot, state, live, [*options, taken])
        if options[ratings.index(best := max(ratings))][0] == taken[0]:
            return 0
        least, slope, most = self._limits
        return min(least + max(best - rating, 0) * slope // _RATING_UNIT, most)
