"""Frozen classes that are not attrs classes, and a quick way to fill any in.

A value that keeps its cards packed must not be an attrs class: ``attrs.asdict`` and
``attrs.evolve``, and so cattrs, would copy its fields and lose its cards.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import attrs

from .._backend import core

F = TypeVar("F", bound=Callable[..., object])

new = object.__new__  # an instance with nothing set, for code that fills it in


class Frozen:
    """Refuses changes, as a frozen attrs class does."""

    __slots__ = ("__weakref__",)

    if not TYPE_CHECKING:  # or a type checker would let any name be assigned

        def __setattr__(self, name: str, value: object) -> None:
            raise attrs.exceptions.FrozenInstanceError

        def __delattr__(self, name: str) -> None:
            raise attrs.exceptions.FrozenInstanceError


class FrozenDict(dict[str, int]):
    """A mapping that refuses changes. ``json`` and ``attrs.asdict`` take only dicts."""

    __slots__ = ()

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("this mapping cannot be changed")

    if not TYPE_CHECKING:
        __setitem__ = __delitem__ = __ior__ = _refuse
        clear = pop = popitem = setdefault = update = _refuse

        def __hash__(self) -> int:
            return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[object, ...]:
        return dict, (dict(self),)


def setters(cls: type, *names: str) -> list[Callable[[Any, Any], None]]:
    """Return a function that sets each slot of a frozen class.

    They are quicker than ``object.__setattr__`` and harder to follow, so each use is
    one that ``benchmarks/setters.py`` shows to be worth it.
    """
    return [getattr(cls, name).__set__ for name in names]


def fills(cls: type, *slots: str) -> Callable[[F], F]:
    """Let C replace a function that only puts its arguments in a new *cls*'s slots."""
    return lambda function: core.fast_constructor(function, cls, slots)
