"""The command in a Windows console that has the Chinese code page, 936."""

import json
import locale
import subprocess
from pathlib import Path

import pytest

from doudizhu import Bid, Game, record

from ..search.test_search import ENDLESS
from ..support import run_python

pytestmark = pytest.mark.windows

USER = Path(__file__).with_name("windows_console.py")
OBEYS_COLOUR_CODES = 4
TALKER = """
import time
def bot(view):
    print("thinking", flush=True)
    time.sleep(60)
"""


def in_console(line, *more, steps=(), **options):
    """Return the command's exit status, the screen, and the console's output mode."""
    job = json.dumps([["-m", "doudizhu", *line.split(), *map(str, more)], steps])
    flags = subprocess.CREATE_NO_WINDOW  # it gets a console of its own, out of sight
    result = run_python(USER, job, creationflags=flags, input="", **options)
    assert result.stderr == ""
    return json.loads(result.stdout)


@pytest.fixture
def path(tmp_path):
    (folder := tmp_path / "我的 文档").mkdir()
    return folder / "牌 谱.jsonl"


def test_chinese_can_be_typed_and_suits_are_shown_in_colour(path):
    steps = [("不叫：", "三分"), ("明牌吗", "退出")]
    status, screen, mode = in_console(
        "play --seed 7 --lang zh --save",
        path,
        steps=steps,
        env={"PYTHONIOENCODING": ""},
    )
    assert (status, "♠" in screen, mode & OBEYS_COLOUR_CODES) == (0, True, 4)
    (game,) = record.read(path)
    assert Bid(0, 3) in game.history


@pytest.mark.parametrize("action", ["Ctrl-C", "close"])
def test_a_game_that_is_stopped_is_saved_once(path, action):
    steps = [("or pass:", "3"), ("y/n:", action)]
    status, screen, _ = in_console("play --seed 7 --save", path, steps=steps)
    (game,) = record.read(path)
    assert (game.start, game.history[-1]) == (Game.deal(7), Bid(0, 3))
    assert "Traceback" not in screen
    assert status == 130 or action == "close"


@pytest.mark.skipif(locale.getencoding() != "cp936", reason="needs a Chinese Windows")
def test_redirected_text_is_in_the_systems_language_and_code_page(path):
    env = dict.fromkeys(["PYTHONIOENCODING", "LANG", "LC_ALL"], "") | {
        "PYTHONUTF8": "0"
    }
    command = "-m", "doudizhu", "play", "--seed=7", "--save", path
    result = run_python(*command, input="三分\n退出\n", encoding="gbk", env=env)
    assert (result.returncode, result.stderr) == (0, "")
    assert "你的手牌：3 3 3 4 5 5 7 8" in result.stdout  # GBK has no suit symbols
    assert str(path) in result.stdout
    assert "\x1b" not in result.stdout


def test_ctrl_c_stops_a_long_solve():
    steps = [("solving", "Ctrl-C")]
    status, screen, _ = in_console("solve --threads 2", *ENDLESS.hands, steps=steps)
    assert (status, screen.strip("^C")) == (130, "")


def test_ctrl_c_stops_a_duel_and_its_workers_quietly(tmp_path):
    (tmp_path / "talker.py").write_text(TALKER)
    status, screen, _ = in_console(
        "duel talker:bot basic --jobs 2",
        steps=[("thinking thinking", "Ctrl-C")],
        cwd=tmp_path,
        env={"TMPDIR": str(tmp_path)},
    )
    assert (status, screen.strip("^C ")) == (130, "thinking thinking")
    assert not [*tmp_path.glob("doudizhu-*")]
