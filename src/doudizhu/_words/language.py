"""What a language has to supply. Each language is one file, with no logic in it."""

from collections.abc import Mapping
from enum import Enum
from typing import Any, NamedTuple


class Language(NamedTuple):
    """The templates of one language, which a ``Translator`` fills in."""

    names: Mapping[type[Enum], Mapping[Any, str]]  # for each member of each enum
    # By kind, or by kind and size, as in "bomb_of_5". The text must parse as the move.
    moves: Mapping[str, str]
    phrases: Mapping[str, str]
    errors: Mapping[str, str]  # by detail
    commands: Mapping[str, tuple[str, ...]]  # a summary, and then examples
    arguments: Mapping[str, str]  # help, by "command --name" or else by "--name"
    builtin: Mapping[str, str]  # for argparse's gettext messages, and for errno names


def named(enum: type[Enum], names: str) -> dict[Any, str]:
    """Pair the members of an enum, in order, with names written as "a|b|c"."""
    return dict(zip(enum, names.split("|"), strict=True))
