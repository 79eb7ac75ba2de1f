import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doudizhu import (
    DECK,
    PASS,
    DoudizhuError,
    Hand,
    InvalidCardsError,
    Move,
    NoPatternError,
    ParseError,
    Rank,
    Rules,
    notation,
)
from doudizhu.notation import (
    BOTZONE,
    CHINESE,
    DASHED,
    DOUZERO,
    OPEN_SPIEL,
    RLCARD,
    SUIT_FIRST,
    Notation,
)

from .strategies import moves
from .support import refused, repickled

YZ = Notation(ten="0", black_joker="Y", red_joker="Z")
CASED = Notation(black_joker="w", red_joker="W")
WORDY = Notation(ten="10", black_joker="joker", red_joker="JOKER")
SUITLESS = [RLCARD, DOUZERO, OPEN_SPIEL, DASHED, CHINESE, YZ, CASED, WORDY]
SUITED = [BOTZONE, SUIT_FIRST, DASHED, CHINESE]


@pytest.mark.parametrize(
    ("style", "cards", "written"),
    [
        (RLCARD, "3T2BR", "3T2BR"),
        (DOUZERO, "3TA2BR", [3, 10, 14, 17, 20, 30]),
        (BOTZONE, "♠3 ♥3 ♦3 ♣3 ♥4 ♣2 B R", [0, 1, 2, 3, 4, 51, 52, 53]),
        (BOTZONE, "♠3 ♦A", [2, 45]),
        (OPEN_SPIEL, "3666", "3666"),
        (OPEN_SPIEL, "BR", "(BWJ)(CJ)"),
        (OPEN_SPIEL, "B", "(BWJ)"),
        (OPEN_SPIEL, "333444555+666", "333444555-666"),
        (OPEN_SPIEL, "33444555", "444555-33"),
        (SUIT_FIRST, "♥T ♣J ♠2 B R", "HT CJ S2 BJ RJ"),
        (DASHED, "♣3 ♥T B R", "3c-10h-BJ-CJ"),
        (DASHED, "3TBR", "3-10-BJ-CJ"),
        (CHINESE, "♠T ♥A ♦2 ♣2 R", "黑桃10 红桃A 方块2 梅花2 大王"),
        (CHINESE, "3B", "3 小王"),
        (YZ, "9TBR", "90YZ"),
        (CASED, "BR", "wW"),
        (WORDY, "TJBR", "10 J joker JOKER"),
    ],
)
def test_known_spellings_in_both_directions(style, cards, written):
    assert style.format(cards) == written
    assert style.parse(written) == Hand(cards)


@pytest.mark.parametrize(
    ("style", "value", "cards"),
    [
        (RLCARD, "BJ", "JB"),
        (RLCARD, "\ufeff[t, ３]", "3T"),
        (DOUZERO, "3 10 T 2XD", "3TT2BR"),
        (DOUZERO, "2D", "2R"),
        (DOUZERO, ["10", "X"], "TB"),
        (DOUZERO, (30, 3), "3R"),
        (SUIT_FIRST, "s10,Ha", "♠T ♥A"),
        (OPEN_SPIEL, "(cj)", "R"),
        (CHINESE, ["对3", "王炸"], "33BR"),
        (CASED, "jqw", "JQB"),
        (Notation(ten="X"), "9xJ", "9TJ"),
        (Notation(ten="1"), "11", "TT"),
    ],
)
def test_looser_input_is_read_too(style, value, cards):
    assert style.parse(value) == Hand(cards)


@pytest.mark.parametrize(
    ("style", "written"),
    [
        (RLCARD, "pass"),
        (DOUZERO, []),
        (BOTZONE, []),
        (OPEN_SPIEL, "Pass"),
        (SUIT_FIRST, "pass"),
        (DASHED, "pass"),
        (CHINESE, "不出"),
        (YZ, "pass"),
    ],
)
def test_each_programs_pass(style, written):
    assert style.format(PASS) == written
    assert style.parse_move(written) is PASS
    assert style.parse(written) == Hand()


def test_moves_keep_a_spelt_reading_and_obey_the_rules():
    assert OPEN_SPIEL.parse_move("333444555-666") == Move("333444555+666")
    assert DASHED.parse_move("3-3-3-3-4-4-4-4") == Move("4444+3333")
    with refused(NoPatternError, "forbidden"):
        OPEN_SPIEL.parse_move("333444555-666", rules=Rules.RLCARD)
    with refused(NoPatternError, "no_cards"):
        RLCARD.parse_move("")


@given(st.sets(st.sampled_from(DECK)), moves())
def test_every_notation_reads_what_it_writes(cards, move):
    hand = Hand(cards)
    for style in SUITED:
        assert style.parse(style.format(hand)) == hand
    for style in SUITLESS:
        assert style.parse(style.format(hand.without_suits())) == hand.without_suits()
        assert style.parse(style.format(hand)).without_suits() == hand.without_suits()
        assert style.parse_move(style.format(move)).cards == move.cards


@pytest.mark.parametrize(
    ("style", "cards"),
    [(BOTZONE, "33"), (SUIT_FIRST, "♠3 3"), (DASHED, "♠3 3"), (BOTZONE, Move("3"))],
)
def test_suits_are_never_invented(style, cards):
    with refused(DoudizhuError, "bad_value", "needs suits"):
        style.format(cards)


@pytest.mark.parametrize(
    ("style", "value", "index"),
    [
        (RLCARD, "33X", 2),
        (DOUZERO, "3B", 1),
        (DOUZERO, [3, 15], 1),
        (BOTZONE, [54], 0),
        (BOTZONE, [-1], 0),
        (SUIT_FIRST, "S3 4", 3),
        (OPEN_SPIEL, "3B", 1),
        (YZ, "X", 0),
        (WORDY, "Joker", 0),
    ],
)
def test_what_is_not_in_the_notation_is_refused_with_the_place(style, value, index):
    with refused(ParseError, "unreadable", "not.* a card in") as caught:
        style.parse(value)
    assert caught.value.index == index


@pytest.mark.parametrize(
    ("style", "value"),
    [
        (DOUZERO, [3] * 5),
        (BOTZONE, [7, 7]),
        (SUIT_FIRST, "S3 S3"),
        (DOUZERO, itertools.repeat(3)),
    ],
)
def test_cards_must_come_from_one_deck(style, value):
    with pytest.raises(InvalidCardsError):
        style.parse(value)


@pytest.mark.parametrize(
    ("style", "value"),
    [
        (DOUZERO, [Rank.RED_JOKER]),
        (DOUZERO, [3.0]),
        (DOUZERO, b"\x03"),
        (DOUZERO, bytearray(b"\x03")),
        (DOUZERO, {3: 2}),
        (BOTZONE, [True]),
        (BOTZONE, "0"),
        (RLCARD, [3]),
        (RLCARD, None),
        (CHINESE, [3]),
    ],
)
def test_wrong_types_are_refused(style, value):
    with pytest.raises(TypeError, match="must be"):
        style.parse(value)


@pytest.mark.parametrize("symbol", ["", "J", "R", "jj", "33", "a b", "+", "Ｘ", "pass"])
def test_a_symbol_must_be_its_own(symbol):
    with refused(DoudizhuError, "bad_value", "black_joker="):
        Notation(black_joker=symbol)


def test_symbols_that_overlap_in_many_ways_are_refused_at_once():
    with refused(DoudizhuError, "bad_value", "1 to 12 characters"):
        Notation(ten="3" * 100 + "x", black_joker="3", red_joker="33")


def test_notations_survive_pickling_and_pasting():
    for style in SUITLESS + SUITED:
        pasted = eval(repr(style), {"notation": notation, "Notation": Notation})
        assert {repickled(style), pasted} == {style}
