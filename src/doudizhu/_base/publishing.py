"""Giving classes and functions their public paths, such as ``doudizhu.Hand``.

A pickle stores the path of each class and function in it. That must be the public
path, because private modules move from one release to the next.
"""

import inspect
from typing import Any


def publish(module: dict[str, Any], path: str) -> None:
    """Give a *path* to everything in the ``__all__`` of a module's ``globals()``."""
    for value in map(module.get, module["__all__"]):
        if not callable(value) or not _is_private(value):
            continue
        if isinstance(value, type):
            _publish_methods(value, path)
            # Annotations that are strings could not be resolved in the public module.
            if str in map(type, inspect.get_annotations(value).values()):
                value.__annotations__ = inspect.get_annotations(value, eval_str=True)
        value.__module__ = path


def _is_private(value: object) -> bool:
    return value.__module__.startswith("doudizhu.") and "._" in value.__module__


def _publish_methods(cls: type, path: str) -> None:
    """Publish the methods that *cls* defines or inherits from a private class."""
    for base in filter(_is_private, cls.__mro__):
        for name, member in vars(base).items():
            method = getattr(member, "__func__", member)  # unwraps a static method
            is_function = hasattr(method, "__code__") or hasattr(method, "__wrapped__")
            if is_function and method.__module__ == base.__module__:
                method.__module__ = path
                method.__qualname__ = f"{cls.__name__}.{name}"
