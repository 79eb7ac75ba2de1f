"""A batch must match Games that play the same moves, and the manual's layouts."""

import copy
import gc
import os
import pickle
import sys
import threading
import time
from pathlib import Path

import attrs
import numpy as np
import pytest

from doudizhu import (
    BACKEND,
    DECK,
    PASS,
    DoudizhuError,
    Game,
    IllegalMoveError,
    Kind,
    Position,
    Role,
    Rules,
    Stakes,
    legal_moves,
    rl,
)
from doudizhu.rl._rewards import reward_table

from ..games import HANDS, KITTY
from ..support import DATA, mostly_slow, output_of, refused, repickled, texts
from .test_vectors import vector

BODIES = {}
for each in (*legal_moves(DECK), PASS):
    BODIES.setdefault((each.kind, len(each), each.rank), len(BODIES))
HIGH_STAKES = Rules(stakes=Stakes(bombs=(3,), rocket=5, cap=40))


class Index:
    """Not an int, but has ``__index__``, like a tensor with one element."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


def dealt(seed, rules):
    return Game.deal(seed, landlord=0, rules=rules.replace(declarations=False))


def documented_observation(game):
    """Return the observation and the history of the player to move."""
    me, plays = game.turn, [str(action.move.cards) for action in game.history]
    played = ["".join(plays[role::3]) for role in range(3)]
    latest = [["", *plays[role::3]][-1] for role in range(3)]
    others = "".join(str(game.hands[r].without_suits()) for r in range(3) if r != me)
    piles = [game.hands[me].without_suits(), others]
    last = game.last.cards if game.last else ""
    if me == 0:
        piles += [last, played[2], played[1]]
        counted = [(2, 17), (1, 17)]
    else:
        piles += [played[0], played[3 - me], last, latest[0], latest[3 - me]]
        counted = [(0, 20), (3 - me, 17)]
    values = [bit for pile in piles for bit in vector(pile)]
    for role, most in counted:
        values += [n == len(game.hands[role]) for n in range(1, most + 1)]
    values += [n == game.bombs for n in range(15)]
    rows = [vector(cards) for cards in ([""] * 15 + plays)[-15:]]
    history = [rows[i] + rows[i + 1] + rows[i + 2] for i in range(0, 15, 3)]
    return values + [0] * (430 - len(values)), history


def rewards_of(game, reward):
    gain = {"win": 1, "adp": 2**game.bombs, "logadp": 1 + game.bombs}.get(reward)
    if gain is None:
        return list(game.points)
    return [gain if seat in game.winners else -gain for seat in range(3)]


def check(batch, step, games, rules):
    space = rl.ActionSpace(rules)
    assert step.offsets[0] == 0
    assert step.offsets[-1] == len(step.ids) == len(step.moves) == len(step.classes)
    for i, game in enumerate(games):
        own, moves = slice(*step.offsets[i : i + 2]), game.legal_moves()
        assert tuple(space[n] for n in step.ids[own]) == moves
        assert step.moves[own].tolist() == [vector(move.cards) for move in moves]
        classes = [BODIES[move.kind, len(move), move.rank] for move in moves]
        assert step.classes[own].tolist() == classes
        expected = documented_observation(game)
        assert (step.observation[i].tolist(), step.history[i].tolist()) == expected
        assert tuple(a.tolist() for a in rl.observe(game.view(game.turn))) == expected
        assert step.role[i] == game.turn
        after = [game.hands[(game.turn + n) % 3].without_suits() for n in (1, 2)]
        assert step.hidden[i].tolist() == [vector(hand) for hand in after]
        position, theirs = batch.position(i), game.position
        assert position.rules == rules
        for name in ("hands", "turn", "last", "passes"):
            assert getattr(position, name) == getattr(theirs, name)


def at_random(step, random):
    return random.integers(np.diff(step.offsets))


def steps_of(batch, count, step=None):
    random, steps = np.random.default_rng(0), [step or batch.reset()]
    for _ in range(count):
        steps.append(batch.step(at_random(steps[-1], random)))
    return steps


def play_out(batch, plays):
    for play in plays.replace("-", "pass").split():
        step = batch.step([texts(batch.position(0).legal_moves()).index(play)])
    return step


def contents(steps):
    arrays = [a for step in steps for a in attrs.astuple(step, recurse=False)]
    return [a if a is None else (a.dtype, a.shape, a.tobytes()) for a in arrays]


@pytest.mark.parametrize(
    ("rules", "reward", "seed", "skip_forced"),
    mostly_slow(
        [
            (Rules.DOUZERO, "adp", 0, True),
            (Rules.QQ, "score", 2**128 - 1, False),
            (Rules.HAPPY, "logadp", 5, False),
            (Rules(banned=set(Kind) - {Kind.SINGLE, Kind.PASS}), "win", 2**64, True),
        ]
    ),
)
def test_every_array_follows_the_games(rules, reward, seed, skip_forced):
    options = {"reward": reward, "seed": seed, "skip_forced": skip_forced}
    batch = rl.Batch(3, rules=rules, hidden=True, threads=2, **options)
    step, random, deals = batch.reset(), np.random.default_rng(1), [1, 1, 1]
    games = [dealt(seed * 2**128 + 2**64 + i, rules) for i in range(3)]
    assert not step.done.any()
    assert not step.rewards.any()
    while min(deals) < 2:
        check(batch, step, games, rules)
        choices = at_random(step, random)
        step = batch.step(choices)
        for i, choice in enumerate(choices):
            game = games[i].play(games[i].legal_moves()[choice])
            while skip_forced and len(game.legal_moves()) == 1:
                game = game.play(game.legal_moves()[0])
            ended = game.turn is None
            assert step.done[i] == ended
            rewards = rewards_of(game, reward) if ended else [0, 0, 0]
            assert step.rewards[i].tolist() == rewards
            deals[i] += ended
            following = seed * 2**128 + deals[i] * 2**64 + i
            games[i] = dealt(following, rules) if ended else game
    check(batch, step, games, rules)


@pytest.mark.parametrize(
    ("plays", "bombs", "score"),
    [
        ("333444555666777+89TJQ", 0, 2),  # a spring
        ("8 T - J - - 333444555666+79TQ - - 77", 0, 1),
        ("8 - BR - - 2222 - - 888999 - - 7 - - AAAA", 3, -40),  # over the cap
        ("8 - BR - - AAAA+22 - - 888999+22 - - 7", 1, -10),  # an anti-spring
        ("8 - BR - - 7 9 - 2 - - 888999 - - AAAA - - 222", 2, -15),
    ],
)
def test_rewards_count_bombs_the_rocket_springs_and_the_cap(plays, bombs, score):
    sign, start = np.sign(score), Position([HANDS[0] + KITTY, *HANDS[1:]])
    for reward, landlord, peasant in [
        ("score", 2 * score, -score),
        ("win", sign, -sign),
        ("adp", sign * 2**bombs, -sign * 2**bombs),
        ("logadp", sign * (1 + bombs), -sign * (1 + bombs)),
    ]:
        batch = rl.Batch(1, rules=HIGH_STAKES, reward=reward)
        batch.reset([start])
        step = play_out(batch, plays)
        assert step.done.tolist() == [True]
        assert step.rewards.tolist() == [[landlord, peasant, peasant]]


def test_a_reward_too_large_for_float32_is_clamped():
    stakes = Stakes(bombs=(1000,), rocket=1000)
    rewards = np.frombuffer(reward_table("score", Rules(stakes=stakes)), np.float32)
    assert abs(rewards).max() == np.finfo(np.float32).max


def test_shapes_and_dtypes():
    step = rl.Batch(4, seed=0, hidden=True).reset()
    count = len(step.ids)
    assert {
        name: (array.shape, array.dtype.name, array.flags.behaved)
        for name, array in attrs.asdict(step, recurse=False).items()
    } == {
        "role": ((4,), "int64", True),
        "observation": ((4, 430), "int8", True),
        "history": ((4, 5, 162), "int8", True),
        "offsets": ((5,), "int64", True),
        "ids": ((count,), "int64", True),
        "moves": ((count, 54), "int8", True),
        "classes": ((count,), "int64", True),
        "done": ((4,), "bool", True),
        "rewards": ((4, 3), "float32", True),
        "hidden": ((4, 2, 54), "int8", True),
    }
    assert repr(step) == f"<Step of 4 tables, with {count} legal moves>"
    assert len(BODIES) == 309
    batch = rl.Batch(4)
    assert (len(batch), batch.reset().hidden) == (4, None)
    assert repr(batch) == "<Batch of 4 tables, under Rules.QQ>"


@pytest.mark.parametrize("threads", mostly_slow([3, 2, 7, 64]))
def test_any_number_of_threads_gives_the_same_arrays(threads):
    one, more = (rl.Batch(7, seed=3, hidden=True, threads=n) for n in (1, threads))
    assert contents(steps_of(one, 90)) == contents(steps_of(more, 90))


def test_a_tables_deals_do_not_depend_on_the_others_and_a_reset_takes_the_next():
    batch = rl.Batch(300, seed=9)
    for n in (1, 2):
        batch.reset()
        for i in range(300):
            assert batch.position(i) == Position.deal(9 * 2**128 + n * 2**64 + i)


def test_unseeded_batches_differ_and_report_their_seeds():
    batch = rl.Batch(1)
    assert contents([batch.reset()]) != contents([rl.Batch(1).reset()])
    assert batch.position(0) == Position.deal(batch.seed * 2**128 + 2**64)


def test_current_repeats_the_latest_step_and_changes_nothing():
    ours, theirs = (rl.Batch(3, seed=0, hidden=True, threads=2) for _ in range(2))
    random, steps = np.random.default_rng(0), steps_of(theirs, 80)
    assert any(step.done.any() for step in steps)
    ours.reset()
    for step in steps:
        assert contents([ours.current()]) == contents([step])
        ours.step(at_random(step, random))


def test_an_array_can_be_scaled_in_place():
    step = rl.Batch(1, seed=0).reset()
    step.observation *= 2
    assert step.observation[0, :54].sum() == 2 * 20


def test_a_step_that_is_kept_stays_as_it_was():
    batch, at_the_time, steps = rl.Batch(5, seed=0, hidden=True), [], []
    for i in range(20):
        steps.append(batch.step([0] * 5) if i % 10 else batch.reset())
        at_the_time += contents(steps[-1:])
    del batch
    gc.collect()
    assert contents(steps) == at_the_time


def test_writing_to_a_step_does_not_affect_the_batch():
    ours, theirs = (rl.Batch(5, seed=0, hidden=True) for _ in range(2))
    theirs.reset()
    for array in attrs.astuple(ours.reset(), recurse=False):
        array[...] = 99
    assert contents([ours.step([1] * 5)]) == contents([theirs.step([1] * 5)])


@pytest.mark.parametrize(
    "choices",
    [
        [0, 1, 2],
        (0, np.int8(1), 2),
        range(3),
        np.arange(3, dtype=np.uint8),
        np.arange(3, dtype=np.uint64),
        np.arange(3, dtype=">i4"),
        np.array([0, 9, 1, 9, 2])[::2],
        np.frombuffer(b"\0" + np.arange(3).tobytes(), int, offset=1),
    ],
)
def test_choices_are_any_integers(choices):
    batch = rl.Batch(3, seed=0)
    batch.reset()
    before = [batch.position(i) for i in range(3)]
    batch.step(choices)
    for i, position in enumerate(before):
        assert batch.position(i) == position.play(position.legal_moves()[i])


@pytest.mark.parametrize(
    ("choices", "error", "words"),
    [
        ([0, 0, 600], IllegalMoveError, r"table 2 has the choices 0 to \d+, not 600"),
        ([0, -1, -2], IllegalMoveError, "table 1 .* not -1"),
        ([0, 10**5000, 0], IllegalMoveError, "table 1 .* a number of that size"),
        (np.array([0, 0, 2**64 - 1], "u8"), IllegalMoveError, f"2 .* {2**64 - 1}"),
        (np.array([2**32, 0, 0]), IllegalMoveError, "table 0"),
        ([0, 0], DoudizhuError, r"each table: the shape \(3,\), not \(2,\)"),
        ([], DoudizhuError, r"not \(0,\)"),
        (np.zeros((3, 1), int), DoudizhuError, r"not \(3, 1\)"),
        (0, DoudizhuError, r"not \(\)"),
        (np.zeros(3), TypeError, "integers, not of the dtype float64"),
        (np.zeros(3, bool), TypeError, "dtype bool"),
        ([0, 1.0, 0], TypeError, "table 1 must be an int, not float"),
        ([0, 0, True], TypeError, "table 2 must be an int, not bool"),
        ([[0], [0], [0]], TypeError, "table 0 must be an int, not list"),
        ([np.array([0])] * 3, TypeError, "table 0 must be an int, not numpy.ndarray"),
        ([0, Index(600), 0], IllegalMoveError, "table 1 .* not 600"),
        (None, TypeError, "an array of integers, not NoneType"),
        ("000", TypeError, "not str"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_choices_are_refused_and_no_table_moves(choices, error, words):
    ours, theirs = (rl.Batch(3, seed=0, threads=3) for _ in range(2))
    ours.reset(), theirs.reset()
    with pytest.raises(error, match=words):
        ours.step(choices)
    assert contents([ours.step([1, 2, 3])]) == contents([theirs.step([1, 2, 3])])


def test_a_choice_just_out_of_range_is_refused_and_names_its_table():
    batch = rl.Batch(2, seed=0)
    counts = np.diff(batch.reset().offsets)
    with refused(IllegalMoveError, "bad_value") as caught:
        batch.step(counts - [1, 0])
    assert (caught.value.table, caught.value.most) == (1, counts[1] - 1)


def test_given_deals_use_the_batchs_rules_and_later_deals_use_its_seed():
    batch = rl.Batch(2, rules=Rules.RLCARD, seed=0, hidden=True)
    batch.reset()
    step = batch.reset(Position.deal(seed) for seed in (7, 8))
    check(batch, step, [dealt(seed, Rules.RLCARD) for seed in (7, 8)], Rules.RLCARD)
    batch.reset()
    assert batch.position(1).hands == Position.deal(2 * 2**64 + 1).hands


DEAL = Position.deal(1)


@pytest.mark.parametrize(
    ("other", "error", "words"),
    [
        (DEAL.play(DEAL.legal_moves()[0]), DoudizhuError, "table 1 must start"),
        (Position(DEAL.hands, turn=Role.UP), DoudizhuError, "table 1 must start"),
        (Position(DEAL.hands[::-1]), DoudizhuError, "table 1 must start"),
        (Position(DEAL.hands[:2]), DoudizhuError, "table 1 must start"),
        (Position(DEAL.hands, wild="7"), DoudizhuError, "table 1 must start"),
        (Game.deal(1), TypeError, "table 1 must be a Position, not Game"),
    ],
    ids=lambda value: "",
)
def test_reset_refuses_a_non_opening_position_and_changes_nothing(other, error, words):
    batch = rl.Batch(2, seed=0)
    batch.reset()
    with pytest.raises(error, match=words):
        batch.reset([DEAL, other])
    assert batch.position(0) == Position.deal(2**64)


def test_reset_needs_a_position_for_each_table():
    batch = rl.Batch(2)
    with pytest.raises(TypeError, match="a Position for each table"):
        batch.reset(DEAL)
    with pytest.raises(DoudizhuError, match="2 tables need as many positions, not 3"):
        batch.reset([DEAL] * 3)
    with pytest.raises(DoudizhuError, match="may never end"):
        batch.reset(iter(lambda: DEAL, None))
    for call in (lambda: batch.step([0, 0]), lambda: batch.position(0), batch.current):
        with pytest.raises(RuntimeError, match="reset"):
            call()
    batch.reset()
    with pytest.raises(DoudizhuError, match="table must be from 0 to 1, not 2"):
        batch.position(2)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"tables": 0}, DoudizhuError, "tables"),
        ({"tables": 10**9}, DoudizhuError, "tables"),
        ({"tables": 1.0}, TypeError, "tables"),
        ({"threads": 0}, DoudizhuError, "threads"),
        ({"seed": -1}, DoudizhuError, "seed"),
        ({"seed": 2**128}, DoudizhuError, "seed"),
        ({"reward": "wp"}, DoudizhuError, "score, win, adp, logadp"),
        ({"hidden": 1}, TypeError, "hidden"),
        ({"skip_forced": "no"}, TypeError, "skip_forced"),
        ({"rules": "QQ"}, TypeError, "rules"),
        ({"rules": Rules.TWO_PLAYER}, DoudizhuError, "three players"),
        ({"rules": Rules.FOUR_PLAYER}, DoudizhuError, "three players"),
        ({"rules": Rules.WILD}, DoudizhuError, "without wild"),
    ],
)
def test_bad_options_are_refused(options, error, words):
    with pytest.raises(error, match=words):
        rl.Batch(**{"tables": 1} | options)


def test_a_kitty_bonus_is_refused_only_where_it_would_count():
    rules = Rules(stakes=Stakes(kitty_bonus={"pair": 2}))
    with pytest.raises(DoudizhuError, match="kitty_bonus"):
        rl.Batch(1, rules=rules)
    assert len(rl.Batch(1, rules=rules, reward="win")) == 1


@pytest.mark.parametrize("clone", mostly_slow([repickled, copy.copy, copy.deepcopy]))
def test_a_copy_continues_like_the_original(clone):
    batch = rl.Batch(6, rules=HIGH_STAKES, skip_forced=True, threads=2, hidden=True)
    fresh = clone(batch)
    steps = steps_of(batch, 45)
    assert contents(steps_of(fresh, 45)) == contents(steps)
    other, step = clone(batch), clone(steps[-1])
    assert contents(steps_of(other, 45, step)) == contents(steps_of(batch, 45, step))
    assert b"doudizhu.rl._" not in pickle.dumps((batch, step))


def test_a_copy_at_any_turn_gives_the_same_reward():
    batch = rl.Batch(1, rules=HIGH_STAKES)
    batch.reset([Position([HANDS[0] + KITTY, *HANDS[1:]])])
    play_out(batch, "8 - BR - - AAAA+22 - - 888999+22 - -")
    batch = repickled(batch)
    assert batch.step([0]).rewards.tolist() == [[-20, 10, 10]]
    again = repickled(batch).current()
    assert (again.done.tolist(), again.rewards.tolist()) == ([True], [[-20, 10, 10]])


def test_stored_batches_still_load():
    """The deal of the test above, with the seed 5, before and after its last move."""
    before, after = pickle.loads((DATA / "batch.pickle").read_bytes())
    assert before.position(0).legal_moves() == legal_moves("7")
    for batch, step in [(before, before.step([0])), (after, after.current())]:
        assert step.rewards.tolist() == [[-20, 10, 10]]
        assert batch.position(0) == Position.deal(5 * 2**128 + 2**64, rules=HIGH_STAKES)


@pytest.mark.parametrize("view", [Game.deal(1).view(0), dealt(1, Rules.QQ).view(1)])
def test_only_the_seat_that_is_to_play_cards_has_features(view):
    with pytest.raises(DoudizhuError, match="not to play cards"):
        rl.observe(view)


def test_features_are_by_role_and_ignore_bids_and_open_hands():
    game = Game.from_deal([HANDS[2], *HANDS[:2]], KITTY, first_bidder=1)
    game = game.bid(3).show().double().double(False)
    plain = Game.from_deal(HANDS, KITTY, landlord=0, rules=Rules.DOUZERO)
    for play in ("8", "T", "2", "pass", "KKKK"):
        game, plain = game.play(play), plain.play(play)
        features = rl.observe(game.view(game.turn))
        assert tuple(a.tolist() for a in features) == documented_observation(plain)


def test_everything_except_the_environment_needs_only_numpy():
    code = """
import sys
sys.modules["pettingzoo"] = sys.modules["gymnasium"] = None
from doudizhu import Game, Rules, rl
view = Game.deal(1, landlord=0, rules=Rules.DOUZERO).view(0)
print(len(rl.Batch(2).reset().role), len(rl.observe(view)), len(rl.encode("3")),
      len(rl.ActionSpace()), rl.best([1, 2], [0, 2]), "env" in dir(rl),
      hasattr(rl, "Evn"))
"""
    assert output_of(code) == "2 2 54 34153 [1] True False"


def test_other_threads_run_during_a_step_but_cannot_use_the_batch():
    tables = 5000 if BACKEND == "c" else 200
    batch, errors, stop = rl.Batch(tables, seed=0), [], threading.Event()
    batch.reset()

    def intrude():
        while not stop.is_set():
            try:
                batch.position(0)
            except RuntimeError as error:
                errors.append(str(error))
                stop.set()

    thread = threading.Thread(target=intrude)
    thread.start()
    for _ in range(200):
        if not stop.is_set():
            try:
                batch.reset()
            except RuntimeError as error:  # without a GIL, either thread may be refused
                errors.append(str(error))
    stop.set()
    thread.join()
    assert set(errors) == {"the batch is in use by another thread"}


@pytest.mark.native
@pytest.mark.skipif(sys.platform != "linux", reason="lists threads in /proc")
def test_a_batchs_threads_end_with_it():
    def threads():
        return set(Path("/proc/self/task").iterdir())

    before, batch = threads(), rl.Batch(8, threads=4)
    started = threads() - before
    assert len(started) == 3
    batch.reset()
    del batch
    for _ in range(1000):
        if threads() & started:
            time.sleep(0.01)
    assert not threads() & started


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.slow
def test_a_forked_batch_works_without_its_threads():
    code = """
import os, warnings
from doudizhu import rl
warnings.simplefilter("ignore")
batch = rl.Batch(8, seed=0, threads=4)
batch.reset()
child = os.fork()
if child:
    os.waitpid(child, 0)
print([batch.step([0] * 8).ids.tolist() for _ in range(9)], flush=True)
"""
    child, parent = output_of(code).splitlines()
    assert child == parent


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.slow
@pytest.mark.parametrize("copied", ["batch", "pickle.loads(pickle.dumps(batch))"])
def test_a_forked_unseeded_batch_keeps_its_tables_but_gets_a_new_seed(copied):
    code = f"""
import os, pickle, warnings
from doudizhu import Position, rl
warnings.simplefilter("ignore")
batch = rl.Batch(2, threads=2)
batch.reset()
batch, seed = {copied}, batch.seed
child = os.fork()
if child:
    os.waitpid(child, 0)
batch.step([0, 0])
print(batch.position(0))
batch.reset()
assert batch.position(0) == Position.deal(batch.seed * 2**128 + 2 * 2**64)
print(batch.seed == seed, flush=True)
"""
    in_child, child_kept_seed, in_parent, parent_kept_seed = output_of(code).split("\n")
    assert (in_child, child_kept_seed, parent_kept_seed) == (in_parent, "False", "True")
