"""What holds in every phase: whose turn it is, their choices, and leaving."""

from .._base.details import refusal
from .._base.errors import DoudizhuError
from .._cards.hand import Hand
from .._moves.move import PASS, Move
from .._play.referee import judge_cards
from .._play.role import as_seat
from . import auction, card_play, declaring
from .actions import Action, Bid, Double, Flee, Play, Show, known_play
from .phase import PLAYING, Phase
from .public import PublicState


def actor(state: PublicState, verb: str, phase: Phase, seat: int | None) -> int:
    """Return the seat to act, if it may do this now. *seat* says who is trying to."""
    if seat is not None:
        seat = as_seat(seat)
    turn = state.turn
    if state.phase is not phase or turn is None:
        raise wrong_phase(state, verb)
    if seat is not None and seat != turn:
        message = f"seat {seat} cannot {verb} now, and it is the turn of seat {turn}"
        raise refusal("not_your_turn", message, seat=seat, turn=turn)
    return turn


def wrong_phase(state: PublicState, verb: str) -> DoudizhuError:
    """Return the error for an attempt to *verb*, which says what is due instead."""
    if state.turn is None:
        detail = "game_over" if state.phase is Phase.OVER else "deal_void"
        message = f"cannot {verb}: the game is {state.phase}"
        return refusal(detail, message, phase=state.phase)
    detail, duty = _what_is_due(state)
    message = f"cannot {verb} now: seat {state.turn} must {duty}"
    last = state.last or None
    return refusal(detail, message, phase=state.phase, turn=state.turn, last=last)


def _what_is_due(state: PublicState) -> tuple[str, str]:
    if state.phase is Phase.BIDDING:
        return "must_bid", "bid or pass"
    if state.phase is Phase.DECLARING:
        return declaring.duty(state)
    if state.last is PASS:
        return "must_lead", "lead"
    return "must_follow", f"beat {state.last} or pass"


def choices(state: PublicState, moves: tuple[Move, ...]) -> tuple[Action, ...]:
    """Return what the seat to act may do, but leave. *moves* are its legal ones."""
    seat = state.turn
    if seat is None:
        return ()
    if state.phase is PLAYING:
        return tuple([known_play(seat, move, None) for move in moves])
    if state.phase is Phase.DECLARING:
        answer = declaring.question(state)
        return answer(seat, False), answer(seat, True)
    return tuple([Bid(seat, value) for value in auction.legal_bids(state)])


def check(state: PublicState, action: Action) -> None:
    """Refuse an action if anyone can tell that it is illegal, without seeing a hand."""
    match action:
        case Bid():
            actor(state, "bid", Phase.BIDDING, action.seat)
            auction.check_bid(state, action)
        case Show() | Double():
            actor(state, type(action).__name__.lower(), Phase.DECLARING, action.seat)
            declaring.check_declaration(state, action)
        case Play():
            actor(state, "play", PLAYING, action.seat)
            cards = action.cards or action.move.cards
            named = cards or action.move  # no cards are not a pass
            judge_cards(named, action.move, cards, state.last, state.terms.rules)


def after_leaving(state: PublicState, action: Flee) -> PublicState:
    if state.turn is None:
        raise wrong_phase(state, "leave")
    phase = Phase.VOID if state.terms.landlord is None else Phase.OVER
    return state.after(action, phase=phase, turn=None)


def after_action(state: PublicState, action: Action, kitty: Hand | None) -> PublicState:
    """Take the next action of a history, which is known to be legal."""
    match action:
        case Play() if action.move is PASS:
            return card_play.after_pass(state, action.seat)
        case Play():
            state = card_play.after_play(state, action)
            if state.counts()[action.seat]:
                return state
            return card_play.after_going_out(state, action.seat)
        case Bid():
            return auction.after_bid(state, action, kitty)
        case Flee():
            return after_leaving(state, action)
        case _:
            return declaring.after_declaration(state, action)
