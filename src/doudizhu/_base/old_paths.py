"""Private paths that got into release 1.0.0's pickles, and so must still be found.

It gave its public path to each class, but not to their methods, nor to the functions
of ``rl``. So a stored ``functools.partial(Game.deal)`` names ``doudizhu._game``.
"""

import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any


def keep_path(path: str, **values: object) -> None:
    """Make the values importable from a module, which need no longer have a file."""
    vars(sys.modules.setdefault(path, ModuleType(path))).update(values)


def keep_path_on_demand(path: str, name: str) -> None:
    """Do the same for a name of ``doudizhu``, but load it only if it is wanted."""
    package = sys.modules["doudizhu"]

    def find(wanted: str) -> object:
        if wanted != name:
            raise AttributeError(f"module {path!r} has no attribute {wanted!r}")
        return getattr(package, name)

    keep_path(path, __getattr__=find)


class SharedMethods:
    """Stands for the base class of Game and View. Each method works on either."""

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda table, *args, **options: getattr(table, name)(*args, **options)
