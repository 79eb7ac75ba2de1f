"""What a play changes in public. The referee has already judged it, from the hand."""

from .._cards.arithmetic import together
from .._cards.hand import Hand
from .._patterns import BOMB_KINDS
from .._play.turns import NEXT_TURN, round_after_pass
from .actions import PASSES, Play
from .multipliers import bomb_factor, spring_factor
from .phase import Phase
from .state import PublicState, make_state

# These two run on every turn, so they list the fields: replace is much slower.


def after_pass(state: PublicState, seat: int) -> PublicState:
    players = len(state.played)
    last, passes = round_after_pass(state.last, state.passes, players)
    history = state.history + (PASSES[seat],)  # noqa: RUF005 - unpacking copies it twice
    return make_state(
        state.setup, state.phase, NEXT_TURN[players][seat], state.played, history,
        state.ledger, last, passes, state.latest_seat, None,
    )  # fmt: skip


def after_play(state: PublicState, play: Play) -> PublicState:
    """Take a play that is not a pass, and has its actual cards."""
    seat, move, cards = play.seat, play.move, play.cards
    assert cards is not None
    played = [*state.played]
    played[seat] = together(played[seat], cards)
    ledger = state.ledger
    if move.kind in BOMB_KINDS:
        ledger = (*ledger, bomb_factor(move, state.setup.rules))
    history = state.history + (play,)  # noqa: RUF005 - unpacking copies it twice
    return make_state(
        state.setup, state.phase, NEXT_TURN[len(played)][seat], tuple(played), history,
        ledger, move, 0, seat, None,
    )  # fmt: skip


def after_going_out(state: PublicState, winner: int) -> PublicState:
    """End the game, once the last play has been taken."""
    landlord, ledger = state.setup.landlord, state.ledger
    assert landlord is not None
    if winner == landlord:
        spring = not any(
            cards for seat, cards in enumerate(state.played) if seat != landlord
        )
    else:
        spring = state.played[landlord] == _cards_first_led(state)
    if spring:
        ledger = (
            *ledger,
            spring_factor(state.setup.rules, landlord_won=winner == landlord),
        )
    return state.replace(phase=Phase.OVER, turn=None, ledger=ledger, winner=winner)


def _cards_first_led(state: PublicState) -> Hand | None:
    return next(action.cards for action in state.history if isinstance(action, Play))
