"""The command as a real process."""

import functools
import os
import re
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from doudizhu import BACKEND, Game, Phase, record

from ..search.test_search import ENDLESS
from ..support import heed_ctrl_c, mostly_slow, posix_only, run_python
from .test_play import TAKE_EVERY_HINT

COMMAND = ["-m", "doudizhu"]


def test_the_script_is_installed():
    script = Path(sysconfig.get_path("scripts")) / "doudizhu"
    assert subprocess.check_output([script, "classify", "BR"]).startswith(b"BR  rocket")


@pytest.mark.parametrize("encoding", mostly_slow(["utf-8", "gbk", "ascii"]))
def test_a_whole_game_on_any_console(tmp_path, encoding):
    path = tmp_path / "games.jsonl"
    result = run_python(
        *COMMAND,
        "play",
        "--seed=3",
        f"--save={path}",
        input=b"\xff\xe2\x99\xa0\n" + TAKE_EVERY_HINT.encode(),
        env={"PYTHONIOENCODING": encoding},
        encoding=None,
    )
    assert (result.returncode, result.stderr) == (0, b"")
    (game,) = record.read(path)
    assert game.phase is Phase.OVER
    assert f": {game.points[0]:+}" in result.stdout.decode(encoding)


@pytest.mark.parametrize(
    ("encoding", "expected"), [("gbk", "BR  rocket (火箭)"), ("ascii", "BR  rocket")]
)
@pytest.mark.slow
def test_legacy_encodings_get_only_characters_they_can_show(encoding, expected):
    options = {"env": {"PYTHONIOENCODING": encoding}, "encoding": encoding}
    assert run_python(*COMMAND, "classify", "王炸", **options).stdout == expected + "\n"
    failed = run_python(*COMMAND, "classify", "♠3♠3", **options)
    assert (failed.returncode, failed.stderr.count("\n")) == (1, 1)


@pytest.mark.parametrize("line", ["classify 3", "moves 333444555666777888999TTT"])
def test_a_closed_pipe_prints_no_error(line):
    reader, writer = os.pipe()
    os.close(reader)
    result = run_python(*COMMAND, *line.split(), stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, "")


@posix_only
@pytest.mark.slow
def test_a_long_solve_shows_progress_on_a_terminal_and_stops_for_ctrl_c():
    screen, terminal = os.openpty()
    with subprocess.Popen(
        [sys.executable, *COMMAND, "solve", *map(str, ENDLESS.hands), "--timeout=60"],
        stderr=terminal,
        preexec_fn=heed_ctrl_c,  # noqa: PLW1509
    ) as process:
        shown = os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    shown += os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)
    assert b"solving" in shown
    assert b"Traceback" not in shown


@posix_only
def test_commands_work_without_locks_threads_or_processes(tmp_path):
    """That is how WebAssembly is."""
    code = """
import _thread, sys
def refuse(*arguments, **options):
    raise RuntimeError("can't start new thread")
_thread.start_new_thread = _thread.start_joinable_thread = refuse
sys.modules.pop("threading", None)
sys.modules.update(fcntl=None, _multiprocessing=None, ctypes=None)
from doudizhu._cli.main import main
lines = "replay games", "solve 34 A", "duel basic random --deals 1", "play --save games"
sys.exit(max(main(line.split()) for line in lines))
"""
    record.append(tmp_path / "games", Game.deal(1))
    result = run_python("-c", code, cwd=tmp_path, input="quit\n")
    assert (result.returncode, result.stderr) == (0, "")
    assert len(list(record.read(tmp_path / "games"))) == 2


def test_the_version_names_the_back_end_and_the_vector_path(run):
    path = "(, (plain C|AVX2|AVX-VNNI|NEON))" if BACKEND == "c" else ""
    pattern = rf"doudizhu [\d.]+ \({BACKEND} back end{path}\)\n"
    assert re.fullmatch(pattern, run("--version")[1])


def start_playing(path, **options):
    """Start a game that will be saved, and wait until it asks something."""
    process = subprocess.Popen(
        [sys.executable, "-u", *COMMAND, "play", "--seed=7", f"--save={path}"],
        **dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE),
        **options,
    )
    while b"Your hand" not in process.stdout.readline():
        assert process.poll() is None
    return process


def test_two_games_that_end_together_are_both_saved(tmp_path):
    path = tmp_path / "games.jsonl"
    with start_playing(path) as one, start_playing(path) as other:
        for process in (one, other):
            process.stdin.write(b"quit\n")
        for process in (one, other):
            process.stdin.flush()
        assert one.wait() == other.wait() == 0
    assert len(list(record.read(path))) == 2


@posix_only
@pytest.mark.parametrize("name", mostly_slow(["SIGTERM", "SIGINT", "SIGHUP"]))
def test_a_game_that_is_stopped_is_saved(tmp_path, name):
    path, number = tmp_path / "games.jsonl", getattr(signal, name)
    restore_default = functools.partial(signal.signal, number, signal.SIG_DFL)
    with start_playing(path, preexec_fn=restore_default) as process:
        process.send_signal(number)
        assert process.wait() == 128 + number
        assert process.stderr.read().strip() == b""
    assert [game.start for game in record.read(path)] == [Game.deal(7)]
