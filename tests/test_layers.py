"""What the import contract cannot see."""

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
BELOW_THE_GAME = {"_core", "_base", "_cards", "_moves", "_play"}


def test_packed_integers_stay_below_the_game_layer():
    packed = r"\._(counts|suits|group|traits|forbidden|parts)\b"
    packed += r"|(packed|settled)_hand|\.packing\b"
    users = {path.parts[0] for path, text in SOURCES.items() if re.search(packed, text)}
    assert users == BELOW_THE_GAME - {"_base"}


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
