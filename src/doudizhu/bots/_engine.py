"""Handing a turn to the core's policy, which ``src/c/bots`` describes."""

import functools
from collections.abc import Iterable
from importlib import resources
from typing import TypeAlias

from .._backend import core, never_stop
from .._moves.move import Move
from .._play.sampling import Sampler
from .._play.wild import table_of
from ..search._engine import core_state
from ._costs import shapes_under

Deal: TypeAlias = tuple[int, ...]  # each hand's counts

RATING_UNIT = 4096  # a move that is rated this much lower is e times less likely
GOING_OUT = 2**31 - 2  # the least rating of a move that ends the game


@functools.cache
def tuned_weights() -> bytes:
    """Return the weights, which ``tools/tune_play.py`` makes: a signed byte each."""
    return resources.files(__package__).joinpath("weights.bin").read_bytes()


class Policy:
    """The policy at one turn. *seed* picks the first guess at the hidden cards."""

    def __init__(self, sampler: Sampler, seed: int) -> None:
        position = sampler.draw(seed)
        rules, self._known = position.rules, sampler.known
        table = table_of(rules, position.wild)
        policy = rules._forbidden, never_stop, shapes_under(rules), tuned_weights()
        self._turn = table, core_state(position), sampler.live, *policy
        self.work = 0  # the total for all deals and rollouts so far

    def options(self) -> tuple[Move, ...]:
        """Return a play of each kind, length and rank, and the pass if it is legal."""
        return core.bot_options(self._turn)

    def ratings(self, moves: Iterable[Move]) -> list[int]:
        return core.bot_ratings(self._turn, _pairs(moves))

    def deals(
        self,
        history: Iterable[Move],
        penalty: tuple[int, int, int],
        seed: int,
        count: int,
        steps: int,
    ) -> tuple[Deal, ...]:
        """Return deals that fit the *history*. Each call goes on from the last deal."""
        past = self._known, _pairs(history), penalty
        deals, work = core.bot_deals(self._turn, *past, seed, count, steps)
        self.work += work
        table, state, *rest = self._turn
        self._turn = table, (deals[-1], *state[1:]), *rest  # type: ignore[assignment]
        return deals

    def rollouts(
        self, moves: Iterable[Move], deals: tuple[Deal, ...]
    ) -> list[tuple[int, int]]:
        """Return each move's wins minus losses, and likewise the bombs in them."""
        totals, work = core.bot_rollouts(self._turn, _pairs(moves), deals)
        self.work += work
        return totals


def _pairs(moves: Iterable[Move]) -> tuple[tuple[int, int], ...]:
    return tuple([(move._counts, move._group) for move in moves])
