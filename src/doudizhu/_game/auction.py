"""The bidding (叫分).

From the first bidder on, each seat speaks once: it passes, or tops every earlier bid.
The top bid ends the auction at once. The highest bidder is the landlord, and if all
pass, the deal is void.
"""

from .._base.details import refusal
from .._cards.hand import Hand
from .._moves.rules import Rules
from .._play.role import NEXT_SEAT, SEATS
from . import declaring
from .actions import Bid
from .phase import Phase
from .public import PublicState, Terms

TOP_BID = 3


def opening(rules: Rules, first_bidder: int) -> PublicState:
    return PublicState(Terms(rules, first_bidder), Phase.BIDDING, first_bidder)


def every_bid(seat: int) -> list[Bid]:
    """Return all that a seat might ever say in an auction."""
    return [Bid(seat, value) for value in range(TOP_BID + 1)]


def uncontested() -> list[Bid]:
    """Return the auction that makes seat 0, bidding first, the landlord for 1."""
    return [Bid(seat, 1 if seat == 0 else 0) for seat in SEATS]


def legal_bids(state: PublicState) -> tuple[int, ...]:
    if state.phase is not Phase.BIDDING:
        return ()
    return (0, *range(state.terms.base + 1, TOP_BID + 1))


def check_bid(state: PublicState, bid: Bid) -> None:
    legal, base = legal_bids(state), state.terms.base
    if bid.value in legal:
        return
    message = f"the bid must be one of {', '.join(map(str, legal))}, where 0 is a pass"
    if 0 < bid.value <= base:
        raise refusal("bid_too_low", message, base=base)
    raise refusal("no_such_bid", message, base=base, most=TOP_BID)


def after_bid(state: PublicState, bid: Bid, kitty: Hand | None) -> PublicState:
    """Take the bid of the seat to act. The kitty is looked at only if it is won."""
    check_bid(state, bid)
    terms = state.terms
    base, turn = bid.value or terms.base, NEXT_SEAT[bid.seat]
    state = state.after(bid, terms=terms._replace(base=base), turn=turn)
    if base < TOP_BID and turn != terms.first_bidder:
        return state
    if not base:
        return state.replace(phase=Phase.VOID, turn=None)
    bidders = [a.seat for a in state.history if isinstance(a, Bid) and a.value]
    if kitty is None:  # only a view that came as JSON can be without it
        raise refusal("field_disagrees", "the kitty is missing", argument="kitty")
    return _with_landlord(state, bidders[-1], kitty)


def skipped(state: PublicState, landlord: int, base: int, kitty: Hand) -> PublicState:
    """Return the state after an auction that was held somewhere else."""
    terms = state.terms._replace(base=base, appointed=True)
    return _with_landlord(state.replace(terms=terms), landlord, kitty)


def _with_landlord(state: PublicState, seat: int, kitty: Hand) -> PublicState:
    """Show the kitty, and give it and the turn to the landlord."""
    return state.replace(
        terms=state.terms._replace(landlord=seat, kitty=kitty),
        phase=declaring.phase_after_auction(state.terms.rules),
        turn=seat,
    )
