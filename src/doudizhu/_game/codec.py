"""Cards and actions as JSON values, as records and views both write them."""

import reprlib
from typing import Any

from .._cards.card import Card, lacks_suit
from .._cards.hand import Hand
from .._cards.piles import has_suits
from .._moves.rules import FIRST_OPTIONS, options
from .actions import Action, Bid, Double, Flee, Play, Show
from .public import PublicState


def format_of(state: PublicState) -> int:
    """Return the lowest format that can hold a game, so that most releases read it."""
    terms = state.terms
    if terms.appointed or options(terms.rules).keys() != FIRST_OPTIONS:
        return 2
    return 1


def encode_cards(hand: Hand | None) -> str | None:
    """Return text that ``Hand`` reads back: ASCII, unless only some suits are known."""
    if hand is None:
        return None
    cards = list(hand)
    if has_suits(hand) and not any(map(lacks_suit, cards)):
        return " ".join(f"{Card(card.rank)}{(card.suit or '')[:1]}" for card in cards)
    return str(hand)


def encode_action(action: Action) -> dict[str, Any]:
    encoded: dict[str, Any] = {"seat": action.seat}
    match action:
        case Bid(_, value):
            encoded["bid"] = value
        case Show(_, yes):
            encoded["show"] = yes
        case Double(_, yes):
            encoded["double"] = yes
        case Play(_, move, cards):
            encoded["play"] = str(move)
            if cards and cards != move.cards:
                encoded["cards"] = encode_cards(cards)
        case _:
            encoded["flee"] = True
    return encoded


def decode_action(encoded: object) -> Action:
    """Read an action back. Raise TypeError or ValueError if it is malformed."""
    match encoded:
        case {"seat": seat, "play": str(move), "cards": str(cards), **rest} if not rest:
            return Play(seat, move, cards)
        case {"seat": seat, "play": str(move), **rest} if not rest:
            return Play(seat, move)
        case {"seat": seat, "bid": value, **rest} if not rest:
            return Bid(seat, value)
        case {"seat": seat, "show": yes, **rest} if not rest:
            return Show(seat, yes)
        case {"seat": seat, "double": yes, **rest} if not rest:
            return Double(seat, yes)
        case {"seat": seat, "flee": True, **rest} if not rest:
            return Flee(seat)
    raise ValueError(
        "an action is a seat and one of bid, show, double, play (text, with its "
        f"cards) or flee, not {reprlib.repr(encoded)}"
    )
