"""Turning what a client sent into an action."""

from .._base.details import make_error
from .._cards.arithmetic import is_part
from .._cards.hand import Hand, read_hand
from .._play.referee import judge_cards
from . import turn as course
from .actions import Action, named_play, unchecked_play
from .json.actions import SIMPLE_ACTIONS, action_parts, decode_seat, expect_object
from .phase import PLAYING
from .state import PublicState


def action_sent(
    state: PublicState, hands: tuple[Hand, ...], message: object, sender: int | None
) -> Action:
    """Return the action that *message* is, or is the JSON of, if it is the sender's."""
    if sender is not None:
        sender = decode_seat(sender, len(hands))
    if type(message) is not dict and isinstance(message, Action):
        _check_sender(message.seat, sender)
        return message
    if sender is None:  # anyone can write any seat in a message
        expect_object("an action", message)
        raise make_error("sender_unknown", "JSON needs seat=, the seat that sent it")
    seat, verb, value, beside = action_parts(message, sender, len(hands))
    _check_sender(seat, sender)
    if verb != "play":
        return SIMPLE_ACTIONS[verb](seat, value, beside)
    # Which move the text is depends on the play to beat.
    hand = hands[course.actor(state, "play", PLAYING, seat)]
    rules, wild = state.setup.rules, state.setup.wild
    if wild and beside:  # then the text may name ranks that the cards only stand for
        cards = read_hand(beside, rules._deck)
        move, _ = judge_cards(cards, value, hand, state.last, rules, wild)
        return unchecked_play(seat, move, cards)
    move, named = judge_cards(value, None, hand, state.last, rules, wild)
    if beside is not None:
        return unchecked_play(seat, move, read_hand(beside, rules._deck))
    if is_part(named, hand):  # which is how a history has cards without suits
        return unchecked_play(seat, move, named)
    return named_play(seat, move, named)


def _check_sender(seat: int, sender: int | None) -> None:
    if sender is not None and seat != sender:
        message = f"seat {sender} cannot act for seat {seat}"
        raise make_error("not_your_seat", message, seat=sender, claimed=seat)
