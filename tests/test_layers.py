"""Rules about the layers that import-linter cannot check."""

import collections
import re
from pathlib import Path

import doudizhu

from .support import ROOT

PACKAGE = Path(doudizhu.__path__[0])
SOURCES = {
    path.relative_to(PACKAGE): path.read_text(encoding="utf-8")
    for path in PACKAGE.rglob("*.py")
}


def test_above_the_card_play_only_a_packages_engine_sees_packed_integers():
    packed = (
        r"\._(counts|suits|group|traits|forbidden|parts)\b|_packed\.(packing|suits)\b"
    )
    low = {"_packed", "_patterns.py", "_core", "_text", "_cards", "_moves", "_rules"}
    users = {
        path.as_posix()
        for path, text in SOURCES.items()
        if re.search(packed, text) and path.parts[0] not in {*low, "_play"}
    }
    engines = {f"{package}/_engine.py" for package in ("bots", "rl", "search")}
    assert users == engines | {"bots/_costs.py", "notation/_symbols.py"}


def test_no_two_classes_share_a_name():
    names = collections.Counter(
        name
        for text in SOURCES.values()
        for name in re.findall(r"(?m)^class (\w+)", text)
    )
    assert names.most_common(1)[0][1] == 1, names.most_common(3)


def test_the_tests_have_a_folder_for_each_layer():
    layers = {path.parts[0].lstrip("_") for path in SOURCES if len(path.parts) > 1}
    folders = {path.parent.name for path in ROOT.glob("tests/*/test_*.py")}
    assert layers <= folders
