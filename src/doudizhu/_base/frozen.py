"""Base classes for immutable values."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn

import attrs

from .details import make_error

new = object.__new__  # makes an instance without calling __init__


class Frozen:
    """A base class that refuses changes, as a frozen attrs class does.

    A value with packed cards must not be an attrs class itself. ``attrs.asdict``,
    ``attrs.evolve`` and cattrs would copy its fields and lose its cards.
    """

    __slots__ = ("__weakref__",)

    if not TYPE_CHECKING:  # otherwise a type checker would allow any assignment

        def __setattr__(self, name: str, value: object) -> None:
            raise attrs.exceptions.FrozenInstanceError

        def __delattr__(self, name: str) -> None:
            raise attrs.exceptions.FrozenInstanceError


class FrozenDict(dict[str, int]):
    """A mapping that refuses changes. It is a dict so that ``json`` can write it."""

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

    They are faster than ``object.__setattr__``, but harder to read. Use them only where
    ``benchmarks/setters.py`` shows a gain.
    """
    return [getattr(cls, name).__set__ for name in names]


class PickledByName:
    """A base for attrs classes whose old pickles must load after a field is added.

    A field that is missing from a pickle gets its default. So the default of a new
    field must keep the old behaviour. Define the class with
    ``getstate_setstate=False``, or attrs overrides these methods.
    """

    __slots__ = ()

    def __getstate__(self: Any) -> dict[str, Any]:
        return attrs.asdict(self, recurse=False)

    def __setstate__(self: Any, state: dict[str, Any]) -> None:
        fields = attrs.fields_dict(type(self))
        if unknown := state.keys() - fields.keys():
            message = f"the pickled field {min(unknown)!r} needs a later release"
            raise make_error("newer_pickle", f"{message} of doudizhu")
        for name, field in fields.items():
            object.__setattr__(self, name, state.get(name, field.default))


def changed_fields(value: Any, show: Callable[[Any], str]) -> str:
    """Return the fields of an attrs class that are not defaults, for a ``repr``."""
    return ", ".join(
        f"{field.name}={show(item)}"
        for field in attrs.fields(type(value))
        if (item := getattr(value, field.name)) != field.default
    )
