"""Checking JSON from outside against the ``TypedDict`` that describes it.

The check goes only as deep as the type does, and never prints a value. So it is safe
for input of any depth and size. It checks types and not ranges, because the code that
uses a number can give a better error about its range.
"""

import functools
import typing
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from .arguments import integer
from .details import make_error
from .errors import DoudizhuError
from .strings import shortened

JSON_TYPES: dict[type, str] = {
    type(None): "null",
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
}


class Between(NamedTuple):
    """In an annotation, the range of an integer or of a list's length, for the schema.

    An enum or a tuple in the same place lists the values that a string may have.
    """

    least: int
    most: int | None = None


def check_json(name: str, value: Any, annotation: Any) -> None:
    """Raise ``MalformedError`` unless a value has the JSON type of an annotation."""
    cls = getattr(annotation, "__origin__", annotation)
    arguments: Any = getattr(annotation, "__args__", ())
    if cls is Any:
        return
    if type(None) in arguments:
        if value is not None:
            check_json(name, value, arguments[0])
    elif cls is Literal:
        check_json(name, value, type(arguments[0]))
    elif cls not in JSON_TYPES:
        check_members(name, value, annotation)
    elif type(value) is not cls and (
        type(value) is bool or not isinstance(value, Mapping if cls is dict else cls)
    ):
        raise wrong_json_type(name, cls, value)
    elif arguments:
        for item in value.values() if cls is dict else value:
            if type(item) is not arguments[-1]:
                check_json(f"each of {name}", item, arguments[-1])


def check_members(name: str, data: Any, typed_dict: Any) -> None:
    """Check an object's members. Refuse unknown ones, whose data would be lost."""
    if type(data) is not dict:
        check_json(name, data, dict)
    annotations = members_of(typed_dict)
    for key, value in data.items():
        if key not in annotations:
            check_json("each key", key, str)
            unknown = shortened(key, 40)
            message = f"the field {unknown!r} is unknown in {name}"
            raise make_error("unknown_field", message, argument=unknown)
        if type(value) is not annotations[key]:
            check_json(key, value, annotations[key])
    if missing := typed_dict.__required_keys__.difference(data):
        raise missing_field(next(key for key in annotations if key in missing))


@functools.cache
def members_of(typed_dict: type) -> dict[str, Any]:
    return typing.get_type_hints(typed_dict)


def checked_integer(name: str, value: object, low: int, high: int | None = None) -> int:
    """Like ``integer``, for an argument that may have come from a client's JSON."""
    if type(value) is int and low <= value and (high is None or value <= high):
        return value
    try:
        return integer(name, value, low, high)
    except TypeError:
        raise wrong_json_type(name, int, value) from None


def missing_field(name: str) -> DoudizhuError:
    return make_error("missing_field", f"the field {name!r} is missing", argument=name)


def wrong_json_type(name: str, expected: type, value: object) -> DoudizhuError:
    found = JSON_TYPES.get(type(value), type(value).__name__)
    message = f"{name} must be of type {JSON_TYPES[expected]}, not {found}"
    facts = {"argument": name.split()[-1], "expected": JSON_TYPES[expected]}
    return make_error("wrong_type", message, **facts)
