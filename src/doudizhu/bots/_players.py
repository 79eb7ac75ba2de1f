"""The three bots. None has any state, so all seats and threads can share one."""

import numbers
from collections.abc import Callable
from typing import TypeAlias

import attrs

from .._base.arguments import between, instance, wrong_type
from .._base.details import make_error
from .._base.frozen import PickledByName
from .._cards.shuffle import mixed_seed, random_number
from .._game.actions import Action, unchecked_play
from .._game.state import PLAYING
from .._game.turn import seat_to_act
from .._game.view import View
from ._bidding import answer_before_play
from ._engine import Policy
from ._lookahead import best_by_rollouts

Bot: TypeAlias = Callable[[View], Action]

MOST_EFFORT = 1000
_SEED = attrs.validators.optional(between(None, None))


def _effort(effort: float) -> float:
    if isinstance(effort, bool) or not isinstance(effort, numbers.Real):
        raise wrong_type("effort", "a number", effort)
    if not 0 <= effort <= MOST_EFFORT:  # also rejects NaN
        message = f"effort must be from 0 to {MOST_EFFORT}"
        facts = {"argument": "effort", "least": 0, "most": MOST_EFFORT}
        raise make_error("out_of_range", message, **facts)
    return float(effort)


@attrs.frozen(getstate_setstate=False)
class Random(PickledByName):
    """Takes any legal action, with equal chances.

    With a *seed*, the same view always gets the same answer.

    >>> view = Game.deal(1, first_bidder=0).view(0)
    >>> bots.Random()(view) in view.legal_actions()
    True
    """

    seed: int | None = attrs.field(default=None, validator=_SEED)

    def __call__(self, view: View) -> Action:
        """Return an action for the seat of *view*, whose turn it must be."""
        actions = on_turn(view).legal_actions()
        return actions[_random_number(self.seed, view) % len(actions)]


@attrs.frozen(getstate_setstate=False)
class Basic(PickledByName):
    """Plays by simple heuristics, in microseconds, and always the same way.

    >>> hands = ["333444555666777BR", "3456TTTJJJQQQKKKK", "7888999TJQAAAA222"]
    >>> game = Game.from_deal(hands, "892", rules=Rules.DOUZERO)
    >>> bots.Basic()(game.view(0))
    Bid(seat=0, value=3)
    """

    def __call__(self, view: View) -> Action:
        """Return an action for the seat of *view*, whose turn it must be."""
        if on_turn(view).phase is not PLAYING:
            return answer_before_play(view)
        policy = Policy(view._get_sampler(), 0)
        moves = policy.options()
        ratings = policy.ratings(moves) if len(moves) > 1 else [0]
        return unchecked_play(view.seat, moves[ratings.index(max(ratings))], None)


@attrs.frozen(getstate_setstate=False)
class Search(PickledByName):
    """Guesses the hidden cards many times, and tries its best moves on each guess.

    It bids and declares as :class:`Basic` does. With a *seed*, the same view always
    gets the same answer from one back end. *effort*, from 0 to 1,000, scales the work
    of a turn, which does not depend on the clock. At 0 it plays as :class:`Basic`.

    >>> view = Game.deal(1, landlord=0, rules=Rules.DOUZERO).view(0)
    >>> bots.Search(7)(view) == bots.Search(7)(view)
    True
    """

    seed: int | None = attrs.field(default=None, validator=_SEED)
    effort: float = attrs.field(default=1.0, converter=_effort, kw_only=True)

    def __call__(self, view: View) -> Action:
        """Return an action for the seat of *view*, whose turn it must be."""
        if on_turn(view).phase is not PLAYING:
            return answer_before_play(view)
        move = best_by_rollouts(view, _random_number(self.seed, view), self.effort)
        return unchecked_play(view.seat, move, None)


def on_turn(view: View) -> View:
    """Return the view, or raise if it is not the turn of the view's seat."""
    if instance("view", view, View).turn != view.seat:
        seat_to_act(view._state, "act", view.phase, view.seat)
    return view


def _random_number(seed: int | None, view: View) -> int:
    """Return a random number. With a seed, the same view gives the same number."""
    if seed is not None:
        cards = view.hand, *view._state.played
        seed = mixed_seed(seed, cards) << 16 | len(view.history)
    return random_number(seed)
