"""A name for annotations of JSON, which loads their types only if they are read.

Those ``TypedDict``s are in ``record``. On Python 3.11 they may need typing_extensions,
which is too slow to load for every program.
"""

import importlib
from typing import TYPE_CHECKING

__all__ = ["record"]


class _RecordOnDemand:
    def __getattr__(self, name: str) -> object:
        if name.startswith("_"):  # as doctest and inspect ask of all that they meet
            raise AttributeError(name)
        return getattr(importlib.import_module("doudizhu.record"), name)


if TYPE_CHECKING:
    from .. import record
else:
    record = _RecordOnDemand()
