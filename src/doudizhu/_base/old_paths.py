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


class SharedMethods:
    """Stands for the base class of Game and View. Each method works on either."""

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda table, *args, **options: getattr(table, name)(*args, **options)
