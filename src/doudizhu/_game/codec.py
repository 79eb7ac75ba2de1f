"""Reading JSON values that may come from anyone: fields, rules and actions.

Nothing here walks into a value before its type is known, or prints one, so deep and
huge values cost nothing.
"""

import functools
import itertools
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

import attrs

from .._base.arguments import integer
from .._base.details import refusal
from .._base.errors import DoudizhuError
from .._base.plain import shortened
from .._cards.hand import Hand, read_hand
from .._moves.move import Move, spelt
from .._moves.rules import FIRST_OPTIONS, QQ, Rules, options, uses_later_option
from .._play.role import SEATS
from .actions import PASSES, Action, Bid, Double, Flee, Show, known_play
from .public import PublicState

T = TypeVar("T")

NEWEST_FORMAT = 2
JSON_TYPES: dict[type, str] = {
    type(None): "null",
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
}
VERBS: dict[str, type] = {
    "play": str,
    "bid": int,
    "show": bool,
    "double": bool,
    "flee": bool,
}
_ACTION_FIELDS = frozenset({"seat", "cards", *VERBS})
SIMPLE_ACTIONS: dict[str, Callable[[int, Any], Action]] = {
    "bid": Bid,
    "show": Show,
    "double": Double,
    "flee": lambda seat, _: Flee(seat),
}


def format_of(state: PublicState) -> int:
    """Return the lowest format that can hold a game, so that most releases read it."""
    terms = state.terms
    return 2 if terms.appointed or uses_later_option(terms.rules) else 1


def expect(name: str, value: object, cls: type[T]) -> T:
    """Return a value of this JSON type, where ``true`` is not an integer."""
    if isinstance(value, cls) and (cls is bool or not isinstance(value, bool)):
        return value
    raise _wrong_json_type(name, JSON_TYPES[cls], value)


def expect_object(name: str, value: object) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise _wrong_json_type(name, "object", value)
    return value


def _wrong_json_type(name: str, expected: str, value: object) -> DoudizhuError:
    found = JSON_TYPES.get(type(value), type(value).__name__)
    message = f"{name} must be of type {expected}, not {found}"
    argument = name.split()[-1]  # without "an" or "each of"
    return refusal("wrong_type", message, argument=argument, expected=expected)


def field(data: Mapping[str, Any], name: str) -> Any:
    if name not in data:
        raise refusal("missing_field", f"the field {name!r} is missing", argument=name)
    return data[name]


def refuse_unknown(data: Mapping[str, Any], known: Collection[str], where: str) -> None:
    for key in itertools.islice(data, len(known) + 1):  # one of these must be unknown
        if key not in known:
            name = shortened(expect("each key", key, str), 40)
            message = f"the field {name!r} is unknown in {where}"
            raise refusal("unknown_field", message, argument=name)


def decode_integer(name: str, value: object, low: int, high: int | None = None) -> int:
    try:
        return integer(name, value, low, high)
    except TypeError:
        raise _wrong_json_type(name, "integer", value) from None


def decode_seat(value: object, name: str = "seat") -> int:
    if type(value) is int and value in SEATS:
        return value
    return decode_integer(name, value, SEATS[0], SEATS[-1])


def decode_rules(value: object, version: int) -> Rules:
    """Skipping an option that is not known would replay by the wrong rules."""
    data, defaults = expect_object("rules", value), options(QQ)
    known = FIRST_OPTIONS if version == 1 else attrs.fields_dict(Rules)
    refuse_unknown(data, known, f"format {version}")
    for name in data.keys() & defaults.keys():
        expect(name, data[name], type(defaults[name]))
    if data == defaults:
        return QQ
    for kind in data.get("banned", ()):
        expect("each of banned", kind, str)
    return Rules(**data)


def action_parts(value: object, sender: int | None) -> tuple[int, str, Any, str | None]:
    """Return an action's seat, its verb, what that holds, and any cards beside it."""
    data = expect_object("an action", value)
    refuse_unknown(data, _ACTION_FIELDS, "an action")
    verbs = [verb for verb in data if verb in VERBS]
    stray_cards = "cards" in data and "play" not in data
    if len(verbs) != 1 or stray_cards or data.get("flee") is False:
        message = (
            "an action has one of bid, show, double, play (text, perhaps with its "
            "cards) and flee (which is true)"
        )
        raise refusal("not_one_action", message, choices=tuple(VERBS))
    (verb,) = verbs
    seat = sender if sender is not None and "seat" not in data else field(data, "seat")
    cards = expect("cards", data["cards"], str) if "cards" in data else None
    return decode_seat(seat), verb, expect(verb, data[verb], VERBS[verb]), cards


# Most plays are singles and pairs, and a deck has only 132 of those.
_single_or_pair = functools.lru_cache(maxsize=256)(read_hand)


def _cards_of_play(text: str) -> Hand:
    return _single_or_pair(text) if len(text) <= len("3s 3h") else read_hand(text)


def decode_action(value: Any) -> Action:
    """Read an action of a history, where a play is spelt as the move that it was."""
    if type(value) is dict:  # nearly all are plays, so look for a good one first
        seat, text, cards = value.get("seat"), value.get("play"), value.get("cards")
        if type(seat) is int and seat in SEATS and type(text) is str:
            if len(value) == 2:
                return (
                    PASSES[seat]
                    if text == "pass"
                    else known_play(seat, spelt(text), None)
                )
            if len(value) == 3 and type(cards) is str:
                return known_play(seat, spelt(text), _cards_of_play(cards))
    seat, verb, held, cards = action_parts(value, None)
    if verb != "play":
        return SIMPLE_ACTIONS[verb](seat, held)
    return known_play(seat, Move(held), None if cards is None else read_hand(cards))
