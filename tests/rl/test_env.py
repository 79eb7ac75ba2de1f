import functools
import random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from doudizhu import (
    Bid,
    Double,
    DoudizhuError,
    Game,
    Grab,
    IllegalMoveError,
    Kind,
    Phase,
    Play,
    Rules,
    Show,
    rl,
)

from ..games import HANDS, KITTY
from ..support import mostly_slow, repickled
from .test_vectors import vector

OPTIONS = [
    {},
    {"bidding": False, "reward": "win"},
    {"declarations": False},
    {"rules": Rules(banned={Kind.BOMB}, kicker_repeats=1)},
    {"rules": Rules.HAPPY, "bidding": False},
]
OTHERS = [(Bid, n) for n in range(4)] + [
    (kind, yes) for kind in (Show, Double) for yes in (False, True)
]
OTHERS += [(Grab, False), (Grab, True), (functools.partial(Double, times=4), True)]


# PettingZoo advises against dict observations, but its own card games have them.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each)")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("options", OPTIONS)
def test_pettingzoo_accepts_it(options):
    api_test(rl.env(**options), num_cycles=200)
    seed_test(lambda: rl.env(**options))


def documented_observation(view):
    seats = [(view.seat + i) % 3 for i in range(3)]
    plays = [
        [a.cards for a in view.history if type(a) is Play and a.seat == seat]
        for seat in seats
    ]
    piles = [
        view.hand,
        view.unseen,
        view.kitty,
        view.shown_hand,
        view.last and view.last.cards,
    ]
    piles += ["".join(map(str, cards)) for cards in plays]
    piles += [cards[-1] if cards else "" for cards in plays]
    return [
        *(bit for pile in piles for bit in vector(pile or "")),
        *(bool(view.last) and view.last.kind is kind for kind in list(Kind)[:14]),
        *(bool(view.last) and view.last.rank == rank for rank in range(3, 18)),
        *(seat == view.last_seat for seat in seats),
        *(phase is view.phase for phase in Phase),
        *(seat == view.turn for seat in seats),
        *(seat == view.landlord for seat in seats),
        *(Bid(seat, n) in view.history for seat in seats for n in range(4)),
        view.shown,
        *(seat in view.doubled for seat in seats),
        *(view.counts[seat] for seat in seats),
        view.bombs,
        *(grab_and_double_values(view, seats) if view.rules == Rules.HAPPY else ()),
    ]


def grab_and_double_values(view, seats):
    yeses = [a.seat for a in view.history if type(a) is Grab and a.yes]
    doubles = {a.seat: a.times for a in view.history if type(a) is Double and a.yes}
    return [
        *(seat in yeses[:1] for seat in seats),
        *(seat in yeses[1:] for seat in seats),
        *(Grab(seat, False) in view.history for seat in seats),
        *({None: 1, 4: 2}[doubles[seat]] if seat in doubles else 0 for seat in seats),
    ]


def action_of(env, seat, index):
    if index < len(env.moves):
        return Play(seat, env.moves[index])
    kind, value = OTHERS[index - len(env.moves)]
    return kind(seat, value)


@pytest.mark.parametrize("options", [{"rules": Rules.HAPPY}, *mostly_slow(OPTIONS)])
@pytest.mark.parametrize("seed", mostly_slow(range(3)))
def test_observations_masks_and_rewards_follow_the_game(options, seed):
    env, pick, rewards = rl.env(**options), random.Random(seed), {}
    env.reset(seed=seed)
    for agent in env.agent_iter():
        for seat, name in enumerate(env.possible_agents):
            view, seen = env.game.view(seat), env.observe(name)
            assert seen["observation"].tolist() == documented_observation(view)
            ids = np.flatnonzero(seen["action_mask"]).tolist()
            assert tuple(action_of(env, seat, i) for i in ids) == view.legal_actions()
            assert name != agent or env.infos[name]["legal_actions"] == ids
        _, reward, done, _, info = env.last()
        rewards[agent] = rewards.get(agent, 0) + reward
        env.step(None if done else pick.choice(info["legal_actions"]))
    points = env.game.points
    expected = np.sign(points).tolist() if "reward" in options else list(points)
    assert [rewards[agent] for agent in env.possible_agents] == expected
    with pytest.raises(RuntimeError, match="reset"):
        env.step(None)


def test_options_leave_rounds_out():
    env = rl.env(bidding=False, declarations=False)
    env.reset()
    assert (env.game.phase, env.game.landlord, env.game.base) == (Phase.PLAYING, 0, 1)


def test_happy_rules_have_more_action_ids_and_observation_values_than_qq():
    for rules, ids, values in [(Rules.QQ, 34_161, 657), (Rules.HAPPY, 34_164, 669)]:
        spaces = rl.env(rules=rules).observation_space("player_0")
        assert spaces["action_mask"].shape == (ids,)
        assert spaces["observation"].shape == (values,)


@pytest.mark.parametrize("rules", [Rules.TWO_PLAYER, Rules.FOUR_PLAYER], ids=repr)
def test_other_numbers_of_players_are_refused(rules):
    with pytest.raises(DoudizhuError, match="is for three players"):
        rl.env(rules=rules)


def test_if_all_pass_the_episode_ends_with_zero_rewards():
    env = rl.env()
    env.reset()
    for _ in range(3):
        env.step(len(env.moves))
    assert all(env.terminations.values())
    assert set(env.rewards.values()) == {0}


def test_a_seed_fixes_this_deal_and_the_following_ones():
    def deals(env):
        env.reset(seed=4)
        games = [env.game]
        for _ in range(2):
            env.reset()
            games.append(env.game)
        return games

    env = rl.env()
    games = deals(env)
    assert games == deals(repickled(env))
    assert games[0] == Game.deal(4)
    assert len(set(games)) == 3


@pytest.mark.parametrize(
    ("action", "error"),
    [
        (0, IllegalMoveError),
        (34_158, IllegalMoveError),
        (-1, DoudizhuError),
        (34_161, DoudizhuError),
        (None, TypeError),
        (1.0, TypeError),
    ],
)
def test_an_illegal_action_is_an_error_that_changes_nothing(action, error):
    env = rl.env()
    env.reset(seed=1)
    with pytest.raises(error):
        env.step(action)
    assert env.game == Game.deal(1)


def test_a_numpy_bool_is_named_as_one():
    with pytest.raises(TypeError, match=r"must be a bool, not numpy\.bool"):
        rl.env(bidding=np.True_)


@pytest.mark.parametrize("options", [{"reward": "wp"}, {"render_mode": "rgb_array"}])
def test_unknown_options_are_refused(options):
    with pytest.raises(DoudizhuError, match=next(iter(options))):
        rl.env(**options)


def test_rendering(capsys):
    ansi, human, no_mode = (
        rl.env(render_mode=mode) for mode in ("ansi", "human", None)
    )
    with pytest.raises(RuntimeError, match="reset"):
        ansi.render()
    for env in (ansi, human, no_mode):
        env.reset(seed=1)
    assert f"seat 2: {Game.deal(1).hands[2].without_suits()}\n" in ansi.render()
    assert capsys.readouterr().out == ansi.render() + "\n\n"
    with pytest.warns(UserWarning, match="render_mode"):
        assert no_mode.render() is None


def test_metadata_is_on_the_class_and_each_environment_has_its_own():
    rl.env().metadata["name"] = "mine"
    assert rl.Env.metadata == rl.env().metadata
    assert rl.Env.metadata["name"] == "doudizhu_v0"


def test_infos_can_be_left_empty():
    env = rl.env(legal_actions=False)
    env.reset(seed=1)
    for _ in env.agent_iter():
        seen, _, done, _, _ = env.last()
        assert not any(env.infos.values())
        env.step(None if done else np.flatnonzero(seen["action_mask"])[-1])
    assert env.game.winner is not None


@pytest.mark.parametrize(
    ("reward", "rewards"),
    [
        ("score", [-32, 16, 16]),
        ("win", [-1, 1, 1]),
        ("adp", [-8, 8, 8]),
        ("logadp", [-4, 4, 4]),
    ],
)
def test_the_rewards_for_three_bombs_and_an_anti_spring(reward, rewards):
    env = rl.env(bidding=False, declarations=False, reward=reward)
    env.reset(options={"hands": HANDS, "kitty": KITTY})
    plays = "8 - BR - - 2222 - - 888999 - - 7 - - AAAA"
    for play in plays.replace("-", "pass").split():
        env.step(env.moves.index(play))
    assert list(env.rewards.values()) == rewards


def test_options_set_the_deal_and_who_bids_first():
    env, deal = rl.env(), {"hands": HANDS, "kitty": KITTY}
    for options, game in [
        (deal, Game.from_deal(HANDS, KITTY)),
        (deal | {"first_bidder": 2}, Game.from_deal(HANDS, KITTY, first_bidder=2)),
        ({"first_bidder": 1}, Game.deal(4, first_bidder=1)),
        ({}, Game.deal(4)),
    ]:
        env.reset(seed=4, options=options)
        assert (env.game, env.agent_selection) == (game, f"player_{game.turn}")


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        (
            {"hand": HANDS},
            DoudizhuError,
            "one of hands, kitty, first_bidder, not 'hand'",
        ),
        ({"hands": HANDS}, DoudizhuError, "kitty is missing"),
        ({"kitty": KITTY}, DoudizhuError, "hands is missing"),
        ({"hands": HANDS, "kitty": "3"}, DoudizhuError, "must have"),
        ({"first_bidder": 1}, DoudizhuError, "without bidding"),
        (["hands"], TypeError, "options must be a dict"),
    ],
)
def test_bad_options_are_refused_and_change_nothing(options, error, words):
    env, other = rl.env(bidding=False), rl.env(bidding=False)
    env.reset(seed=1), other.reset(seed=1)
    with pytest.raises(error, match=words):
        env.reset(seed=2, options=options)
    assert env.game == other.game
    env.reset(), other.reset()
    assert env.game == other.game


@pytest.mark.parametrize("rules", [Rules.QQ, Rules.HAPPY], ids=repr)
def test_the_state_is_the_first_seats_observation_and_the_hidden_cards(rules):
    env, pick = rl.env(rules=rules), random.Random(3)
    env.reset(seed=3)
    for _ in range(12):
        piles = [pile.without_suits() for pile in (*env.game.hands[1:], env.game.kitty)]
        hidden = [bit for pile in piles for bit in vector(pile)]
        assert env.state().tolist() == documented_observation(env.game.view(0)) + hidden
        assert env.state() in env.state_space
        env.step(pick.choice(env.last()[4]["legal_actions"]))
