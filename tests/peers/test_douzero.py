from types import SimpleNamespace

import numpy as np
import pytest

from doudizhu import DECK, Kind, Position, Rules, legal_moves, rl
from doudizhu.notation import DOUZERO

pytest.importorskip("douzero")

from douzero.env import game
from douzero.env.env import Env, _cards2array, deck
from douzero.env.move_detector import get_move_type
from douzero.env.move_generator import MovesGener
from douzero.env.utils import TYPE_15_WRONG

pytestmark = pytest.mark.peer


def distinct(moves):
    """DouZero lists duplicates, and has no readings: compare sets of cards."""
    return {tuple(sorted(move)) for move in moves}


def detector_misreads(last):
    """Its detector misranks or rejects some airplanes whose kickers include a trio."""
    kickers = last.kickers
    return last.kind is Kind.AIRPLANE_WITH_SINGLES and any(
        kickers.count(card) >= 3 for card in kickers
    )


def test_all_moves_match_douzeros_generator():
    assert DOUZERO.format(DECK) == sorted(deck)
    ours = map(DOUZERO.format, legal_moves(DECK, rules=Rules.DOUZERO))
    generator = MovesGener(sorted(deck))
    # Given a whole deck it would go on to airplanes that no hand could hold.
    for name, longest in [("gen_type_11_serial_3_1", 5), ("gen_type_12_serial_3_2", 4)]:
        moves = [m for n in range(2, longest + 1) for m in getattr(generator, name)(n)]
        setattr(generator, name, moves.copy)
    assert distinct(ours) == distinct(m for m in generator.gen_moves() if len(m) <= 20)


def test_legal_moves_match_douzeros_at_every_turn(turns):
    for position in turns(Rules.DOUZERO):
        if position.last and detector_misreads(position.last):
            continue
        hand = DOUZERO.format(position.hand(position.turn))
        table = SimpleNamespace(
            info_sets={"me": SimpleNamespace(player_hand_cards=hand)},
            acting_player_position="me",
            card_play_action_seq=[DOUZERO.format(position.last)]
            if position.last
            else [],
        )
        theirs = game.GameEnv.get_legal_card_play_actions(table)
        for action in theirs:
            move = DOUZERO.parse_move(action, last=position.last, rules=position.rules)
            left = position.play(move).hand(position.turn)
            assert sorted(DOUZERO.format(left) + action) == hand
        assert distinct(map(DOUZERO.format, position.legal_moves())) == distinct(
            theirs
        ), position


def test_encode_matches_douzeros_encoder():
    moves = legal_moves(DECK, "3") + legal_moves(DECK)
    theirs = np.array([_cards2array(DOUZERO.format(move)) for move in moves])
    ours = rl.encode_many(moves)
    assert (ours.dtype, ours.shape) == (theirs.dtype, theirs.shape)
    assert (ours == theirs).all()
    assert (rl.encode(DECK) == _cards2array(deck)).all()


def test_douzeros_text_is_read():
    for number, text in game.EnvCard2RealCard.items():
        assert DOUZERO.format(DOUZERO.parse(text)) == [number]


def test_the_differences_that_the_manual_shows():
    assert get_move_type([3, 3, 3, 3, 4])["type"] != TYPE_15_WRONG
    assert get_move_type(DOUZERO.format("333444555666+2222"))["type"] == TYPE_15_WRONG
    listed = MovesGener(DOUZERO.format("333444555666")).gen_moves()
    assert len(listed) > len(distinct(listed))


def beside_douzeros_env(objective, reward, deals):
    """Yield each step of a batch, and what DouZero's Env shows at the same turn."""
    batch = rl.Batch(1, rules=Rules.DOUZERO, reward=reward)
    env, random = Env(objective), np.random.default_rng(0)
    np.random.seed(0)
    for _ in range(deals):
        theirs, done = env.reset(), False
        hands = [
            DOUZERO.parse(env.infoset.all_handcards[role])
            for role in Rules.DOUZERO.roles
        ]
        step = batch.reset([Position(hands)])
        while not done:
            yield step, theirs
            moves = batch.position(0).legal_moves()
            choice = random.choice(
                [i for i, move in enumerate(moves) if not detector_misreads(move)]
            )
            theirs, gain, done, _ = env.step(DOUZERO.format(moves[choice]))
            step = batch.step([choice])
            assert step.done.tolist() == [done]
            assert step.rewards.tolist() == [[gain, -gain, -gain]]


@pytest.mark.parametrize(
    ("objective", "reward"), [("wp", "win"), ("adp", "adp"), ("logadp", "logadp")]
)
def test_a_batch_matches_douzeros_env_at_every_step(objective, reward):
    for step, theirs in beside_douzeros_env(objective, reward, 15):
        assert Rules.DOUZERO.roles[step.role[0]] == theirs["position"]
        seen, unused = np.split(step.observation[0], [len(theirs["x_no_action"])])
        assert seen.tolist() == theirs["x_no_action"].tolist()
        assert not unused.any()
        assert step.history[0].tolist() == theirs["z"].tolist()
        vectors = theirs["x_batch"][:, -54:].astype(np.int8)
        assert {*map(bytes, step.moves)} == {*map(bytes, vectors)}
