"""What a play changes in public. The referee has already judged it, from the hand."""

from .._cards.hand import Hand
from .._cards.piles import together
from .._moves.patterns import BOMB_KINDS
from .._play.role import NEXT_SEAT, PLAYERS, SEATS
from .._play.turns import round_after_pass
from .actions import PASSES, Play
from .phase import Phase
from .public import PublicState
from .scoring import BOMB_FACTOR, spring_factor

# These two run on every turn, so they list the fields: replace is much slower.


def after_pass(state: PublicState, seat: int) -> PublicState:
    last, passes = round_after_pass(state.last, state.passes, PLAYERS)
    history = state.history + (PASSES[seat],)  # noqa: RUF005 - unpacking copies it twice
    return PublicState(
        state.terms, state.phase, NEXT_SEAT[seat], history, state.ledger,
        state.played, last, passes, state.latest_seat,
    )  # fmt: skip


def after_play(state: PublicState, play: Play) -> PublicState:
    """Take a play that is not a pass, and has its actual cards."""
    seat, move, cards = play.seat, play.move, play.cards
    assert cards is not None
    played = [*state.played]
    played[seat] = together(played[seat], cards)
    ledger = (*state.ledger, BOMB_FACTOR) if move.kind in BOMB_KINDS else state.ledger
    history = state.history + (play,)  # noqa: RUF005 - unpacking copies it twice
    return PublicState(
        state.terms, state.phase, NEXT_SEAT[seat], history, ledger,
        tuple(played), move, 0, seat,
    )  # fmt: skip


def after_going_out(state: PublicState, winner: int) -> PublicState:
    """End the game, once the play that emptied a hand has been taken."""
    landlord, ledger = state.terms.landlord, state.ledger
    assert landlord is not None
    if winner == landlord:
        spring = not any(state.played[seat] for seat in SEATS if seat != landlord)
    else:
        spring = state.played[landlord] == _cards_first_led(state)
    if spring:
        ledger = (*ledger, spring_factor(landlord_won=winner == landlord))
    return state.replace(phase=Phase.OVER, turn=None, ledger=ledger, winner=winner)


def _cards_first_led(state: PublicState) -> Hand | None:
    return next(action.cards for action in state.history if isinstance(action, Play))
