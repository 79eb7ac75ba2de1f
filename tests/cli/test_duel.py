import json
import os
import signal
import subprocess
import sys
import time

import pytest

from doudizhu import Rules, bots
from doudizhu._cli.main import main

from ..support import Terminal, heed_ctrl_c, posix_only

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
OWN = """
import os, sys, time
from doudizhu import Bid
def first(view): return view.legal_actions()[0]
class First:
    def __call__(self, view): return first(view)
def broken(view): raise KeyError("\\x1b[2J")
def fatal(view): os._exit(1)
def leaver(view): sys.exit(0)
def asleep(view):
    open(f"{os.getpid()}.started", "w").close()
    time.sleep(60)
nameless = lambda view: first(view)
number = 3
"""


@pytest.fixture
def own(tmp_path, monkeypatch):
    """Work in a folder with a module of bots."""
    (tmp_path / "own.py").write_text(OWN)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield tmp_path
    sys.modules.pop("own", None)


def test_a_bot_wins_half_its_games_against_itself(run):
    status, out, errors = run("duel basic 普通 --deals 3")
    title, _, both, landlord, peasants = out.splitlines()
    assert (status, errors) == (0, "")
    assert title.startswith("basic against 普通, on 3 deals")
    assert (both.split()[2], both.split()[5]) == ("0.500", "+0.00")
    assert float(landlord.split()[2]) + float(peasants.split()[2]) == pytest.approx(1)


def test_the_json_is_the_result_for_those_rules_and_that_seed(run):
    data = json.loads(run("duel random basic --deals 4 --seed 3 --rules two --json")[1])
    result = bots.duel(bots.Random(), bots.Basic(), 4, seed=3, rules=Rules.TWO_PLAYER)
    assert (data["deals"], data["adp"]) == (4, result.adp)
    assert data["peasants"]["adp_interval"] == [*result.peasants.adp_interval]


def test_your_own_bot_is_found_in_the_current_folder_by_every_process(run, own):
    alone = run("duel own:first random --deals 4 --json")
    assert alone[::2] == (0, "")
    assert run("duel own.py:First random --deals 4 --json --jobs 2") == alone


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("basic", 2, "required: B"),
        ("basic best", 2, "'best' is not one of random, basic, search, module:name"),
        ("basic basic --deals 0", 1, "--deals must be"),
        ("basic basic --jobs 0", 1, "--jobs must be"),
        ("basic mine:bot", 1, "cannot use mine:bot: ModuleNotFoundError"),
        ("basic own:second", 1, "no attribute 'second'"),
        ("basic own:number", 1, "number must be a function"),
        ("basic own:nameless --jobs 2", 1, "pickle"),
        ("basic own:fatal --jobs 2 --deals 1", 1, "terminated abruptly"),
        ("basic own:leaver --jobs 2", 1, "raised SystemExit: 0"),
        ("own:broken basic --seed 2", 1, r"\x1b[2J' (in the deal of seed 2000000000"),
    ],
)
def test_a_failure_is_one_line_with_its_cause(run, own, line, status, cause):
    result = run(f"duel {line}")
    assert (*result[:2], result[2].count("\n")) == (status, "", 1)
    assert cause in result[2]


def test_a_terminal_gets_a_progress_bar_that_is_erased(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    assert main(["duel", "random", "random", "--deals", "2"]) == 0
    _, half, whole, blank, end = terminal.getvalue().split("\r")
    assert half == f"[{'#' * 15}{' ' * 15}] 1 of 2 deals"
    assert (blank.strip(), len(blank) >= len(whole), end) == ("", True, "")


@posix_only
@pytest.mark.slow
@pytest.mark.parametrize(
    ("send", "name", "ending"),
    [
        ("killpg", "SIGINT", (b"\n", 130)),
        ("kill", "SIGINT", (b"\n", 130)),
        ("kill", "SIGTERM", (b"", 143)),
        ("kill", "SIGKILL", (None, -9)),
    ],
)
def test_a_signal_stops_every_process_at_once_and_quietly(own, send, name, ending):
    command = [sys.executable, "-m", "doudizhu", "duel", "own:asleep", "basic"]
    with subprocess.Popen(
        [*command, "--jobs=2"],
        stderr=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(own)},
        start_new_session=True,
        preexec_fn=heed_ctrl_c,  # noqa: PLW1509
    ) as duel:
        while len([*own.glob("*.started")]) < 2 and duel.poll() is None:
            time.sleep(0.05)
        getattr(os, send)(duel.pid, getattr(signal, name))
        _, errors = duel.communicate(timeout=30)  # which waits for the workers too
    assert (None if name == "SIGKILL" else errors, duel.returncode) == ending
