import importlib.util
import re
import signal
import subprocess
import sys

import numpy as np
import pytest

from doudizhu import Game, Hand, Rules, bots, rl

from ..support import ROOT, heed_ctrl_c, posix_only, run_python

pytestmark = pytest.mark.torch
SCRIPT = ROOT / "examples" / "selfplay.py"
SMALL = "--tables=64", "--deals=2", "--seed=0"


@pytest.fixture(scope="module")
def selfplay():
    spec = importlib.util.spec_from_file_location("selfplay", SCRIPT)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def curve(output):
    """Return the turns at each checkpoint."""
    counts = re.findall(r"([\d,]+) turns .* Basic \d", output)
    return [int(count.replace(",", "")) for count in counts]


def test_each_turn_of_a_deal_gets_the_reward_of_its_own_side(selfplay):
    actor = selfplay.Actor(1, [0])
    for _ in range(5):
        bits = ()
        while not len(bits):
            bits, rewards = actor.take_turn()
        rows = np.unpackbits(bits, axis=1, count=selfplay.STATE + selfplay.MOVE)
        assert rows[0, selfplay.HAND].sum() == 20
        landlord_hand = actor.step.rewards[0, 0]
        assert rewards.tolist() == [
            landlord_hand * (1 if row[0] else -1) for row in rows
        ]


def test_the_network_is_shown_the_hand_that_a_move_leaves(selfplay):
    hand, move = rl.encode("333445BR"), rl.encode("334B")
    left = (hand - move) @ selfplay.SAME_RANK.numpy() >= selfplay.COPY.numpy()
    assert left.tolist() == rl.encode(Hand("345R")).tolist()


def test_the_bot_plays_as_the_network_does_in_a_batch(selfplay):
    network, batch = selfplay.Network(), rl.Batch(1, rules=Rules.DOUZERO)
    game = Game.deal(1, landlord=1, rules=Rules.DOUZERO)
    step = batch.reset([game.position])
    for action in bots.play(game, [network.play] * 3).history:
        states = selfplay.states_of(step.role, step.observation, step.history)
        values = network(states, step.moves, len(step.moves)).detach()
        (choice,) = rl.best(values, step.offsets)
        assert batch.position(0).legal_moves()[choice] == action.move
        step = batch.step([choice])
    assert step.done[0]


def test_a_short_run_learns_to_beat_random_play(selfplay, tmp_path):
    path = tmp_path / "run.pt"
    assert run_python(SCRIPT, path, "--turns=300000", "--deals=2").returncode == 0
    assert bots.duel(selfplay.load_bot(str(path)), bots.Random(), 100).wp > 0.8


def test_loading_a_missing_checkpoint_raises(selfplay, tmp_path):
    with pytest.raises(FileNotFoundError):
        selfplay.load_bot(tmp_path / "typo.pt")


def test_a_run_resumes_from_its_checkpoint(selfplay, tmp_path):
    path = tmp_path / "run.pt"
    first = run_python(SCRIPT, path, *SMALL, "--turns=10000", "--every=5000")
    assert [turns // 5000 for turns in curve(first.stdout)] == [1, 2]
    assert "100%" in first.stderr
    steps = selfplay.Learner(path).optimizer.state_dict()["state"][0]["step"]
    second = run_python(SCRIPT, path, *SMALL, "--turns=15000", "--every=5000")
    assert [turns // 5000 for turns in curve(second.stdout)] == [3]
    assert selfplay.Learner(path).optimizer.state_dict()["state"][0]["step"] > steps
    assert [file.name for file in tmp_path.iterdir()] == ["run.pt"]


def test_a_file_that_is_not_a_checkpoint_is_refused_and_kept(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("mine")
    result = run_python(SCRIPT, path)
    assert result.stderr.startswith(f"{path} is not a checkpoint")
    assert (result.returncode, path.read_text()) == (1, "mine")


@posix_only
def test_an_interrupted_run_is_saved(selfplay, tmp_path):
    path, pipe = tmp_path / "run.pt", subprocess.PIPE
    command = sys.executable, SCRIPT, path, *SMALL, "--every=5000"
    with subprocess.Popen(
        command,
        stdout=pipe,
        stderr=pipe,
        text=True,
        preexec_fn=heed_ctrl_c,  # noqa: PLW1509
    ) as run:
        (turns,) = curve(run.stdout.readline())
        run.send_signal(signal.SIGINT)
        errors = run.communicate(timeout=60)[1]
    saved = selfplay.Learner(path).turns
    assert f"Saved {saved:,} turns" in errors
    assert saved >= turns
