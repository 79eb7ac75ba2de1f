"""What a language has to supply. Each has a file of templates, and no logic."""

from collections.abc import Mapping
from enum import Enum
from typing import Any, NamedTuple


class Language(NamedTuple):
    """Templates are for ``str.format``, and ``translator`` words what fills them."""

    names: Mapping[type[Enum], Mapping[Any, str]]  # for each member of each enum
    moves: Mapping[str, str]  # by kind; what they give must read back as the move
    phrases: Mapping[str, str]
    errors: Mapping[str, str]  # by detail


def named(enum: type[Enum], names: str) -> dict[Any, str]:
    """Pair the members of an enum, in order, with names that have | between them."""
    return dict(zip(enum, names.split("|"), strict=True))
