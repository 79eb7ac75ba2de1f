"""The actions whose ids follow those of the moves. The manual lists them."""

import functools

from .._game import auction
from .._game.actions import Action, Bid, Double, Grab, Show
from .._moves.bidding import Bidding
from .._rules.rules import Rules, uses_later_option


@functools.lru_cache(maxsize=8)
def other_actions(rules: Rules) -> list[list[Action]]:
    """Return them for each seat."""
    return [_of_seat(seat, rules) for seat in range(rules.players)]


def _of_seat(seat: int, rules: Rules) -> list[Action]:
    actions: list[Action] = [Bid(seat, value) for value in range(auction.TOP_BID + 1)]
    actions += [kind(seat, yes) for kind in (Show, Double) for yes in (False, True)]
    if uses_later_option(rules):
        actions += [Grab(seat, False), Grab(seat, True)]
        actions += [Double(seat, True, times) for times in rules.stakes.doubles[1:]]
    return actions


def uncontested(rules: Rules) -> list[Action]:
    """Return the auction that makes seat 0, bidding first, the landlord for 1."""
    if rules.bidding is Bidding.GRAB:
        return [Grab(seat, seat == 0) for seat in range(rules.players)]
    return [Bid(seat, 1 if seat == 0 else 0) for seat in range(rules.players)]
