"""Bidding for points (叫分).

From the first bidder on, each seat speaks once: it passes, or tops every earlier bid.
The top bid ends the auction at once, and the highest bidder is the landlord.
"""

from .._base.details import make_error
from .._moves.bidding import Bidding
from .._play.turns import NEXT_TURN
from .actions import Bid
from .landlord import after_auction
from .phase import Phase
from .state import FaceDown, PublicState

TOP_BID = 3


def is_for_points(state: PublicState) -> bool:
    return state.setup.rules.bidding is Bidding.POINTS


def legal_bids(state: PublicState) -> tuple[int, ...]:
    if state.phase is not Phase.BIDDING or not is_for_points(state):
        return ()
    return (0, *range(state.setup.base + 1, TOP_BID + 1))


def check_bid(state: PublicState, bid: Bid) -> None:
    legal, base = legal_bids(state), state.setup.base
    if bid.value in legal:
        return
    message = f"the bid must be one of {', '.join(map(str, legal))}, where 0 is a pass"
    if 0 < bid.value <= base:
        raise make_error("bid_too_low", message, base=base)
    raise make_error("no_such_bid", message, base=base, most=TOP_BID)


def after_bid(state: PublicState, bid: Bid, face_down: FaceDown) -> PublicState:
    """Take the bid of the seat to act. Only a landlord turns up what is covered."""
    check_bid(state, bid)
    setup = state.setup
    base, turn = bid.value or setup.base, NEXT_TURN[setup.rules.players][bid.seat]
    state = state.after(bid, setup=setup._replace(base=base), turn=turn)
    if base < TOP_BID and turn != setup.first_bidder:
        return state
    bidders = [a.seat for a in state.history if isinstance(a, Bid) and a.value]
    return after_auction(state, bidders[-1] if bidders else None, face_down)
