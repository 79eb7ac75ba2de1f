import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doudizhu import (
    PASS,
    DoudizhuError,
    Hand,
    IllegalMoveError,
    InvalidCardsError,
    Move,
    NoPatternError,
    Position,
    Role,
    Rules,
    legal_moves,
)

from ..strategies import moves, positions, rule_sets
from ..support import PRESETS, cases, pasted, refused, repickled


def count_lines(position, depth):
    legal = position.legal_moves()
    if depth == 1:
        return len(legal)
    return sum(count_lines(position.play(move), depth - 1) for move in legal)


@cases("perft")
def test_known_numbers_of_lines(row):
    hands = [row["landlord"], row["down"], row["up"]]
    position = Position(hands, rules=PRESETS[row["rules"]])
    assert [count_lines(position, n) for n in range(1, 6)] == [
        int(row[n]) for n in "12345"
    ]


@pytest.mark.parametrize("form", [str, Move])
def test_a_round_ends_when_everyone_else_has_passed(form):
    position = Position(["35A", "46", "7K"])
    steps = []
    for cards in ["3", "pass", "7", "pass", "pass", "K"]:
        position = position.play(form(cards))
        steps.append((position.turn.name, str(position.last), position.passes))
    assert steps == [
        ("DOWN", "3", 0),
        ("UP", "3", 1),
        ("LANDLORD", "7", 0),
        ("DOWN", "7", 1),
        ("UP", "None", 0),
        ("LANDLORD", "K", 0),
    ]
    assert position.hands == (Hand("5A"), Hand("46"), Hand())
    assert (position.winner, position.legal_moves()) == (Role.UP, ())
    with refused(IllegalMoveError, "wrong_phase"):
        position.play(form("A"))


def test_with_two_hands_one_pass_ends_the_round():
    position = Position(["35", "4"]).play("5").play(PASS)
    assert position == Position(["3", "4"])
    assert (position.winner, position.hand(Role.DOWN)) == (None, Hand("4"))


def test_with_four_hands_three_passes_end_the_round():
    position = Position(["35", "4", "6", "7"], rules=Rules.FOUR_PLAYER).play("5")
    steps = []
    for _ in range(3):
        steps.append((position.turn.name, position.passes))
        position = position.play(PASS)
    assert steps == [("DOWN", 0), ("ACROSS", 1), ("UP", 2)]
    assert (position.turn, position.last) == (Role.LANDLORD, None)


@pytest.mark.parametrize("form", [str, Move])
def test_a_handicap_applies_only_to_the_peasant(form):
    position = Position(["56", "789"], handicap=2).play(form("5"))
    assert position.winner is None
    end = position.play(form("7"))
    assert (end.winner, end.legal_moves(), end.handicap) == (Role.DOWN, (), 2)
    with refused(IllegalMoveError, "wrong_phase"):
        end.play(PASS)


def test_two_routes_to_the_same_cards_are_equal():
    start = Position(["♠3 ♠4 ♠9", "5"])
    one = start.play("3").play(PASS).play("4").play(PASS)
    other = start.play("♥4").play(PASS).play("3").play(PASS)
    assert {one, other} == {Position(["9", "5"])}
    assert one != Position(["9", "5"], rules=Rules.PAGAT)


@given(positions(), rule_sets.flatmap(moves), st.randoms())
def test_exactly_the_listed_moves_are_accepted(position, other, pick):
    while position.winner is None:
        hand, legal = position.hand(position.turn), position.legal_moves()
        assert legal == legal_moves(hand, position.last, rules=position.rules, wild=())
        leads = legal_moves(hand, rules=Rules(players=position.rules.players))
        for move in {*leads, other, PASS} - {*legal}:
            with pytest.raises((IllegalMoveError, InvalidCardsError, NoPatternError)):
                position.play(move)
        move = pick.choice(legal)
        assert position.play(move) == position.play(cards=move)  # skips the fast path
        position = position.play(move)


@given(positions())
def test_a_position_round_trips_through_pickle_and_repr(position):
    assert {repickled(position), pasted(position)} == {position}


def test_a_position_cannot_be_subclassed():
    with pytest.raises(TypeError, match="subclassed"):
        type("Mine", (Position,), {})


def test_a_deal_is_a_whole_deck():
    position = Position.deal(random.Random(0).getrandbits(200), rules=Rules.RLCARD)
    assert [len(hand) for hand in position.hands] == [20, 17, 17]
    assert len(sum(position.hands, Hand())) == 54
    assert position == Position(position.hands, rules=Rules.RLCARD)


@pytest.mark.parametrize(
    ("hands", "options", "error", "message"),
    [
        (["333", "33"], {}, InvalidCardsError, "33333"),
        (["♠3", "♠3"], {}, InvalidCardsError, "one ♠3"),
        (["333", "4"], {"last": "33"}, InvalidCardsError, "33333"),
        (["♠3", "4"], {"last": "♠3"}, InvalidCardsError, "one ♠3"),
        (["", "", "3"], {}, DoudizhuError, "two hands cannot be empty"),
        (["3"], {}, DoudizhuError, "2 or 3 hands"),
        ([*"3456"], {}, DoudizhuError, "2 or 3 hands"),
        ("345", {}, TypeError, "hands must be"),
        ({"3", "4"}, {}, TypeError, "hands must be"),
        (["3", "4"], {"turn": Role.UP}, DoudizhuError, "UP, which 2 players"),
        (["3", "4"], {"turn": 0}, TypeError, "must be a Role"),
        (["3", "4"], {"last": "56"}, NoPatternError, "not a move"),
        (["3", "4"], {"last": "5", "passes": 1}, DoudizhuError, "passes"),
        ([*"345"], {"last": "6", "passes": 2}, DoudizhuError, "passes"),
        ([*"345"], {"last": "6", "passes": -1}, DoudizhuError, "passes"),
        ([*"345"], {"passes": 1}, DoudizhuError, "0 on a lead"),
        ([*"345"], {"handicap": 1}, DoudizhuError, "exactly two players"),
        (["3", "4"], {"handicap": -1}, DoudizhuError, "handicap must be"),
        (["", "4"], {"handicap": 1}, DoudizhuError, "two hands cannot be empty"),
        ([*"345"], {"turn": Role.ACROSS}, DoudizhuError, "ACROSS, which 3 players"),
        ([*"345"], {"rules": Rules.FOUR_PLAYER}, DoudizhuError, "2 or 4 hands"),
        ([*"567"], {"rules": Rules.TWO_PLAYER}, DoudizhuError, "2 hands"),
        (["3", "5"], {"rules": Rules.TWO_PLAYER}, InvalidCardsError, "has no 3"),
        (["♠3 ♠3", "♠3"], {"rules": Rules.FOUR_PLAYER}, InvalidCardsError, "two ♠3"),
        ([*"345"], {"rules": None}, TypeError, "rules"),
    ],
)
def test_a_state_that_cannot_occur_is_refused(hands, options, error, message):
    with pytest.raises(error, match=message):
        Position(hands, **options)
