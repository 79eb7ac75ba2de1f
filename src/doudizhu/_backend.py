"""Chooses between the C core and its Python twin."""

import functools
import importlib.util
import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar

__all__ = ["BACKEND", "MAX_MEMORY", "MOST_THREADS", "Check", "core", "never_stop"]

MOST_THREADS = 256  # that the C core takes for one job
MAX_MEMORY = 256 << 20  # in bytes, for the tables of one search

# The core calls one now and then, and it may raise to stop the search.
Check: TypeAlias = Callable[[], None]

_forced = os.environ.get("DOUDIZHU_PURE_PYTHON", "") not in ("", "0")
# The C reads objects as CPython lays them out. PyPy can compile it, but then aborts.
_wanted = sys.implementation.name == "cpython" and not _forced

# A C core that is there but fails to load is an error, not a quiet slowdown.
BACKEND: Literal["c", "python"] = (
    "c" if _wanted and importlib.util.find_spec("doudizhu._native") else "python"
)

if TYPE_CHECKING or BACKEND == "python":
    from . import _core as core
else:
    from . import _native as core


def never_stop() -> None:
    pass


F = TypeVar("F", bound=Callable[..., object])


def with_fast_path(function: F, fast_path: Callable[..., Any], *arguments: object) -> F:
    """Return *function* with one of the core's fast paths in front of it.

    A fast path answers the commonest calls, and hands every unusual or wrong call to
    the function. So each error comes from the same Python code on both back ends.
    """
    fast: F = fast_path(function, *arguments)
    if fast is not function:
        functools.update_wrapper(fast, function)
    return fast
