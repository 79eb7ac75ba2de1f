"""A move with wild cards: its parts, and its spelling."""

import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doudizhu import (
    DoudizhuError,
    Hand,
    Kind,
    Move,
    Rank,
    Rules,
    classify,
    legal_moves,
    notation,
    rl,
)

from ..strategies import wild_hands, wild_moves
from ..support import pasted, refused, repickled


@pytest.mark.parametrize(
    ("text", "kind", "rank", "body", "kickers", "wilds", "stands_for"),
    [
        ("34567=34679", Kind.STRAIGHT, 7, "34679", "", "9", "5"),
        ("555+99=55579", Kind.TRIO_WITH_PAIR, 5, "555", "79", "7", "9"),
        ("555+7=5579", Kind.TRIO_WITH_SINGLE, 5, "559", "7", "9", "5"),
        ("888+33=37889", Kind.TRIO_WITH_PAIR, 8, "889", "37", "79", "38"),
        ("333+88=33789", Kind.TRIO_WITH_PAIR, 3, "337", "89", "79", "38"),
        ("5555=5577", Kind.BOMB, 5, "5577", "", "77", "55"),
        (
            "5" * 12 + "=555577779999",
            Kind.BOMB,
            5,
            "555577779999",
            "",
            "77779999",
            "5" * 8,
        ),
        ("*7799", Kind.BOMB, 9, "7799", "", "7799", "7799"),
        ("777+B", Kind.TRIO_WITH_SINGLE, 7, "777", "B", "", ""),
        ("pass", Kind.PASS, None, "", "", "", ""),
    ],
)
def test_the_parts_of_a_move(text, kind, rank, body, kickers, wilds, stands_for):
    move = Move(text)
    assert (str(move), move.kind, move.rank) == (text, kind, rank and Rank(rank))
    parts = move.body, move.kickers, move.wilds, move.stands_for
    assert list(map(str, parts)) == [body, kickers, wilds, stands_for]
    assert (move.cards, len(move)) == (Hand(body + kickers), len(body + kickers))
    assert move.is_bomb == (kind is Kind.BOMB)
    assert Hand(text) == Hand(move) == move.cards


@given(wild_hands(), st.data())
def test_a_move_is_rebuilt_from_its_text_without_the_wild_ranks(drawn, data):
    rules, wild, _ = drawn
    move = data.draw(wild_moves(rules, wild))
    assert {Move(str(move)), repickled(move), pasted(move), copy.copy(move)} == {move}
    assert classify(str(move), rules=rules, wild=wild) == move
    assert move.body + move.kickers == move.cards
    assert isinstance(move, Move)


def test_moves_are_equal_when_their_spellings_are():
    moves = [m for wild in ("7", "9", "79") for m in legal_moves("5557799", wild=wild)]
    assert len(set(moves)) == len(set(map(str, moves))) < len(moves)
    assert Move("5555=5557") != Move("5555") != Move("*5555") != "*5555"
    assert Move("34567=34567") is Move("34567")
    assert Move("2222 = 7222") == Move("2222=2227")
    with pytest.raises(AttributeError):
        Move("33=37").rank = Rank.ACE


@pytest.mark.parametrize(
    "text",
    [
        "33=337", "3=7", "33=77", "33=3B", "BR=7R", "555+B=5557", "34567=389TJ",
        "34568=34569", "5557=5577", "55+55=5557", "BBBB=777B", "5555=7779", "=", "33=",
        "*777", "*7789", "*777B", "*", "*77777", "55555=55555", "33=37=37", "pass=3",
        "333444555666777888999=333444555666777888992", "55 7当5", "*pass",
    ],
)  # fmt: skip
def test_text_that_is_not_a_move_under_any_wild_ranks_is_refused(text):
    with pytest.raises(DoudizhuError):
        Move(text)


def test_other_programs_are_given_the_cards_that_leave_the_hand():
    move = Move("34567=34679")
    assert notation.RLCARD.format(move) == notation.RLCARD.format(str(move)) == "34679"
    assert rl.encode_many([move]).tolist() == [rl.encode("34679").tolist()]


def test_wild_moves_have_no_action_ids():
    with refused(DoudizhuError, "wrong_reading"):
        rl.ActionSpace().index(Move("5555=5557"))
    for make in (rl.ActionSpace, lambda rules: rl.env(rules=rules)):
        with refused(DoudizhuError, "bad_value", "too many to have ids"):
            make(Rules.WILD)


def test_the_presets():
    stakes = Rules.HAPPY.stakes.replace(bombs=(4,), rocket=4)
    assert Rules.HAPPY.replace(wild_ranks=1, stakes=stakes) == Rules.WILD
    assert Rules.WILD.replace(wild_ranks=2) == Rules.DOUBLE_WILD
    for options in ({"wild_ranks": 3}, {"wild_ranks": 1, "players": 4}):
        with refused(DoudizhuError, "bad_value"):
            Rules(**options)
