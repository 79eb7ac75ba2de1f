"""Action ids, card vectors and a PettingZoo environment. This is the ``rl`` extra."""

from .._base import old_paths as _old_paths
from .._base import publishing as _publishing

try:
    from ._action_space import ActionSpace
    from ._env import Env, env
    from ._vectors import encode, encode_many
except ModuleNotFoundError as _error:
    if _error.name not in ("numpy", "gymnasium", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        f"doudizhu.rl needs {_error.name}: pip install 'doudizhu-rules[rl]', "
        "or pip install '.[rl]' in a clone",
        name=_error.name,
    ) from None

__all__ = ["ActionSpace", "Env", "encode", "encode_many", "env"]

_publishing.publish(globals(), __name__)

_old_paths.keep_path("doudizhu.rl._actions", ActionSpace=ActionSpace)
_old_paths.keep_path("doudizhu.rl._encoding", encode=encode, encode_many=encode_many)
_old_paths.keep_path("doudizhu.rl._env", Env=Env, env=env)
