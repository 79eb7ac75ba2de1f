import random

import pytest

from doudizhu import DECK, Hand, Kind, Position, Rules, legal_moves
from doudizhu.notation import OPEN_SPIEL

pyspiel = pytest.importorskip("pyspiel")

pytestmark = pytest.mark.peer

RULES = Rules.OPEN_SPIEL


def dealt(position):
    spare = {
        rank: [48 + rank + 13 * suit for suit in range(4)] for rank in range(3, 16)
    }
    spare |= {16: [103], 17: [104]}
    state = pyspiel.load_game("dou_dizhu").new_initial_state()
    state.apply_action(0)
    for cards in zip(*position.hands, strict=False):  # the rest is the kitty
        for card in cards:
            state.apply_action(spare[card.rank].pop())
    state.apply_action(3)
    return state


def is_chain_from_a_four(move, hand):
    """OpenSpiel misses chains whose lowest rank is held four times."""
    return move.chain_length > 1 and hand.count(min(move.body)) == 4


def is_bomb_over_the_rocket(move, last):
    """OpenSpiel offers these."""
    return move.kind is Kind.BOMB and last is not None and last.kind is Kind.ROCKET


def test_all_moves_match_open_spiels():
    state = dealt(Position.deal(0))
    ids = range(4, state.get_game().num_distinct_actions())
    theirs = [state.action_to_string(0, action) for action in ids]
    ours = legal_moves(DECK, rules=RULES)
    assert sorted(map(OPEN_SPIEL.format, ours)) == sorted(theirs)
    assert {OPEN_SPIEL.parse_move(text, rules=RULES) for text in theirs} == {*ours}


def test_legal_moves_match_open_spiels_at_every_turn():
    airplanes = ["333444555666777899TJ", "888TTTJJJQQQKKK45", "36799QKAAAA2222BR"]
    starts = [Position.deal(seed, rules=RULES) for seed in range(150)]
    missed = 0
    for seed, start in enumerate(starts + [Position(airplanes, rules=RULES)] * 60):
        position, state, pick = start, dealt(start), random.Random(seed)
        while position.winner is None:
            theirs = {
                OPEN_SPIEL.parse_move(
                    state.action_to_string(action), rules=RULES
                ): action
                for action in state.legal_actions()
            }
            ours, hand = set(position.legal_moves()), position.hand(position.turn)
            for move in theirs.keys() - ours:
                assert is_bomb_over_the_rocket(move, position.last)
            assert all(
                is_chain_from_a_four(move, hand) for move in ours - theirs.keys()
            )
            missed += len(ours) - len(theirs)
            move = pick.choice([move for move in theirs if move in ours])
            state.apply_action(theirs[move])
            position = position.play(move)
        assert state.is_terminal()
    assert missed


def test_the_differences_that_the_manual_shows():
    first = Hand("44445678 TTJJKKAA22BR")
    rest = list((Hand(DECK) - first).without_suits())
    state = dealt(Position([first, rest[:17], rest[17:]]))
    assert "45678" not in map(state.action_to_string, state.legal_actions())
    state.apply_action(state.string_to_action("(BWJ)(CJ)"))
    assert "3333" in map(state.action_to_string, state.legal_actions())
