"""A view from its JSON. The history is replayed, and all else must agree with that."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..._base.details import make_error
from ..._base.errors import DoudizhuError
from ..._cards.arithmetic import empty_hand, not_among
from ..._cards.hand import Hand, check_total, hand_from_input
from ..._cards.wild_ranks import as_wild
from ..._moves.move import Move
from ..._packed.deck import Deck
from ..._rules.rules import Rules, uses_later_option
from ..._rules.stakes import MAX_STAKE
from .. import turn as course
from ..actions import Action, Bid, Grab, Play, unchecked_play
from ..dealing import first_state
from ..public_view import ShownHands, only_open
from ..state import FaceDown, PublicState
from .actions import (
    NEWEST_FORMAT,
    decode_action,
    decode_integer,
    decode_rules,
    decode_seat,
    decode_seats,
    expect,
    expect_object,
    field,
)

# Replaying has checked these, and they may be spelt in more ways than one.
_READ = {"rules", "hand", "kitty", "shown_hand", "shown_hands", "history", "wild"}
_SINCE_FIRST_RELEASE = {"history_length"}


def view_parts(value: object) -> tuple[PublicState, int, Hand, ShownHands]:
    """Return the state, the seat, its hand and the open hands."""
    data = expect_object("a view", value)
    version = decode_integer("format", field(data, "format"), 1)
    if version > NEWEST_FORMAT:
        raise make_error(
            "from_later_release", "this view needs a later release of doudizhu"
        )
    rules = decode_rules(field(data, "rules"), version)
    seat = decode_seat(field(data, "seat"), rules.players)
    hand = hand_from_input(expect("hand", field(data, "hand"), str), rules._deck)
    state = _replayed(data, rules)
    shown_hands = _shown_hands(data, state)
    _check_hands(state, seat, hand, shown_hands)
    return state, seat, hand, shown_hands


def check_members(
    data: Mapping[str, Any], expected: Mapping[str, Any], moves: Sequence[Move]
) -> None:
    """Compare a view's JSON with ours. Of the legal *moves*, it may list any."""
    unlisted = _unlisted(data, expected["seat"], moves) if moves else 0
    if decode_integer("plays_left_out", data.get("plays_left_out", 0), 0) > unlisted:
        raise _disagrees("plays_left_out")
    checked = _READ | {"plays_left_out", *(["legal_actions"] if moves else [])}
    for name, value in expected.items():
        if name in checked or (name in _SINCE_FIRST_RELEASE and name not in data):
            continue
        if not _same(value, field(data, name)):
            raise _disagrees(name)


def _unlisted(data: Mapping[str, Any], seat: int, moves: Sequence[Move]) -> int:
    """Return how many of the *moves* the JSON leaves out, if it lists no other."""
    legal, listed = {*map(str, moves)}, set()
    for action in expect("legal_actions", field(data, "legal_actions"), list):
        text = action.get("play") if isinstance(action, Mapping) else None
        is_legal = isinstance(text, str) and text in legal
        if not (is_legal and _same({"seat": seat, "play": text}, action)):
            raise _disagrees("legal_actions")
        listed.add(text)
    return len(legal - listed)


def _same(ours: Any, theirs: Any) -> bool:
    """Compare as JSON does, where ``true`` is not 1, and only as deep as *ours* is."""
    if isinstance(ours, list):
        alike = isinstance(theirs, list) and len(ours) == len(theirs)
        return alike and all(map(_same, ours, theirs))
    if isinstance(ours, dict):
        alike = isinstance(theirs, Mapping) and len(ours) == len(theirs)
        return alike and all(_same(item, theirs.get(key)) for key, item in ours.items())
    return type(ours) is type(theirs) and bool(ours == theirs)


def _disagrees(name: str) -> DoudizhuError:
    message = f"the field {name!r} does not agree with the rest of the view"
    return make_error("field_disagrees", message, argument=name)


def _cards(name: str, text: object, deck: Deck) -> Hand | None:
    return None if text is None else hand_from_input(expect(name, text, str), deck)


def _replayed(data: Mapping[str, Any], rules: Rules) -> PublicState:
    history, deck = expect("history", field(data, "history"), list), rules._deck
    length = expect("history_length", data.get("history_length", len(history)), int)
    if length > len(history):
        message = "this view lacks some of its history: it was written with since="
        raise make_error("partial_view", message)
    kitty = _cards("kitty", field(data, "kitty"), deck)
    landlord, base, players = field(data, "landlord"), 1, rules.players
    if (kitty is None) != (landlord is None) or (
        kitty is not None and len(kitty) != deck.kitty_size
    ):
        raise _disagrees("kitty")
    if landlord is None or (
        history and isinstance(decode_action(history[0], deck), (Bid, Grab))
    ):
        landlord = None
    else:  # the landlord came with the deal
        landlord = decode_seat(landlord, players, "landlord")
        base = decode_integer("base", field(data, "base"), 1, MAX_STAKE)
    first_bidder = decode_seat(field(data, "first_bidder"), players, "first_bidder")
    open_hands = decode_seats(data.get("open_hands", []), players, "open_hands")
    wild = expect("wild", field(data, "wild"), str) if rules.wild_ranks else ""
    face_down = FaceDown(kitty, as_wild(wild, deck))
    still_covered = kitty is None and rules.wild_ranks > 0
    if len(face_down.wild) != rules.wild_ranks - still_covered:
        raise _disagrees("wild")
    state = first_state(rules, face_down, first_bidder, landlord, base, open_hands)
    for encoded in history:
        state = _after(state, decode_action(encoded, deck), face_down)
    return state


def _after(state: PublicState, action: Action, face_down: FaceDown) -> PublicState:
    course.check(state, action)
    if isinstance(action, Play):
        deck = state.setup.rules._deck
        cards = hand_from_input(action.cards or action.move, deck)
        check_total([*state.played, cards], deck)
        if len(cards) > state.counts()[action.seat]:
            raise _disagrees("history")
        action = unchecked_play(action.seat, action.move, cards)
    return course.after_action(state, action, face_down)


def _shown_hands(data: Mapping[str, Any], state: PublicState) -> ShownHands:
    """Read the open hands, which must be just those of the seats that showed."""
    landlord, rules = state.setup.landlord, state.setup.rules
    landlords = _cards("shown_hand", field(data, "shown_hand"), rules._deck)
    name, seats = "shown_hand", range(rules.players)
    hands = tuple([landlords if seat == landlord else None for seat in seats])
    if uses_later_option(rules):
        name = "shown_hands"
        texts = expect(name, field(data, name), list)[: rules.players + 1]
        hands = tuple([_cards(name, text, rules._deck) for text in texts])
    sizes = [None if hand is None else len(hand) for hand in hands]
    if sizes != list(only_open(state.counts(), state)):
        raise _disagrees(name)
    if landlords != (None if landlord is None else hands[landlord]):
        raise _disagrees("shown_hand")
    return hands


def _check_hands(
    state: PublicState, seat: int, hand: Hand, shown_hands: ShownHands
) -> None:
    """Refuse cards that cannot be where the view has them."""
    setup, counts, deck = state.setup, state.counts(), state.setup.rules._deck
    if len(hand) != counts[seat]:
        raise _disagrees("hand")
    if shown_hands[seat] not in (None, hand):
        raise _disagrees("shown_hand")
    known = [shown or empty_hand(deck) for shown in shown_hands]
    known[seat] = hand
    if setup.landlord is not None and setup.kitty is not None:
        landlord = setup.landlord
        # What the landlord has not played of the kitty must be in their hand.
        kept = not_among(setup.kitty, state.played[landlord])
        known[landlord] += not_among(kept, known[landlord])
        if len(known[landlord]) > counts[landlord]:
            raise _disagrees("kitty")
    check_total([*known, *state.played], deck)
