"""The choice between the C core and its Python twin, and ways to use the core."""

import functools
import importlib.util
import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar

F = TypeVar("F", bound=Callable[..., object])

MOST_THREADS = 256  # the most that the C core uses for one job
MAX_MEMORY = 256 << 20  # in bytes, for the tables of one search

_is_python_forced = os.environ.get("DOUDIZHU_PURE_PYTHON", "") not in ("", "0")
# The C reads objects as CPython lays them out. PyPy can compile it, but then aborts.
_is_c_wanted = sys.implementation.name == "cpython" and not _is_python_forced

# If the C core is installed but fails to load, that is an error. Falling back on
# Python would hide the problem.
BACKEND: Literal["c", "python"] = (
    "c" if _is_c_wanted and importlib.util.find_spec("doudizhu._native") else "python"
)

if TYPE_CHECKING or BACKEND == "python":
    from . import _core as core
else:
    core = importlib.import_module("doudizhu._native")

__all__ = ["core"]

# A function that a search calls regularly. It stops the search by raising.
Check: TypeAlias = Callable[[], None]


def never_stop() -> None:
    pass


def with_fast_path(function: F, fast_path: Callable[..., Any], *arguments: object) -> F:
    """Return *function* with one of the core's fast paths in front of it.

    A fast path answers the commonest calls, and hands every unusual or wrong call to
    the function. So each error comes from the same Python code on both back ends.
    """
    fast: F = fast_path(function, *arguments)
    if fast is not function:
        functools.update_wrapper(fast, function)
    return fast


def fills(cls: type, *slots: str) -> Callable[[F], F]:
    """Decorate a function that only makes a *cls* and stores its arguments in *slots*.

    The C core replaces the function with a faster one that does the same.
    """
    return lambda function: core.fast_constructor(function, cls, slots)
