"""The actions whose ids follow those of the moves. The manual lists them."""

import functools

from .._game.actions import TOP_BID, Action, Bid, Double, Grab, Show
from .._rules.rules import Bidding, Rules
from ._observation import is_extended


@functools.lru_cache(maxsize=8)
def other_actions(rules: Rules) -> list[list[Action]]:
    """Return the bids and declarations of each seat, in the order of their ids."""
    return [_of_seat(seat, rules) for seat in range(rules.players)]


def _of_seat(seat: int, rules: Rules) -> list[Action]:
    actions: list[Action] = [Bid(seat, value) for value in range(TOP_BID + 1)]
    actions += [kind(seat, yes) for kind in (Show, Double) for yes in (False, True)]
    if is_extended(rules):
        actions += [Grab(seat, False), Grab(seat, True)]
        actions += [Double(seat, True, times) for times in rules.stakes.doubles[1:]]
    return actions


def uncontested(rules: Rules) -> list[Action]:
    """Return the bidding that makes seat 0, bidding first, the landlord for 1."""
    if rules.bidding is Bidding.GRAB:
        return [Grab(seat, seat == 0) for seat in range(rules.players)]
    return [Bid(seat, 1 if seat == 0 else 0) for seat in range(rules.players)]
