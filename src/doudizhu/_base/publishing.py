"""Giving classes and functions their public paths, without hiding their source.

Python asks ``__module__`` two questions. Pickles, tracebacks and ``repr`` ask what to
*call* a class, and must hear ``doudizhu``, because private modules move. ``inspect``
and ``typing`` ask where it is *defined*, by looking it up in ``sys.modules``, and must
find the private module that has its source and the names in its annotations.

No plain string answers both, so a public class gets a :class:`ModuleName`. A function
needs none: it knows its own file and globals.
"""

from typing import Any, Self


class ModuleName(str):
    """Reads as the *public* module, and as a dictionary key finds the *private* one."""

    _private: str

    def __new__(cls, public: str, private: str) -> Self:
        name = super().__new__(cls, public)
        name._private = private
        return name

    def __hash__(self) -> int:
        return hash(self._private)

    def __eq__(self, other: object) -> bool:
        return other in (str(self), self._private)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __reduce__(self) -> tuple[object, ...]:
        return str, (str(self),)


def publish(module: dict[str, Any], public: str) -> None:
    """Give a *public* path to all that some ``globals()`` have of their ``__all__``."""
    for name in module["__all__"]:
        value = module.get(name)
        if not callable(value) or not value.__module__.startswith(f"{public}._"):
            continue
        if isinstance(value, type):
            _publish_methods(value, public)
            # From Python 3.13, inspect needs this line number, and renaming drops it.
            line = vars(value).get("__firstlineno__")
            value.__module__ = ModuleName(public, value.__module__)
            if line is not None:
                type.__setattr__(value, "__firstlineno__", line)
        else:
            value.__module__ = public


def _publish_methods(cls: type, public: str) -> None:
    """A method pickles by its path too. One from a private base is named as *cls*'s."""
    for base in cls.__mro__:
        if not base.__module__.startswith(f"{public}._"):
            continue
        for name, member in vars(base).items():
            method = getattr(member, "__func__", member)  # of a static method
            is_function = hasattr(method, "__code__") or hasattr(method, "__wrapped__")
            if is_function and method.__module__ == base.__module__:
                method.__module__ = public
                method.__qualname__ = f"{cls.__name__}.{name}"
