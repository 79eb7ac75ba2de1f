"""``replay --review``."""

import json

import pytest

from doudizhu import record

from ..games import declared, played


@pytest.fixture
def path(tmp_path):
    """The landlord could go out with one play, and leads a 3."""
    path = tmp_path / "game.jsonl"
    path.write_text(record.dumps(played(declared(), "3 4").flee(2)), encoding="utf-8")
    return path


@pytest.mark.native
def test_a_review_in_each_language(run, path):
    lines = run("replay --review", path)[1].splitlines()
    assert lines[-5] == "hindsight, with every card open: the landlord can force a win"
    assert lines[-4].startswith(
        "  seat 0 plays 3  MISTAKE: now the peasants can force a win; better: "
    )
    assert "333444555666777+89TJQ" in lines[-4]
    assert lines[-3:-1] == [
        "  seat 1 plays 4  the peasants can force a win",
        "  seat 2 leaves",
    ]
    lines = run("replay --review --lang zh", path)[1].splitlines()
    assert lines[-5] == "事后来看，假设所有牌都亮着：地主必胜"
    assert lines[-4].startswith("  0号位出了3  失误！变成农民必胜；本可以：")
    first, _ = json.loads(run("replay --review --json", path)[1])["review"]
    assert "333444555666777+89TJQ" in first.pop("better")
    assert first == {
        "seat": 0,
        "move": "3",
        "before": "landlord",
        "after": "peasants",
        "mistake": True,
    }


def test_turns_that_run_out_of_time_are_unknown(run, path):
    assert "  seat 0 plays 3  unknown\n" in run("replay --review --timeout 0", path)[1]
    assert "出了3  未知\n" in run("replay --review --timeout 0 --lang zh", path)[1]
    data = json.loads(run("replay --review --timeout 0 --json", path)[1])
    assert [(turn["before"], turn["mistake"]) for turn in data["review"]] == [
        (None, False)
    ] * 2


def test_a_timeout_needs_a_review(run, path):
    status, _, errors = run("replay --timeout 1", path)
    assert (status, "--timeout needs --review" in errors) == (2, True)
    assert "review" not in json.loads(run("replay --json", path)[1])
