import pytest
from hypothesis import given
from hypothesis import strategies as st

from doudizhu import Kind, Rules, hints, legal_moves

from ..strategies import moves, piles, rule_sets
from ..support import texts


@pytest.mark.parametrize(
    ("hand", "last", "expected"),
    [
        ("55 777 9 J KKKK BR", "4", "9 J 5 7 KKKK BR K B R"),
        ("555 77 99 KKKK", "44", "77 99 55 KKKK KK"),
        ("KKKK", "44", "KKKK KK"),
        ("BR", "4", "BR B R"),
        ("33 5 6 999 JJJ", "888+4", "999+5 999+6 JJJ+5 JJJ+6 999+3 999+J JJJ+3 JJJ+9"),
        ("456789 44", "34567", "56789 45678"),
        ("5555 34", "3333+45", "5555+34 5555"),
        ("5555 346", "3333+45", "5555 5555+34 5555+36 5555+46"),
        ("3", "4", ""),
        ("34567 99", None, "34567 3 4 5 6 7 99 9"),
        ("3444", None, "444+3 3 444 44 4"),
    ],
)
def test_hints_spare_what_is_worth_keeping(hand, last, expected):
    assert texts(hints(hand, last)) == expected.split()


def test_a_banned_rocket_is_not_spared():
    assert texts(hints("55BR", "4", rules=Rules(banned={Kind.ROCKET}))) == [*"BR5"]


@given(piles(), rule_sets, st.data())
def test_hints_are_the_legal_moves_without_the_pass(hand, rules, data):
    last = data.draw(st.none() | moves(rules))
    expected = [move for move in legal_moves(hand, last, rules=rules) if move]
    assert sorted(texts(hints(hand, last, rules=rules))) == sorted(texts(expected))
