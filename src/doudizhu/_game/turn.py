"""What holds in every phase: whose turn it is, their choices, and leaving."""

from .._base.details import make_error
from .._base.errors import DoudizhuError
from .._moves.move import PASS, Move
from .._play.referee import judge_move
from .._play.turns import cards_spared
from .._rules.role import as_seat
from . import auction, card_play, declaring
from . import bidding as grabbing
from .actions import Action, Bid, Double, Flee, Grab, Play, Show, unchecked_play
from .phase import PLAYING, Phase
from .state import FaceDown, PublicState


def actor(state: PublicState, verb: str, phase: Phase, seat: int | None) -> int:
    """Return the seat to act, if it may do this now. *seat* says who is trying to."""
    if seat is not None:
        seat = as_seat(seat, len(state.played))
    turn = state.turn
    if state.phase is not phase or turn is None:
        raise wrong_phase(state, verb)
    if seat is not None and seat != turn:
        message = f"seat {seat} cannot {verb} now, and it is the turn of seat {turn}"
        raise make_error("not_your_turn", message, seat=seat, turn=turn)
    return turn


def bidder(state: PublicState, kind: type[Bid | Grab], seat: int | None) -> int:
    """Do as ``actor`` does, for a bid or a grab, of which a game has only one."""
    if kind is Bid and not auction.is_for_points(state):
        raise make_error(
            "no_bids_here", "these rules have no bids: players call and grab"
        )
    if kind is Grab and auction.is_for_points(state):
        raise make_error(
            "no_grabs_here", "these rules have no grabs: players bid points"
        )
    return actor(state, kind.__name__.lower(), Phase.BIDDING, seat)


def wrong_phase(state: PublicState, verb: str) -> DoudizhuError:
    """Return the error for an attempt to *verb*, which says what is due instead."""
    if state.turn is None:
        detail = "game_over" if state.phase is Phase.OVER else "deal_void"
        message = f"cannot {verb}: the game is {state.phase}"
        return make_error(detail, message, phase=state.phase)
    detail, duty = _what_is_due(state)
    message = f"cannot {verb} now: seat {state.turn} must {duty}"
    last = state.last or None
    return make_error(detail, message, phase=state.phase, turn=state.turn, last=last)


def _what_is_due(state: PublicState) -> tuple[str, str]:
    if state.phase is Phase.BIDDING:
        if auction.is_for_points(state):
            return "must_bid", "bid or pass"
        if grabbing.awaits_call(state):
            return "must_call", "say whether to call"
        return "must_grab", "say whether to grab"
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
        return tuple([unchecked_play(seat, move, None) for move in moves])
    if state.phase is Phase.DECLARING:
        return declaring.answers(state, seat)
    if auction.is_for_points(state):
        return tuple([Bid(seat, value) for value in auction.legal_bids(state)])
    return grabbing.as_said(state, seat, False), grabbing.as_said(state, seat, True)


def check(state: PublicState, action: Action) -> None:
    """Refuse an action if anyone can tell that it is illegal, without seeing a hand."""
    match action:
        case Bid():
            bidder(state, Bid, action.seat)
            auction.check_bid(state, action)
        case Grab():
            bidder(state, Grab, action.seat)
        case Show() | Double():
            actor(state, type(action).__name__.lower(), Phase.DECLARING, action.seat)
            declaring.checked(state, action)
        case Play():
            actor(state, "play", PLAYING, action.seat)
            cards = action.cards or action.move.cards
            named = cards or action.move  # no cards are not a pass
            rules, wild = state.setup.rules, state.setup.wild
            judge_move(named, action.move, cards, state.last, rules, wild)


def after_leaving(state: PublicState, action: Flee) -> PublicState:
    as_seat(action.seat, len(state.played))
    if state.turn is None:
        raise wrong_phase(state, "leave")
    phase = Phase.VOID if state.setup.landlord is None else Phase.OVER
    return state.after(action, phase=phase, turn=None)


def after_action(
    state: PublicState, action: Action, face_down: FaceDown
) -> PublicState:
    """Take the next action of a history, which is known to be legal."""
    match action:
        case Play() if action.move is PASS:
            return card_play.after_pass(state, action.seat)
        case Play():
            state = card_play.after_play(state, action)
            seat, setup = action.seat, state.setup
            spared = cards_spared(seat == setup.landlord, setup.handicap)
            if state.counts()[seat] > spared:
                return state
            return card_play.after_going_out(state, seat)
        case Grab():
            return grabbing.after_grab(state, action, face_down)
        case Bid():
            return auction.after_bid(state, action, face_down)
        case Flee():
            return after_leaving(state, action)
        case _:
            return declaring.after_declaration(state, action)
