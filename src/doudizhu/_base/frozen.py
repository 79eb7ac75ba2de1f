"""Filling in frozen objects whose fields are already known to be good."""

from collections.abc import Callable
from typing import Any

new = object.__new__


def setters(cls: type, *names: str) -> list[Callable[[Any, Any], None]]:
    """Return a function to set each slot. They take half the time of ``__init__``."""
    return [getattr(cls, name).__set__ for name in names]
