"""Calling and grabbing (叫地主, 抢地主).

From the first bidder on, each seat says yes or no once. The first yes is the call, and
each later one is a grab. If anyone grabbed, the caller may grab back. Two players go on
taking turns, until one says no or the grabs run out. The last yes is the landlord.
"""

from .._moves.bidding import Bidding
from .._play.turns import NEXT_TURN
from .._rules.rules import Rules
from .actions import Grab
from .landlord import after_auction
from .multipliers import grab_factor
from .state import FaceDown, PublicState

_MOST_GRABS_OF_TWO = 4


def most_grabs(rules: Rules) -> int:
    if rules.bidding is not Bidding.GRAB:
        return 0
    return _MOST_GRABS_OF_TWO if rules.players == 2 else rules.players


def awaits_call(state: PublicState) -> bool:
    return not state.setup.base


def as_said(state: PublicState, seat: int, yes: bool) -> Grab:
    """Return an answer to the question that is being asked."""
    return Grab(seat, yes, is_call=awaits_call(state))


def after_grab(state: PublicState, grab: Grab, face_down: FaceDown) -> PublicState:
    """Take the answer of the seat to act. Only a landlord turns up what is covered."""
    grab, setup, ledger = as_said(state, grab.seat, grab.yes), state.setup, state.ledger
    if grab.yes and grab.is_call:
        setup = setup._replace(base=1)
    elif grab.yes:
        ledger = (*ledger, grab_factor(setup.rules))
        if setup.rules.handicap is not None:
            setup = setup._replace(handicap=setup.handicap + 1)
    state = state.after(grab, setup=setup, ledger=ledger)
    willing = [a.seat for a in state.history if isinstance(a, Grab) and a.yes]
    turn = _next_to_speak(grab.seat, len(state.history), willing, setup.rules)
    if turn is not None:
        return state.replace(turn=turn)
    return after_auction(state, willing[-1] if willing else None, face_down)


def _next_to_speak(
    latest: int, answers: int, willing: list[int], rules: Rules
) -> int | None:
    grabs, players = len(willing) - 1, rules.players
    if answers < players:
        return NEXT_TURN[players][latest]
    if players == 2:
        goes_on = len(willing) == answers and grabs < _MOST_GRABS_OF_TWO
        return NEXT_TURN[players][latest] if goes_on else None
    return willing[0] if answers == players and grabs > 0 else None
