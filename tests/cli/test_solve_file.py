"""``solve --file``."""

import gzip
import io
import json
import sys

import pytest

from doudizhu._cli.main import main

from ..search.test_search import ENDLESS
from ..support import Terminal, run_python

LINES = """\
# two puzzles
3KK A

346T222 679TTK --turn down  # the peasant leads
34 A
"""
ANSWERS = (
    "line 2: landlord wins with KK\nline 4: down wins with TT\nline 5: landlord loses\n"
)
MIXED = "3 KK, A", "3,K,K A", "3 4,5 6", "3|KK,A", "3|KK/A", "3\tKK;A", "3 KK，A"


@pytest.fixture
def solve(run, tmp_path):
    def solve(text, options="", encoding="utf-8"):
        path = tmp_path / "positions.txt"
        path.write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return run(f"solve {options} --file", path)

    return solve


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_each_line_is_one_position(solve, encoding, ending):
    assert solve(LINES.replace("\n", ending), encoding=encoding) == (0, ANSWERS, "")


def test_standard_input_threads_and_chinese(run, solve):
    assert run("solve --file - --threads 2", typed=LINES) == (0, ANSWERS, "")
    assert (
        solve(LINES, "--lang zh")[1]
        == "第2行：地主必胜：对K\n第4行：农民必胜：对10\n第5行：地主必败\n"
    )


@pytest.mark.parametrize(
    "line",
    [
        "3KK\tA",
        "3 K K | A",
        "3 K K/A",
        "3KK;A;",
        "3KK,A",
        "3KK, A",
        "3KK，A",
        '"3 K K" A',
        "“3 K K”　A",
        '"3KK","A"',
        '"3,K,K" A',
        '"3, K, K" , A',
        "3 K K\t|\tA",
        "3KK,A,,",
        "3, K, K | A",
        "3KK\tA\t--turn landlord",
    ],
)
def test_the_accepted_separators_between_hands(solve, line):
    assert solve(line) == (0, "line 1: landlord wins with KK\n", "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_standard_input_is_decoded_like_a_file_in_any_locale(encoding):
    command = "-m", "doudizhu", "solve", "--file", "-"
    typed, env = "3 对K | 尖\r\n".encode(encoding), {"PYTHONIOENCODING": "gbk"}
    result = run_python(*command, input=typed, encoding=None, env=env)
    assert (result.stdout.strip(), result.stderr) == (
        b"line 1: landlord wins with KK",
        b"",
    )


def test_command_line_options_are_the_defaults_for_each_line(solve):
    text = "33345 6\n33345 6 --turn down\n33345 6\n"
    out = solve(text, "--ban trio_with_single")[1]
    assert (
        out
        == "line 1: landlord loses\nline 2: down wins with 6\nline 3: landlord loses\n"
    )
    out = solve("33345 6 --ban trio_with_single\n33345 6\n37 4 5 --wild 7", "--json")[1]
    assert [json.loads(line)["wins"] for line in out.splitlines()] == [
        False,
        True,
        True,
    ]


def test_a_position_that_runs_out_of_time_does_not_stop_the_rest(solve):
    text = " ".join(map(str, ENDLESS.hands)) + "\n34 A"
    late, lost = map(json.loads, solve(text, "--timeout 0.2 --json")[1].splitlines())
    assert late == {"number": 1, "wins": None, "move": None, "line": [], "roles": []}
    assert (lost["number"], lost["wins"]) == (2, False)
    assert solve("3 4", "--timeout 0") == (
        0,
        "line 1: the search did not finish in time\n",
        "",
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("3KK", "hands"),
        ("3KK Z", "'Z'"),
        ("3KK A --turn left", "'left' is not one of"),
        ("3KK A --json", "unrecognized arguments: --json"),
        ("3KK A --help", "unrecognized arguments: --help"),
        ("--last 3", "give the cards that are held"),
        ("3KK A --rules wild", "say which ranks"),
        ('"3KK A', "not closed"),
        ('"3KK|A', "not closed"),
        *[(line, "mixes separators") for line in MIXED],
        *[(line, "is empty") for line in ("3||A", "|3|A", "3, ,A", "3\t\tA", '3 "" A')],
        ("3 " * 2000, "too long"),
        ("3 \x1b[2J", "\\x1b"),
        ("对3 A".encode("gbk"), "save it as UTF-8"),
    ],
)
def test_a_bad_line_is_named_before_anything_is_solved(solve, line, words):
    status, out, errors = solve(
        b"3 4\n" + (line if isinstance(line, bytes) else line.encode())
    )
    assert (status, out, errors.count("\n")) == (1, "", 1)
    assert errors.startswith("doudizhu: line 2: ")
    assert words in errors


def test_files_that_have_no_positions(run, solve):
    assert "there are no positions in" in solve("# nothing\n")[2]
    assert "unpack the file" in solve(gzip.compress(b"3 4"))[2]
    assert "No such file" in run("solve --file missing.txt")[2]


@pytest.mark.parametrize("options", ["3 4", "--all", "--play"])
def test_file_cannot_be_combined_with_hands_all_or_play(solve, options):
    status, _, errors = solve("3 4", options)
    assert (status, "--file cannot be used with" in errors) == (2, True)


def test_threads_for_one_position(run):
    assert run("solve 3KK A --threads 2")[1].startswith("landlord wins with KK")
    assert (
        run("solve 3KK A --threads 0")[2]
        == "doudizhu: --threads must be from 1 to 256, not 0\n"
    )


def test_the_progress_bar_is_erased_before_each_result(monkeypatch):
    screen = Terminal()
    monkeypatch.setattr(sys, "stdin", io.StringIO("3 4\n34 A"))
    monkeypatch.setattr(sys, "stdout", screen)
    monkeypatch.setattr(sys, "stderr", screen)
    assert main(["solve", "--file", "-"]) == 0
    rows = screen.getvalue().split("\n")
    assert f"[{'#' * 15}{' ' * 15}] 1 of 2 positions" in rows[1]
    assert rows[1].endswith(" \rline 2: landlord loses")
