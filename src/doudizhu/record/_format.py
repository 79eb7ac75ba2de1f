"""The fields of a record in each format."""

import reprlib
from typing import Any

import attrs

from .._base.arguments import instance, wrong_type
from .._base.errors import Reason
from .._cards.piles import is_part
from .._game.actions import Action, Play, known_play
from .._game.codec import decode_action, encode_action, encode_cards, format_of
from .._game.dealing import appointment
from .._game.game import Game
from .._moves.rules import FIRST_OPTIONS, Rules, options
from ._meta import checked_meta
from ._text import record_error

NEWEST_FORMAT = 2
_REQUIRED = {
    "format": int,
    "rules": dict,
    "first_bidder": int,
    "hands": list,
    "kitty": str,
    "actions": list,
}
_FROM_FORMAT_2 = {"landlord": int, "base": int, "meta": dict}


def encode_game(game: Game, meta: object) -> dict[str, Any]:
    hands, kitty = instance("game", game, Game)._deal
    data = {
        "format": format_of(game._public),
        "rules": options(game.rules),
        "first_bidder": game.first_bidder,
        **appointment(game._public),
        "hands": [encode_cards(hand) for hand in hands],
        "kitty": encode_cards(kitty),
        "actions": [encode_action(action) for action in game.history],
    }
    if meta is not None:
        data |= {"format": 2, "meta": checked_meta(meta)}
    return data


def decode_game(data: Any, line: int) -> tuple[Game, dict[str, Any] | None]:
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is int and version > NEWEST_FORMAT:
        problem = f"format {reprlib.repr(version)} needs a later release of doudizhu"
        raise record_error(problem, line, reason=Reason.NEWER_FORMAT)
    try:
        _check_fields(data)
        meta = checked_meta(data["meta"]) if "meta" in data else None
        game = Game.from_deal(
            [instance("a hand", hand, str) for hand in data["hands"]],
            data["kitty"],
            first_bidder=data["first_bidder"],
            landlord=data.get("landlord"),
            base=data.get("base", 1),
            rules=Rules(**data["rules"]),
        )
    except (TypeError, ValueError) as error:
        raise record_error(error, line) from error
    for number, action in enumerate(data["actions"], 1):
        try:
            game = game.apply(_with_actual_cards(decode_action(action), game))
        except (TypeError, ValueError) as error:
            raise record_error(error, line, number) from error
    return game, meta


def _check_fields(data: object) -> None:
    if not isinstance(data, dict):
        raise wrong_type("a record", "a JSON object", data)
    fields, known_options = _REQUIRED, FIRST_OPTIONS
    if data.get("format") == 2:
        fields = _REQUIRED | _FROM_FORMAT_2
        known_options = frozenset(attrs.fields_dict(Rules))
    for name, cls in fields.items():
        if name in _REQUIRED and name not in data:
            raise ValueError(f"the field {name!r} is missing")
        if name in data and type(data[name]) is not cls:
            raise wrong_type(name, f"of type {cls.__name__}", data[name])
    if data["format"] < 1:
        raise ValueError(f"there is no format {reprlib.repr(data['format'])}")
    # Skipping what we do not know would lose it, or replay by the wrong rules.
    if unknown := data.keys() - fields.keys() | data["rules"].keys() - known_options:
        name = reprlib.repr(min(unknown))
        raise ValueError(f"the field {name} is unknown in format {data['format']}")
    instance("banned", data["rules"].get("banned", []), list)


def _with_actual_cards(action: Action, game: Game) -> Action:
    """Fill in suits that a play leaves out, in the order that the format fixes.

    A game chooses them in another way, and could spend a card that a later play names.
    """
    if type(action) is not Play or action.move.is_pass:
        return action
    hand = game.hands[action.seat]
    cards = action.move.cards if action.cards is None else action.cards
    if not is_part(cards, hand) and hand.holds(cards):
        cards = hand.pick(cards)
    return known_play(action.seat, action.move, cards)
