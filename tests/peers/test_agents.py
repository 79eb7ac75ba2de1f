"""The adapters give an agent the same input as its own engine would."""

import random
import runpy
from types import SimpleNamespace

import numpy as np
import pytest

from doudizhu import Game, Rules, bots, rl
from doudizhu.notation import DOUZERO, RLCARD

from ..games import HANDS, KITTY, given_deal, played
from ..support import ROOT

rlcard = pytest.importorskip("rlcard")
pytest.importorskip("douzero")

from douzero.env.game import GameEnv  # noqa: E402
from douzero.evaluation.rlcard_agent import RLCardAgent  # noqa: E402
from rlcard.agents.random_agent import RandomAgent  # noqa: E402
from rlcard.models.doudizhu_rule_models import DouDizhuRuleAgentV1  # noqa: E402

pytestmark = pytest.mark.peer
ROLES = ["landlord", "landlord_down", "landlord_up"]


def douzero_table(game, agents):
    table = GameEnv(agents)
    hands = {role: DOUZERO.format(game.position.hand(role)) for role in ROLES}
    table.card_play_init(hands | {"three_landlord_cards": DOUZERO.format(game.kitty)})
    return table


@pytest.mark.parametrize("seed", range(9))
def test_an_infoset_matches_douzeros_except_for_hidden_information(seed):
    def act(infoset):
        received.append(dict(vars(infoset)))
        return pick.choice(infoset.legal_actions)

    game = Game.deal(seed, landlord=seed % 3, rules=Rules.DOUZERO)
    bot = bots.from_douzero(dict.fromkeys(ROLES, SimpleNamespace(act=act)))
    echo = SimpleNamespace(act=lambda _: DOUZERO.format(game.history[-1].move))
    table, pick, received = (
        douzero_table(game, dict.fromkeys(ROLES, echo)),
        random.Random(seed),
        [],
    )
    while game.turn is not None:
        game, theirs = game.apply(bot(game.view(game.turn))), vars(table.game_infoset)
        ours = received.pop()
        # DouZero's card order reveals who holds what, and it lists some actions twice.
        theirs |= {"all_handcards": None}
        theirs["other_hand_cards"].sort()
        theirs["legal_actions"] = sorted({*map(tuple, theirs["legal_actions"])})
        ours["legal_actions"] = sorted(map(tuple, ours["legal_actions"]))
        assert ours == theirs
        table.step()
    assert table.game_over


def test_a_douzero_agent_that_fails_or_is_missing_is_named():
    game = given_deal(rules=Rules.DOUZERO).bid(3)
    cheat = bots.from_douzero({"landlord": SimpleNamespace(act=lambda _: [30])})
    with pytest.raises(bots.BotError, match=r"from_douzero.*SimpleNamespace.*Illegal"):
        bots.play(game, [cheat] * 3)
    with pytest.raises(LookupError, match="no agent for landlord_down"):
        cheat(game.play("3").view(1))


@pytest.mark.parametrize("seed", range(4))
def test_a_state_matches_rlcards_environment(seed):
    def eval_step(state):
        received.append(state)
        return pick.choice(sorted(state["legal_actions"])), {}

    env, pick, received = (
        rlcard.make("doudizhu", {"seed": seed}),
        random.Random(seed),
        [],
    )
    theirs, _ = env.reset()
    first, *others = map(RLCARD.parse, env.get_perfect_information()["hand_cards"])
    kitty = RLCARD.parse(theirs["raw_obs"]["seen_cards"])
    hands = [*others[1:], first - kitty, others[0]]
    game = Game.from_deal(hands, kitty, landlord=1, rules=Rules.RLCARD)
    bot = bots.from_rlcard(SimpleNamespace(eval_step=eval_step))
    while game.turn is not None:
        game, ours = game.apply(bot(game.view(game.turn))), received.pop()
        assert (ours.keys(), ours["obs"].tolist()) == (theirs.keys(), [*theirs["obs"]])
        assert ours["legal_actions"].keys() == theirs["legal_actions"].keys()
        assert ours["action_record"] == theirs["action_record"]
        for raw in (ours["raw_obs"], theirs["raw_obs"]):
            raw["actions"] = sorted(raw["actions"])
        assert ours["raw_obs"] == theirs["raw_obs"]
        theirs, _ = env.step(RLCARD.format(game.history[-1].move), raw_action=True)
    assert env.is_over()


def test_basic_answers_a_play_that_rlcard_does_not_have():
    game = Game.from_deal(
        [HANDS[2], *HANDS[:2]], KITTY, landlord=0, rules=Rules.DOUZERO
    )
    view = played(game, "2222BR").view(1)
    bot = bots.from_rlcard(SimpleNamespace(eval_step=None))
    assert bot(view) == bots.Basic()(view)


@pytest.mark.slow
@pytest.mark.native
def test_rlcards_rule_agent_gets_its_published_win_rate_against_random_play():
    np.random.seed(0)
    result = bots.duel(bots.from_rlcard(DouDizhuRuleAgentV1()), bots.Random(), 200)
    assert result.wp_interval[0] < 0.943 < result.wp_interval[1]


def test_the_agents_that_come_with_the_engines_play_whole_games():
    rules = bots.from_douzero({role: RLCardAgent(role) for role in ROLES})
    assert bots.duel(rules, bots.from_rlcard(RandomAgent(27472)), 2).deals == 2


@pytest.fixture
def agents(tmp_path):
    """DouZero's own players, from checkpoints of random weights."""
    import torch
    from douzero.dmc.models import model_dict
    from douzero.evaluation.deep_agent import DeepAgent

    torch.manual_seed(0)
    for role in ROLES:
        torch.save(model_dict[role]().state_dict(), tmp_path / role)
    return {role: DeepAgent(role, tmp_path / role) for role in ROLES}


@pytest.mark.torch
def test_a_deep_agent_plays_as_it_does_in_douzeros_environment(agents):
    for seed in range(5):
        game = Game.deal(seed, landlord=seed % 3, rules=Rules.DOUZERO)
        table = douzero_table(game, agents)
        while not table.game_over:
            table.step()
        history = bots.play(game, [bots.from_douzero(agents)] * 3).history
        assert [DOUZERO.format(a.move) for a in history] == table.card_play_action_seq


@pytest.mark.torch
def test_douzeros_networks_play_a_batch_as_they_do_in_its_environment(agents):
    choose = runpy.run_path(ROOT / "examples" / "douzero_choices.py")["choose"]
    games = [Game.deal(seed, landlord=0, rules=Rules.DOUZERO) for seed in range(8)]
    tables = [douzero_table(game, agents) for game in games]
    batch, space = rl.Batch(8, rules=Rules.DOUZERO), rl.ActionSpace(Rules.DOUZERO)
    step = batch.reset([game.position for game in games])
    while playing := [i for i, table in enumerate(tables) if not table.game_over]:
        choices = choose([agents[role].model for role in ROLES], step)
        ids, step = step.ids[step.offsets[:-1] + choices], batch.step(choices)
        for i in playing:
            tables[i].step()
            assert DOUZERO.format(space[ids[i]]) == tables[i].card_play_action_seq[-1]
            assert step.done[i] == tables[i].game_over
