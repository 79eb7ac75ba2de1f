"""How an auction of either kind ends."""

from .._base.details import make_error
from . import declaring
from .multipliers import kitty_factors
from .phase import Phase
from .state import FaceDown, PublicState


def after_auction(
    state: PublicState, winner: int | None, face_down: FaceDown
) -> PublicState:
    """End an auction. If all passed, whoever showed first is the landlord for 1."""
    setup, (kitty, wild) = state.setup, face_down
    if winner is None and not setup.open_hands:
        return state.replace(phase=Phase.VOID, turn=None)
    if kitty is None:  # only a view that came as JSON can be without it
        raise make_error("field_disagrees", "the kitty is missing", argument="kitty")
    landlord = setup.open_hands[0] if winner is None else winner
    setup = setup._replace(
        base=setup.base or 1,
        landlord=landlord,
        kitty=kitty,
        wild=wild,
        shown=landlord in setup.open_hands,
    )
    phase, turn = declaring.first_question(setup)
    ledger = state.ledger + kitty_factors(kitty, setup.rules)
    return state.replace(setup=setup, phase=phase, turn=turn, ledger=ledger)
