"""A view from its JSON. The history is replayed, and all else must agree with that."""

from collections.abc import Mapping
from typing import Any

from .._base.details import refusal
from .._base.errors import DoudizhuError
from .._cards.deck import KITTY_SIZE
from .._cards.hand import Hand, total
from .._cards.piles import NO_CARDS, not_among
from .._play.role import SEATS
from . import course
from .actions import Action, Bid, Play, known_play
from .codec import (
    NEWEST_FORMAT,
    decode_action,
    decode_integer,
    decode_rules,
    decode_seat,
    expect,
    expect_object,
    field,
)
from .dealing import MAX_BASE, first_state
from .public import PublicState

# Replaying has checked these, and they may be spelt in more ways than one.
_READ = {"rules", "hand", "kitty", "shown_hand", "history"}
_SINCE_FIRST_RELEASE = {"history_length"}


def view_parts(value: object) -> tuple[PublicState, int, Hand, Hand | None]:
    """Return the state, the seat, its hand and the shown hand."""
    data = expect_object("a view", value)
    version = decode_integer("format", field(data, "format"), 1)
    if version > NEWEST_FORMAT:
        raise refusal(
            "from_later_release", "this view needs a later release of doudizhu"
        )
    seat = decode_seat(field(data, "seat"))
    hand = Hand(expect("hand", field(data, "hand"), str))
    state, shown_hand = _replayed(data, version), _cards(data, "shown_hand")
    _check_hands(state, seat, hand, shown_hand)
    return state, seat, hand, shown_hand


def check_members(data: Mapping[str, Any], expected: Mapping[str, Any]) -> None:
    for name, value in expected.items():
        if name in _READ or (name in _SINCE_FIRST_RELEASE and name not in data):
            continue
        if not _same(value, field(data, name)):
            raise _disagrees(name)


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
    return refusal("field_disagrees", message, argument=name)


def _cards(data: Mapping[str, Any], name: str) -> Hand | None:
    text = field(data, name)
    return None if text is None else Hand(expect(name, text, str))


def _replayed(data: Mapping[str, Any], version: int) -> PublicState:
    history = expect("history", field(data, "history"), list)
    length = expect("history_length", data.get("history_length", len(history)), int)
    if length > len(history):
        message = "this view lacks some of its history: it was written with since="
        raise refusal("partial_view", message)
    kitty, landlord, base = _cards(data, "kitty"), field(data, "landlord"), 1
    if (kitty is None) != (landlord is None) or (
        kitty is not None and len(kitty) != KITTY_SIZE
    ):
        raise _disagrees("kitty")
    if landlord is None or (history and isinstance(decode_action(history[0]), Bid)):
        landlord = None
    else:  # the landlord came with the deal
        landlord = decode_seat(landlord, "landlord")
        base = decode_integer("base", field(data, "base"), 1, MAX_BASE)
    rules = decode_rules(field(data, "rules"), version)
    first_bidder = decode_seat(field(data, "first_bidder"), "first_bidder")
    state = first_state(rules, first_bidder, landlord, base, kitty)
    for encoded in history:
        state = _after(state, decode_action(encoded), kitty)
    return state


def _after(state: PublicState, action: Action, kitty: Hand | None) -> PublicState:
    course.check(state, action)
    if isinstance(action, Play):
        cards = action.cards or action.move.cards
        total([*state.played, cards])
        if len(cards) > state.counts()[action.seat]:
            raise _disagrees("history")
        action = known_play(action.seat, action.move, cards)
    return course.after_action(state, action, kitty)


def _check_hands(
    state: PublicState, seat: int, hand: Hand, shown_hand: Hand | None
) -> None:
    """Refuse cards that cannot be where the view has them."""
    terms, counts = state.terms, state.counts()
    if len(hand) != counts[seat]:
        raise _disagrees("hand")
    if terms.shown != (shown_hand is not None):
        raise _disagrees("shown_hand")
    known = [hand if other == seat else NO_CARDS for other in SEATS]
    if terms.landlord is not None and terms.kitty is not None:
        landlord = terms.landlord
        if shown_hand is not None:
            is_own = landlord == seat
            if len(shown_hand) != counts[landlord] or (is_own and shown_hand != hand):
                raise _disagrees("shown_hand")
            known[landlord] = shown_hand
        # What the landlord has not played of the kitty must be in their hand.
        kept = not_among(terms.kitty, state.played[landlord])
        known[landlord] += not_among(kept, known[landlord])
        if len(known[landlord]) > counts[landlord]:
            raise _disagrees("kitty")
    total([*known, *state.played])
