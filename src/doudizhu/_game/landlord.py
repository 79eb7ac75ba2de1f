"""How an auction of either kind ends."""

from .._base.details import refusal
from . import declaring
from .multipliers import kitty_factors
from .phase import Phase
from .state import Covered, PublicState


def after_auction(
    state: PublicState, winner: int | None, covered: Covered
) -> PublicState:
    """End an auction. If all passed, whoever showed first is the landlord for 1."""
    terms, (kitty, wild) = state.terms, covered
    if winner is None and not terms.open_hands:
        return state.replace(phase=Phase.VOID, turn=None)
    if kitty is None:  # only a view that came as JSON can be without it
        raise refusal("field_disagrees", "the kitty is missing", argument="kitty")
    landlord = terms.open_hands[0] if winner is None else winner
    terms = terms._replace(
        base=terms.base or 1,
        landlord=landlord,
        kitty=kitty,
        wild=wild,
        shown=landlord in terms.open_hands,
    )
    phase, turn = declaring.first_question(terms)
    ledger = state.ledger + kitty_factors(kitty, terms.rules)
    return state.replace(terms=terms, phase=phase, turn=turn, ledger=ledger)
