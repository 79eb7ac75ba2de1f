"""Two copies of the library in one process, one on each back end."""

import importlib
import json
import os
import sys
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any
from unittest import mock

PRESETS = ["QQ", "DOUZERO", "RLCARD", "OPEN_SPIEL", "PAGAT"]
PRESETS += ["WILD", "DOUBLE_WILD", "HAPPY", "TWO_PLAYER", "FOUR_PLAYER"]
MODULES = "bots", "notation", "record", "search", "svg", "rl._engine"


def load(
    backend: str,
    modules: Iterable[str] = MODULES,
    folder: str | None = None,
) -> ModuleType:
    """Import a copy of the package, perhaps from *folder*, that is nobody else's."""

    def ours() -> list[str]:
        return [name for name in sys.modules if name.split(".")[0] == "doudizhu"]

    others = {name: sys.modules.pop(name) for name in ours()}
    with (
        mock.patch.dict(os.environ, DOUDIZHU_PURE_PYTHON=str(int(backend == "python"))),
        mock.patch.object(sys, "path", [folder, *sys.path] if folder else sys.path),
    ):
        for name in modules:
            importlib.import_module(f"doudizhu.{name}")
        package = sys.modules["doudizhu"]
        assert package.Game  # which loads on demand, and could not once it is hidden
    for name in ours():
        del sys.modules[name]
    sys.modules.update(others)
    assert backend == package.BACKEND
    return package


def _check_words(package: ModuleType, error: Any) -> None:
    """Require that an error has the facts of its detail, and so can be put in words."""
    facts = json.loads(json.dumps(error.to_dict()))["facts"]
    assert facts.keys() >= {*package._base.details.DETAILS[error.detail].facts}
    for lang in ("en", "zh"):
        assert len(package.describe(error, lang).splitlines()) == 1


class Twins:
    def __init__(self) -> None:
        self.c, self.python = load("c"), load("python")

    def agree(
        self, call: Callable[[ModuleType], object], *also: type[Exception]
    ) -> None:
        """Require the same value or the same error, which must be ours or *also*."""
        outcomes = []
        for package in (self.c, self.python):
            try:
                outcomes.append(repr(call(package)))
            except (package.DoudizhuError, *also) as error:
                outcomes.append(f"{type(error).__name__}: {error} {vars(error)}")
                if isinstance(error, package.DoudizhuError):
                    _check_words(package, error)
        assert outcomes[0].isprintable(), outcomes
        assert outcomes[0] == outcomes[1], outcomes
