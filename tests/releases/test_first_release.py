"""The tour prints and stores the same here as on the release, which nox installs."""

import json
import re
import shutil
from pathlib import Path

import pytest

import doudizhu

from ..support import output_of, run_python

pytestmark = pytest.mark.release

TOUR = Path(__file__).with_name("tour.py")
INSTALLED = Path(doudizhu.__path__[0]).parent


# Refused by the release, and accepted now: Move takes the spellings of two decks.
NOW_ACCEPTED = ("/hand 33333/2/", "/hand BB/2/")
# An error in the release, and a warning now: render() with no mode.
NOW_WARNED = "-Wignore:to render"


def tour(library, *arguments):
    """Run the tour on the copy of the package that is in the folder *library*."""
    result = run_python(NOW_WARNED, TOUR, *arguments, env={"PYTHONPATH": str(library)})
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout or "null")


def losses(old, new, place=""):
    """List what *new* lacks of *old*. An object may gain members, and that is all."""
    if isinstance(old, dict) and isinstance(new, dict):
        pairs = [(key, old[key], new.get(key, "(missing)")) for key in old]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        pairs = zip(range(len(old)), old, new, strict=True)
    else:
        same = (type(old), old) == (type(new), new)
        return [] if same else [f"{place}: {old!r:.200} became {new!r:.200}"]
    return [loss for key, a, b in pairs for loss in losses(a, b, f"{place}/{key}")]


class Release:
    """What the release prints and stores."""

    def __init__(self, library, folder):
        self.library, self.folder = library, folder
        self.told = tour(library, "tell")
        tour(library, "store", folder)
        self.opened = tour(library, "open", folder)

    def lost_by(self, library, folder):
        tour(library, "store", folder)
        ours, theirs = (
            (place / "games.jsonl").read_bytes().splitlines()
            for place in (folder, self.folder)
        )
        told = losses(self.told, tour(library, "tell"))
        return [
            *(loss for loss in told if not loss.startswith(NOW_ACCEPTED)),
            *losses(self.opened, tour(library, "open", self.folder), "its files"),
            *losses(self.opened, tour(self.library, "open", folder), "our files"),
            *losses(theirs, ours, "records"),
        ]


@pytest.fixture(scope="module")
def release(request, tmp_path_factory):
    library = Path(request.config.getoption("--release")).resolve()
    code = "import doudizhu; print(doudizhu.__version__, doudizhu.__path__[0])"
    found = run_python("-c", code, env={"PYTHONPATH": str(library)}).stdout.strip()
    assert found == f"1.0.0 {library / 'doudizhu'}"
    assert library != INSTALLED
    return Release(library, tmp_path_factory.mktemp("release"))


def edited(folder, *edits):
    """Copy the package into *folder*, and replace some texts in its source."""
    shutil.copytree(INSTALLED / "doudizhu", folder / "doudizhu")
    sources = {path: path.read_text("utf-8") for path in folder.rglob("*.py")}
    for old, new in edits:
        (path,) = [path for path, source in sources.items() if old in source]
        sources[path] = sources[path].replace(old, new, 1)
        path.write_text(sources[path], "utf-8")
    return folder


def test_nothing_that_was_released_has_moved(release, tmp_path):
    assert release.lost_by(INSTALLED, tmp_path) == []


def test_the_tour_names_all_that_was_released(release):
    """Attributes need no naming, because the tour prints all those of each value."""
    source, unused = set(re.findall(r"\w+", TOUR.read_text("utf-8"))), set()
    for path, members in release.told.items():
        if path.startswith("doudizhu."):
            methods = {name for name, m in members.items() if isinstance(m, dict)}
            names = {path.rpartition(".")[2], *methods} - {"call"}
            unused |= names - source
    # Classes that the library makes, and a program only receives.
    printed = set(re.findall(r'"class": "doudizhu\.(\w+)"', json.dumps(release.told)))
    assert unused - printed == {"Action"}  # which is only for annotations


def test_the_comparison_notices_a_break(release, tmp_path):
    library = edited(
        tmp_path,
        ('b"doudizhu:%x" % number', 'b"doudizhu-%x" % number'),
        ("\ndef beats(", "\ndef beats(cards, /, *_, **__): ...\ndef _("),
    )
    lost = "\n".join(losses(release.told, tour(library, "tell")))
    assert "/deals/" in lost
    assert "/doudizhu.beats/call/" in lost


def before(text, addition):
    return text, addition + text


# What a new game may need. Each of these is made where it could do the most harm.
NEW_MEMBERS = [
    before('    UP = "landlord_up"', '    SPARE = "spare"\n'),
    before("    BIDDING = auto()", "    SPARE = auto()\n"),
]
NEW_FIELDS = [
    before("    base: int = 0\n", "    spare: int = 7\n"),  # in Terms
    before("    kicker_repeats: int = ", "    spare: int = 7\n"),  # in Rules
    before(
        "\n\n@attrs.frozen(getstate_setstate=False)\nclass Play",  # ends Double
        "    spare: int = attrs.field(default=7, repr=False)\n",
    ),
]


def test_a_new_role_and_phase_move_nothing_but_the_lists_of_them(release, tmp_path):
    lost = release.lost_by(edited(tmp_path, *NEW_MEMBERS), tmp_path)
    assert [loss.partition(":")[0] for loss in lost] == ["/loops/1", "/loops/2"]


def test_new_fields_and_a_new_option_move_nothing(release, tmp_path):
    library = edited(tmp_path, *NEW_FIELDS)
    assert release.lost_by(library, tmp_path) == []
    code = f"""
import json, pickle
from doudizhu import Game, Rules, record
old = pickle.load(open({str(release.folder / "4.pickle")!r}, "rb"))
game = Game.deal(1, rules=Rules(spare=8))
line = record.dumps(game)
print(old["actions"][2].spare, old["rules"][0].spare, json.loads(line)["format"],
      game.view(0).to_dict()["format"],
      record.loads(line) == pickle.loads(pickle.dumps(game)) == game)
"""
    assert output_of(code, env={"PYTHONPATH": str(library)}) == "7 7 2 2 True"
