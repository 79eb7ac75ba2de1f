"""The user's own JSON object, which is stored beside a game."""

import math
from collections.abc import Mapping
from typing import Any

from .._base.arguments import wrong_type
from .._base.details import make_error
from .._base.errors import DoudizhuError
from ._parsing import MAX_BYTES, MAX_DEPTH

_LONGEST_INT = 2000  # in bits; Python can be set to read no more than 640 digits


def checked_meta(meta: object) -> dict[str, Any]:
    """Return a copy of *meta*, or refuse it if it would not read back unchanged.

    ``json.dumps`` would silently turn a key of 1 into "1", and NaN into invalid JSON.
    """
    if not isinstance(meta, Mapping):
        raise wrong_type("meta", "a JSON object (a dict)", meta)
    room = MAX_BYTES  # a value that repeats one list can be small, but huge as JSON

    def copy(value: object, depth: int) -> Any:
        nonlocal room
        room -= 1 + (len(value) if isinstance(value, str) else 0)
        if room < 0:
            raise too_long()
        if not isinstance(value, (Mapping, list, tuple)):
            return _scalar(value)
        if depth >= MAX_DEPTH:
            most = MAX_DEPTH - 1
            message = f"meta is nested more than {most} deep, or contains itself"
            raise make_error("meta_too_deep", message, most=most)
        if not isinstance(value, Mapping):
            return [copy(item, depth + 1) for item in value]
        for key in value:
            if not isinstance(key, str):
                raise wrong_type("each key in meta", "a str", key)
        return {copy(key, depth): copy(item, depth + 1) for key, item in value.items()}

    checked: dict[str, Any] = copy(meta, 1)
    return checked


def too_long() -> DoudizhuError:
    return make_error("meta_too_long", "meta would take the record over 1 MiB")


def _scalar(value: object) -> object:
    if not (value is None or isinstance(value, (str, int, float))):
        expected = "a dict, list, str, int, float, bool or None"
        raise wrong_type("each value in meta", expected, value)
    if isinstance(value, float) and not math.isfinite(value):
        message = f"meta has {value}, which JSON cannot hold"
        raise make_error("not_finite", message, argument="meta")
    if isinstance(value, int) and value.bit_length() > _LONGEST_INT:
        message = "meta has a number of over 600 digits"
        raise make_error("meta_number_too_long", message, most=600)
    return value
