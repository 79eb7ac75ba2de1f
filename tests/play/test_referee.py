import pytest
from hypothesis import given
from hypothesis import strategies as st

from doudizhu import (
    PASS,
    Hand,
    IllegalMoveError,
    InvalidCardsError,
    NoPatternError,
    Rules,
    beats,
    check_play,
    classify,
    legal_moves,
)

from ..strategies import moves, rule_sets, rules_and_pile
from ..support import refused


@given(rules_and_pile(), st.data())
def test_a_move_is_accepted_exactly_when_it_is_listed(drawn, data):
    rules, hand = drawn
    last = data.draw(st.none() | moves(rules))
    legal = legal_moves(hand, last, rules=rules, wild=())
    leads = legal_moves(hand, rules=Rules(players=rules.players))
    for move in {*leads, data.draw(rule_sets.flatmap(moves)), PASS}:
        if move in legal:
            assert check_play(move, hand=hand, last=last, rules=rules, wild=()) is move
            assert (
                check_play(move.cards or PASS, last=last, rules=rules, wild=()) in legal
            )
        else:
            with pytest.raises((IllegalMoveError, InvalidCardsError, NoPatternError)):
                check_play(move, hand=hand, last=last, rules=rules, wild=())


def test_a_follower_takes_the_highest_reading_that_beats():
    cards = "777888999TTT"
    assert str(check_play(cards)) == cards
    assert str(check_play(cards, last="333444555+68J")) == "888999TTT+777"
    assert str(check_play(cards, last="333444555666")) == cards
    assert beats(cards, "777888999+345")
    assert not beats("777888999+TTT", "777888999+345")


@pytest.mark.parametrize(
    ("cards", "last", "reason", "message"),
    [
        ("55", "55", "too_low", "55 does not beat 55: it is too low"),
        ("55", "KK", "too_low", "too low"),
        ("AA", "3333", "too_low", "too low"),
        ("777888999TTT", "TTTJJJQQQ+345", "too_low", "too low"),
        ("AA", "3", "wrong_pattern", "a pair cannot follow a single"),
        ("456789", "34567", "wrong_pattern", "6 cards cannot follow a straight of 5"),
        ("KKKAAA34", "3334", "wrong_pattern", "an airplane with singles of 8 cards"),
    ],
)
def test_a_play_that_does_not_beat_says_why(cards, last, reason, message):
    with refused(IllegalMoveError, reason, message) as caught:
        check_play(cards, last=last)
    assert (caught.value.cards, caught.value.last) == (Hand(cards), classify(last))


def test_cards_that_are_not_held_are_named():
    with refused(IllegalMoveError, "not_held", "short of ♦5") as caught:
        check_play("5 ♦5", hand="♠5 ♥5")
    assert (caught.value.cards, caught.value.missing) == (Hand("5 ♦5"), Hand("♦5"))
