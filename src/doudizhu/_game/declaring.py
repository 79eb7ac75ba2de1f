"""The declarations, if the rules have them.

Each seat says yes or no once, in play order from the landlord: the landlord to showing
their hand (亮牌), and each peasant to doubling (加棒). Then the landlord leads.
"""

from .._base.details import refusal
from .._moves.rules import Rules
from .._play.role import NEXT_SEAT, role_of
from .actions import Double, Show
from .phase import Phase
from .public import PublicState
from .scoring import SHOW_FACTOR, double_factor


def phase_after_auction(rules: Rules) -> Phase:
    return Phase.DECLARING if rules.declarations else Phase.PLAYING


def every_declaration(seat: int) -> list[Show | Double]:
    """Return all that a seat might ever declare."""
    return [kind(seat, yes) for kind in (Show, Double) for yes in (False, True)]


def question(state: PublicState) -> type[Show | Double]:
    """Return what the seat to act is being asked."""
    return Show if state.turn == state.terms.landlord else Double


def duty(state: PublicState) -> tuple[str, str]:
    """Return what the seat to act must do, as an error's detail and in words."""
    if question(state) is Show:
        return "must_answer_show", "say whether to show their hand"
    return "must_answer_double", "say whether to double"


def check_declaration(state: PublicState, action: Show | Double) -> None:
    if isinstance(action, question(state)):
        return
    detail, rule = "only_peasants_double", "only a peasant may double"
    if isinstance(action, Show):
        detail, rule = "only_landlord_shows", "only the landlord may show"
    message = f"{rule}: seat {action.seat} must {duty(state)[1]}"
    raise refusal(detail, message, seat=action.seat, turn=action.seat)


def after_declaration(state: PublicState, action: Show | Double) -> PublicState:
    """Take the answer of the seat to act."""
    terms, seat, factors = state.terms, action.seat, []
    landlord = terms.landlord
    assert landlord is not None
    check_declaration(state, action)
    if action.yes and isinstance(action, Show):
        terms = terms._replace(shown=True)
        factors.append(SHOW_FACTOR)
    elif action.yes:
        factors.append(double_factor(role_of(seat, landlord)))
        terms = terms._replace(doubled=terms.doubled | {seat})
    turn = NEXT_SEAT[seat]
    return state.after(
        action,
        terms=terms,
        phase=Phase.PLAYING if turn == landlord else Phase.DECLARING,
        turn=turn,
        ledger=(*state.ledger, *factors),
    )
