"""What a play changes in public. The referee has already judged it, from the hand."""

from .._cards.hand import Hand
from .._cards.piles import NO_CARDS, not_among, together
from .._moves.move import PASS
from .._play.role import PLAYERS, SEATS
from .._play.turns import after_pass, next_turn
from .actions import Play
from .phase import Phase
from .public import PublicState, with_item
from .scoring import BOMB_FACTOR, spring_factor


def after_play(state: PublicState, play: Play) -> PublicState:
    """Take the play or the pass of the seat to act, with its actual cards."""
    # This runs on every turn, and _replace would take several times as long.
    (
        terms, phase, _, history, ledger,
        counts, played, kitty_left, last, passes, latest_seat,
    ) = state  # fmt: skip
    seat, move, cards = play.seat, play.move, play.cards
    if move is PASS:
        last, passes = after_pass(last, passes, PLAYERS)
    else:
        assert cards is not None
        last, passes, latest_seat = move, 0, seat
        counts = with_item(counts, seat, counts[seat] - len(move))
        played = with_item(played, seat, together(played[seat], cards))
        if seat == terms.landlord and kitty_left is not NO_CARDS:
            kitty_left = not_among(kitty_left, cards) or NO_CARDS
        if move.is_bomb:
            ledger = (*ledger, BOMB_FACTOR)
    state = PublicState(
        terms, phase, next_turn(seat, PLAYERS), (*history, play), ledger,
        counts, played, kitty_left, last, passes, latest_seat,
    )  # fmt: skip
    return state if counts[seat] else _after_going_out(state, seat)


def _after_going_out(state: PublicState, winner: int) -> PublicState:
    landlord, ledger = state.terms.landlord, state.ledger
    assert landlord is not None
    if winner == landlord:
        spring = not any(state.played[seat] for seat in SEATS if seat != landlord)
    else:
        spring = state.played[landlord] == _first_lead(state)
    if spring:
        ledger = (*ledger, spring_factor(landlord_won=winner == landlord))
    return state._replace(phase=Phase.OVER, turn=None, ledger=ledger)


def _first_lead(state: PublicState) -> Hand | None:
    return next(action.cards for action in state.history if isinstance(action, Play))
