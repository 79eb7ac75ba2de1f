"""What a language has to supply. Each has a file of templates, and no logic."""

from collections.abc import Mapping
from enum import Enum
from typing import Any, NamedTuple


class Language(NamedTuple):
    """The templates of one language, which a ``Translator`` fills in."""

    names: Mapping[type[Enum], Mapping[Any, str]]  # for each member of each enum
    moves: Mapping[str, str]  # by kind; the result must parse as the same move
    phrases: Mapping[str, str]
    errors: Mapping[str, str]  # by detail
    commands: Mapping[str, tuple[str, ...]]  # what each does, and then its examples
    arguments: Mapping[str, str]  # help, by "command --name" or else by "--name"
    builtin: Mapping[str, str]  # for argparse's gettext messages, and for errno names


def named(enum: type[Enum], names: str) -> dict[Any, str]:
    """Pair the members of an enum, in order, with names that have | between them."""
    return dict(zip(enum, names.split("|"), strict=True))
