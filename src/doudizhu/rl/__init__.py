"""Many tables at once, action ids, card vectors and a PettingZoo environment.

This is the ``rl`` extra. The environment needs PettingZoo, and the rest only NumPy.
"""

import contextlib as _contextlib
import typing as _typing
from collections import abc as _abc

from .._base import publishing as _publishing


@_contextlib.contextmanager
def _naming_the_extra() -> _abc.Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name not in ("numpy", "gymnasium", "pettingzoo"):
            raise
        raise ModuleNotFoundError(
            f"doudizhu.rl needs {error.name}: pip install 'doudizhu-rules[rl]', "
            "or pip install '.[rl]' in a clone",
            name=error.name,
        ) from None


with _naming_the_extra():
    from ._action_space import ActionSpace
    from ._batch import Batch
    from ._choices import best
    from ._step import Step, observe
    from ._vectors import encode, encode_many

__all__ = [
    "ActionSpace",
    "Batch",
    "Env",
    "Step",
    "best",
    "encode",
    "encode_many",
    "env",
    "observe",
]

if _typing.TYPE_CHECKING:
    from ._env import Env, env
else:

    def __getattr__(name: str) -> object:
        """Load the environment, and so PettingZoo, when it is first used."""
        if name not in ("Env", "env"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        with _naming_the_extra():
            from . import _env
        return globals().setdefault(name, getattr(_env, name))

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


_publishing.publish(globals(), __name__)
