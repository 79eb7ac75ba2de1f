"""The user's own JSON object, which is stored beside a game."""

import math
from collections.abc import Mapping
from typing import Any

from .._base.arguments import wrong_type
from .._base.errors import DoudizhuError, Reason
from ._text import MAX_BYTES, MAX_DEPTH

_LONGEST_INT = 2000  # in bits; Python can be set to read no more than 640 digits


def checked_meta(meta: object) -> dict[str, Any]:
    """Return *meta* for the JSON writer, if it will read back as the same JSON.

    That writer would turn a key of 1 into "1" without a word, and NaN into no JSON.
    """
    if not isinstance(meta, Mapping):
        raise wrong_type("meta", "a JSON object (a dict)", meta)
    room = MAX_BYTES  # counted down, as a small value can refer to a huge one

    def copy(value: object, depth: int) -> Any:
        nonlocal room
        room -= 1 + (len(value) if isinstance(value, str) else 0)
        if room < 0:
            raise too_long()
        if not isinstance(value, (Mapping, list, tuple)):
            return _scalar(value)
        if depth >= MAX_DEPTH:
            raise DoudizhuError(
                f"meta is nested more than {MAX_DEPTH - 1} deep, or contains itself"
            )
        if not isinstance(value, Mapping):
            return [copy(item, depth + 1) for item in value]
        for key in value:
            if not isinstance(key, str):
                raise wrong_type("each key in meta", "a str", key)
        return {copy(key, depth): copy(item, depth + 1) for key, item in value.items()}

    checked: dict[str, Any] = copy(meta, 1)
    return checked


def too_long() -> DoudizhuError:
    return DoudizhuError("meta would take the record over 1 MiB", Reason.TOO_LONG)


def _scalar(value: object) -> object:
    if not (value is None or isinstance(value, (str, int, float))):
        expected = "a dict, list, str, int, float, bool or None"
        raise wrong_type("each value in meta", expected, value)
    if isinstance(value, float) and not math.isfinite(value):
        raise DoudizhuError(f"meta has {value}, which JSON cannot hold")
    if isinstance(value, int) and value.bit_length() > _LONGEST_INT:
        raise DoudizhuError("meta has a number of over 600 digits")
    return value
