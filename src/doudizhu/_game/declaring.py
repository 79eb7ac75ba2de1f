"""The declarations, if the rules have them.

First the landlord says whether to show their hand (亮牌), unless it is open already.
Then each seat says whether to double (加棒), in play order from the landlord. A
question that the stakes do not allow is not asked. Then the landlord leads.
"""

from .._base.details import make_error
from .._play.turns import NEXT_TURN
from .._rules.role import Role, role_of
from .._rules.rules import Rules
from .actions import Double, Show
from .multipliers import Event, Factor, with_show
from .state import Phase, PublicState, Setup


def show_times(rules: Rules) -> int | None:
    """Return the factor of the landlord's show, if there may be one."""
    return rules.stakes.show if rules.declarations else None


def doubles(rules: Rules) -> tuple[int, ...]:
    """Return the factors that a double may have. Without doubling there are none."""
    return rules.stakes.doubles if rules.declarations else ()


def double_times(times: int | None, rules: Rules) -> int:
    """Return the factor of a double, or refuse one that the rules do not have."""
    choices = doubles(rules)
    if not choices:
        raise make_error("no_doubles_here", "these rules have no doubling")
    if times is not None and times not in choices:
        texts = tuple(map(str, choices))
        message = f"a double must be by {' or '.join(texts)} under these rules"
        raise make_error("no_such_double", message, choices=texts)
    return times or choices[0]


def double_factor(role: Role, times: int | None, rules: Rules) -> Factor:
    roles = rules.roles if role is Role.LANDLORD else (role,)
    return Factor(Event.DOUBLED, double_times(times, rules), roles)


def first_question(setup: Setup, landlord: int) -> tuple[Phase, int]:
    """Return the phase and the turn that follow the bidding."""
    if _may_show(setup):
        return Phase.DECLARING, landlord
    return _first_double(landlord, setup.rules)


def _may_show(setup: Setup) -> bool:
    return show_times(setup.rules) is not None and not setup.shown


def _first_double(landlord: int, rules: Rules) -> tuple[Phase, int]:
    if not doubles(rules):
        return Phase.PLAYING, landlord
    if rules.stakes.landlord_doubles:
        return Phase.DECLARING, landlord
    return Phase.DECLARING, NEXT_TURN[rules.players][landlord]


def question(state: PublicState) -> type[Show | Double]:
    """Return what the seat to act is being asked."""
    if state.turn != state.setup.landlord or not _may_show(state.setup):
        return Double
    return Double if state.history and type(state.history[-1]) is Show else Show


def answers(state: PublicState, seat: int) -> tuple[Show | Double, ...]:
    if question(state) is Show:
        return Show(seat, False), Show(seat, True)
    higher = [Double(seat, True, times) for times in doubles(state.setup.rules)[1:]]
    return Double(seat, False), Double(seat, True), *higher


def duty(state: PublicState) -> tuple[str, str]:
    """Return what the seat to act must do, as an error's detail and in words."""
    if question(state) is Show:
        return "must_answer_show", "say whether to show their hand"
    return "must_answer_double", "say whether to double"


def checked(state: PublicState, action: Show | Double) -> Show | Double:
    """Check an answer of the seat to act, and return it as the history stores it."""
    seat, rules = action.seat, state.setup.rules
    if isinstance(action, question(state)):
        if isinstance(action, Show) or action.times is None:
            return action
        is_first = double_times(action.times, rules) == doubles(rules)[0]
        return Double(seat) if is_first else action
    detail, due = duty(state)
    if isinstance(action, Double) and not rules.stakes.landlord_doubles:
        detail, problem = "only_peasants_double", "only a peasant may double"
    elif isinstance(action, Show) and seat != state.setup.landlord:
        detail, problem = "only_landlord_shows", "only the landlord may show"
    else:
        message = f"seat {seat} must {due}"
        raise make_error(detail, message, phase=state.phase, turn=seat)
    raise make_error(detail, f"{problem}: seat {seat} must {due}", seat=seat, turn=seat)


def after_declaration(state: PublicState, action: Show | Double) -> PublicState:
    setup, factors = state.setup, state.factors
    seat, landlord, rules = action.seat, setup.landlord, setup.rules
    assert landlord is not None
    if isinstance(action, Show):
        phase, turn = _first_double(landlord, rules)
        if action.yes and (times := show_times(rules)):
            setup = setup._replace(shown=True)
            factors = with_show(factors, times, rules)
    else:
        turn = NEXT_TURN[rules.players][seat]
        phase = Phase.PLAYING if turn == landlord else Phase.DECLARING
        if action.yes:
            role = role_of(seat, landlord, rules.players)
            factors += (double_factor(role, action.times, rules),)
            setup = setup._replace(doubled=setup.doubled | {seat})
    return state.after(action, setup=setup, phase=phase, turn=turn, factors=factors)
