"""Turning the types in ``_shapes`` into a JSON Schema."""

import typing
from types import UnionType
from typing import Annotated, Any, Literal, Union

from .._game.json.actions import BESIDE, JSON_TYPES, VERBS
from . import _shapes

_NAMES: dict[type, str] = {
    _shapes.RecordDict: "record",
    _shapes.ViewDict: "view",
    _shapes.PublicViewDict: "public_view",
    _shapes.ActionDict: "action",
    _shapes.ScoreDict: "score",
    _shapes.ErrorDict: "error",
    _shapes.RulesDict: "rules",
    _shapes.StakesDict: "stakes",
    _shapes.FactorDict: "factor",
}
_ONLY_PARTS = {"rules", "stakes", "factor"}


def schema() -> dict[str, Any]:
    """Return one JSON Schema (draft 2020-12) for all the JSON that is written here.

    Its ``$defs`` are ``record``, ``view``, ``public_view``, ``action``, ``score`` and
    ``error``, and the schema itself takes any one of them. It checks shapes only: that
    cards are cards and actions legal is for the library to say.

    >>> record.schema()["$defs"]["action"]["properties"]["seat"]
    {'type': 'integer', 'minimum': 0, 'maximum': 3}
    """
    definitions = {name: _object(cls) for cls, name in _NAMES.items()}
    for name in ("record", "action", "rules", "stakes"):  # the others may gain members
        definitions[name]["additionalProperties"] = False
    definitions["action"] |= {
        "oneOf": [{"required": [verb]} for verb in VERBS],
        "dependentRequired": {name: [verb] for verb, (name, _) in BESIDE.items()},
    }
    own = ["seat", "hand", "legal_actions"]
    definitions["public_view"]["not"] = {"anyOf": [{"required": [n]} for n in own]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "doudizhu",
        "anyOf": [
            {"$ref": f"#/$defs/{name}"}
            for name in definitions
            if name not in _ONLY_PARTS
        ],
        "$defs": definitions,
    }


def _object(cls: Any) -> dict[str, Any]:
    hints = typing.get_type_hints(cls, include_extras=True)
    return {
        "description": cls.__doc__ or "",
        "type": "object",
        "properties": {name: _of_type(hint) for name, hint in hints.items()},
        "required": [name for name in hints if name in cls.__required_keys__],
    }


def _of_type(hint: Any) -> dict[str, Any]:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.NotRequired:
        return _of_type(arguments[0])
    if origin is Annotated:
        return _of_type(arguments[0]) | {
            keyword: [*value] if isinstance(value, tuple) else value
            for keyword, value in arguments[1].keywords
        }
    if origin in (Union, UnionType):
        return {"anyOf": [_of_type(argument) for argument in arguments]}
    if origin is Literal:
        return {"const": arguments[0]}
    if origin is list:
        return {"type": "array", "items": _of_type(arguments[0])}
    if origin is dict and arguments[1] is not Any:
        keys, values = map(_of_type, arguments)
        return {"type": "object", "propertyNames": keys, "additionalProperties": values}
    if hint is _shapes.ActionDict:  # inside anything else, it has its seat
        return {"$ref": "#/$defs/action", "required": ["seat"]}
    if hint in _NAMES:
        return {"$ref": f"#/$defs/{_NAMES[hint]}"}
    return {"type": JSON_TYPES[origin or hint]}
