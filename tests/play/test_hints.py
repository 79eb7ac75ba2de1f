import pytest
from hypothesis import given
from hypothesis import strategies as st

from doudizhu import DECK, Kind, Rules, hints, legal_moves

from .. import reference
from ..strategies import moves, rules_and_pile
from ..support import cases, texts


@cases("hints")
def test_the_hints_that_come_first(row):
    expected = row["first hints"].split()
    found = hints(row["hand"], None if row["last"] == "-" else row["last"])
    assert texts(found[: len(expected)]) == expected


@pytest.mark.parametrize(
    ("hand", "last", "expected"),
    [
        ("55 777 9 J KKKK BR", "4", "9 J 5 7 KKKK BR K B R"),
        ("555 77 99 KKKK", "44", "77 99 55 KKKK KK"),
        ("KKKK", "44", "KKKK KK"),
        ("BR", "4", "BR B R"),
        ("5 BR", "4", "BR 5 B R"),
        ("56 BR", "4", "5 6 BR B R"),
        ("7777 BR", "3333+45", "BR 7777+BR 7777"),
        ("33 5 6 999 JJJ", "888+4", "999+5 JJJ+5 999+6 JJJ+6 999+3 JJJ+3 999+J JJJ+9"),
        ("456789 44", "34567", "56789 45678"),
        ("5555 34", "3333+45", "5555+34 5555"),
        ("5555 346", "3333+45", "5555 5555+34 5555+36 5555+46"),
        ("3", "4", ""),
        ("34567 99", None, "34567 99 9 3 4 5 6 7"),
        ("3444", None, "444+3 3 444 44 4"),
        ("444456", None, "4444+56 5 6 4444 444+5 4 444 44 444+6"),
    ],
)
def test_hints_avoid_breaking_up_valuable_cards(hand, last, expected):
    assert texts(hints(hand, last)) == expected.split()


def test_the_jokers_are_not_kept_for_a_banned_rocket():
    assert texts(hints("55BR", "4", rules=Rules(banned={Kind.ROCKET}))) == [*"BR5"]


def test_the_rocket_comes_first_only_if_the_rules_allow_the_play_after_it():
    rules = Rules(banned={Kind.PAIR})
    assert texts(hints("55BR", "4", rules=rules)) == ["5", "BR", "B", "R"]


def test_more_cards_than_anyone_holds_get_hints_too():
    assert texts(hints(DECK[1:-1], "KK")[:2]) == ["4444", "5555"]


@pytest.mark.parametrize(
    ("hand", "last", "expected"),
    [
        ("33333 9999 5 6", "AA", "9999 33333 3333"),
        ("7 BB RR 45", "6", "7 BBRR B R"),
        ("5 BBRR", "4", "BBRR 5 B R"),
        ("5 8 BR", "4", "5 8 B R"),
    ],
)
def test_hints_with_two_decks_keep_long_bombs_and_all_four_jokers(hand, last, expected):
    assert texts(hints(hand, last, rules=Rules.FOUR_PLAYER)) == expected.split()


@given(rules_and_pile(max_size=8), st.sampled_from([None, "5", "55", "555+6"]))
def test_one_hint_for_each_body_comes_first_sorted_by_moves_left(drawn, last):
    rules, hand = drawn
    hand = "".join(rank * min(hand.count(rank), 3) for rank in reference.ORDER[:-1])
    if last and not reference.readings(last.replace("+", ""), rules):
        last = None
    found = hints(hand, last, rules=rules, wild=(), handicap=0)
    left = {
        move: reference.fewest_moves(reference.without(hand, str(move.cards)), rules)
        for move in found
    }
    groups = {(move.kind, move.body) for move in found}
    firsts = found[: len(groups)]
    assert {(move.kind, move.body) for move in firsts} == groups
    assert [left[move] for move in firsts] == sorted(
        min(left[m] for m in found if (m.kind, m.body) == group) for group in groups
    )


@given(rules_and_pile(), st.data())
def test_hints_are_the_legal_moves_without_the_pass(drawn, data):
    rules, hand = drawn
    last = data.draw(st.none() | moves(rules))
    expected = [move for move in legal_moves(hand, last, rules=rules, wild=()) if move]
    assert sorted(texts(hints(hand, last, rules=rules, wild=()))) == sorted(
        texts(expected)
    )
