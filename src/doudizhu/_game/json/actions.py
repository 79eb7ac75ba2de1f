"""Reading JSON values that may come from anyone: fields, rules and actions.

Nothing here walks into a value before its type is known, or prints one, so deep and
huge values cost nothing.
"""

import functools
import itertools
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

import attrs

from ..._base.arguments import integer
from ..._base.details import make_error
from ..._base.errors import DoudizhuError
from ..._base.strings import shortened
from ..._cards.hand import read_hand
from ..._moves.move import Move, spelled
from ..._packed.deck import Deck
from ..._rules.rules import (
    FIRST_OPTIONS,
    QQ,
    Rules,
    options,
    prepared,
    uses_later_option,
)
from ..._rules.stakes import KITTY_BONUSES, MOST_CHOICES, Stakes
from ..actions import PASSES, Action, Bid, Double, Flee, Grab, Show, unchecked_play
from ..state import PublicState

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
    "grab": bool,
    "show": bool,
    "double": bool,
    "flee": bool,
}
BESIDE: dict[str, tuple[str, type]] = {"play": ("cards", str), "double": ("times", int)}
_ACTION_FIELDS = frozenset({"seat", *VERBS, *[name for name, _ in BESIDE.values()]})
SIMPLE_ACTIONS: dict[str, Callable[[int, Any, Any], Action]] = {
    "bid": lambda seat, value, _: Bid(seat, value),
    "grab": lambda seat, yes, _: Grab(seat, yes),
    "show": lambda seat, yes, _: Show(seat, yes),
    "double": Double,
    "flee": lambda seat, *_: Flee(seat),
}
_MAY_BE_NULL = frozenset({"handicap", "show", "early_show", "cap"})


def format_of(state: PublicState) -> int:
    """Return the lowest format that can hold a game, so that most releases read it."""
    setup = state.setup
    return 2 if setup.appointed or uses_later_option(setup.rules) else 1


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
    return make_error("wrong_type", message, argument=argument, expected=expected)


def field(data: Mapping[str, Any], name: str) -> Any:
    if name not in data:
        raise make_error(
            "missing_field", f"the field {name!r} is missing", argument=name
        )
    return data[name]


def refuse_unknown(data: Mapping[str, Any], known: Collection[str], where: str) -> None:
    for key in itertools.islice(data, len(known) + 1):  # one of these must be unknown
        if key not in known:
            name = shortened(expect("each key", key, str), 40)
            message = f"the field {name!r} is unknown in {where}"
            raise make_error("unknown_field", message, argument=name)


def decode_integer(name: str, value: object, low: int, high: int | None = None) -> int:
    try:
        return integer(name, value, low, high)
    except TypeError:
        raise _wrong_json_type(name, "integer", value) from None


def decode_seat(value: object, players: int, name: str = "seat") -> int:
    if type(value) is int and 0 <= value < players:
        return value
    return decode_integer(name, value, 0, players - 1)


def decode_seats(value: object, players: int, name: str) -> list[int]:
    """Read a list of different seats, or enough of a longer list to refuse it."""
    items = expect(name, value, list)[: players + 1]
    return [decode_seat(item, players, name) for item in items]


def decode_rules(value: object, version: int) -> Rules:
    """Skipping an option that is not known would replay by the wrong rules."""
    data = expect_object("rules", value)
    known = FIRST_OPTIONS if version == 1 else attrs.fields_dict(Rules)
    refuse_unknown(data, known, f"format {version}")
    _check_options(data, QQ)
    if data == options(QQ):
        return QQ
    return prepared(Rules(**data))


def _check_options(data: Mapping[str, Any], defaults: Rules | Stakes) -> None:
    """Refuse JSON of the wrong type for an option, going by its default."""
    for name, value in data.items():
        default = getattr(defaults, name)
        if name in _MAY_BE_NULL:
            if value is not None:
                expect(name, value, int)
        elif isinstance(default, (int, str)):
            expect(name, value, str if isinstance(default, str) else type(default))
        elif isinstance(default, frozenset):
            for kind in expect(name, value, list):
                expect(f"each of {name}", kind, str)
        elif isinstance(default, tuple):
            for times in expect(name, value, list)[:MOST_CHOICES]:
                expect(f"each of {name}", times, int)
        elif isinstance(default, Stakes):
            refuse_unknown(expect_object(name, value), attrs.fields_dict(Stakes), name)
            _check_options(value, default)
        else:
            refuse_unknown(expect_object(name, value), KITTY_BONUSES, name)
            for bonus, times in value.items():
                expect(bonus, times, int)


def action_parts(
    value: object, sender: int | None, players: int
) -> tuple[int, str, Any, Any]:
    """Return an action's seat, its verb, what that holds, and what is beside it."""
    data = expect_object("an action", value)
    refuse_unknown(data, _ACTION_FIELDS, "an action")
    verbs = [verb for verb in data if verb in VERBS]
    stray = any(name in data and v not in data for v, (name, _) in BESIDE.items())
    if len(verbs) != 1 or stray or data.get("flee") is False:
        message = (
            "an action has one of bid, grab, show, double (perhaps with its times), "
            "play (text, perhaps with its cards) and flee (which is true)"
        )
        raise make_error("not_one_action", message, choices=tuple(VERBS))
    (verb,) = verbs
    seat = sender if sender is not None and "seat" not in data else field(data, "seat")
    name, cls = BESIDE.get(verb, ("", str))
    beside = expect(name, data[name], cls) if name in data else None
    return (
        decode_seat(seat, players),
        verb,
        expect(verb, data[verb], VERBS[verb]),
        beside,
    )


# Most plays are singles and pairs, and one deck has only 132 of those.
_single_or_pair = functools.lru_cache(maxsize=512)(read_hand)


def decode_action(value: Any, deck: Deck) -> Action:
    """Read an action of a history, where a play is spelt as the move that it was."""
    if type(value) is dict:  # nearly all are plays, so look for a good one first
        seat, text, cards = value.get("seat"), value.get("play"), value.get("cards")
        if type(seat) is int and 0 <= seat < deck.players and type(text) is str:
            if len(value) == 2:
                return (
                    PASSES[seat]
                    if text == "pass"
                    else unchecked_play(seat, spelled(text), None)
                )
            if len(value) == 3 and type(cards) is str:
                read = _single_or_pair if len(cards) <= len("3s 3h") else read_hand
                return unchecked_play(seat, spelled(text), read(cards, deck))
    seat, verb, held, beside = action_parts(value, None, deck.players)
    if verb != "play":
        return SIMPLE_ACTIONS[verb](seat, held, beside)
    cards = None if beside is None else read_hand(beside, deck)
    return unchecked_play(seat, Move(held), cards)
