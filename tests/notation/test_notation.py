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

from ..games import declared
from ..strategies import moves
from ..support import refused, repickled

YZ = Notation(ten="0", black_joker="Y", red_joker="Z")
CASED = Notation(black_joker="w", red_joker="W")
WORDY = Notation(ten="10", black_joker="joker", red_joker="JOKER")
RATEL = Notation(black_joker="S", red_joker="X")
SMALL_BIG = Notation(black_joker="SJ", red_joker="BJ")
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
        (Notation(ten="X"), "X 10 T 0", "TTTT"),
        (Notation(ten="X"), "♠X♥J 大王", "♠T ♥J R"),
        (Notation(ten="X"), "Xs 3h", "♥3 ♠T"),
        (RATEL, "10 J Q K A S X", "TJQKABR"),
        (RATEL, "对3 sJ", "33JB"),
        (RATEL, "[王炸]", "BR"),
        (YZ, ["10", "T", "Y", "大王"], "TTBR"),
        (YZ, "02", "T2"),
        (WORDY, "10♠J♥joker", "♠T ♥J B"),
        (SMALL_BIG, "对10 SJ BJ", "TTBR"),
        (Notation(black_joker="R", red_joker="B"), "10 B", "TR"),
        (Notation(black_joker="黑", red_joker="红"), "红桃3 红", "♥3 R"),
        (Notation(red_joker="王"), "小王王", "BR"),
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


def test_an_error_in_a_custom_notation_points_into_the_text_as_typed():
    with refused(ParseError, "unreadable", "'joker 对3 \\?' at character 10") as caught:
        WORDY.parse("joker 对3 ?")
    assert (caught.value.text, caught.value.index) == ("joker 对3 ?", 9)
    with refused(ParseError, "ambiguous", "without a 0 in front"):
        YZ.parse("07 08 09 10")
    for style in (RATEL, CHINESE):
        with refused(ParseError, "ambiguous", "one card's number"):
            style.parse(["20"])


def test_a_custom_notation_still_reads_chinese_phrases():
    assert RATEL.parse_move("三个3带X") == Move("333+R")
    assert [RATEL.parse_move(text) for text in ("要不起！", "pass!")] == [PASS, PASS]


@given(st.text("3456789TJQKA2BR10 -+带对♠♥小大王", max_size=8))
def test_a_custom_notation_reads_all_that_a_hand_does(text):
    try:
        hand = Hand(text)
    except DoudizhuError:
        return
    assert Notation(ten="X", black_joker="Y", red_joker="Z").parse(text) == hand


@pytest.mark.parametrize("value", [[], "", " ", [""], ()])
def test_an_empty_value_is_a_pass_in_douzeros_notation(value):
    assert DOUZERO.parse_move(value) is PASS


@pytest.mark.parametrize("style", [DOUZERO, RLCARD, BOTZONE, CHINESE])
def test_a_move_that_is_read_against_the_last_play_can_be_played(style):
    game = declared().play("333444555+679")
    cards = style.format(Hand(DECK).pick("TTTJJJQQQKKK"))
    move = style.parse_move(cards, last=game.last, rules=game.rules)
    assert game.play(move).last == Move("JJJQQQKKK+TTT")
    assert style.parse_move(cards, last=None) == Move("TTTJJJQQQKKK")
    assert style.parse_move(cards, last="BR") == Move("TTTJJJQQQKKK")  # too low
    assert style.parse_move(style.format(PASS), last=game.last) is PASS


def test_moves_keep_an_explicit_reading_and_obey_the_rules():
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
        (WORDY, "♠3 Joker", 3),
        (SMALL_BIG, "3 B", 2),
        (Notation(ten="1"), "10", 1),
    ],
)
def test_a_symbol_outside_the_notation_is_refused_with_its_index(style, value, index):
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
def test_a_symbol_that_is_empty_or_clashes_is_refused(symbol):
    with refused(DoudizhuError, "bad_value", "black_joker="):
        Notation(black_joker=symbol)


def test_symbols_that_overlap_in_many_ways_are_refused_at_once():
    with refused(DoudizhuError, "bad_value", "1 to 12 characters"):
        Notation(ten="3" * 100 + "x", black_joker="3", red_joker="33")


def test_notations_round_trip_through_pickle_and_repr():
    for style in SUITLESS + SUITED:
        pasted = eval(repr(style), {"notation": notation, "Notation": Notation})
        assert {repickled(style), pasted} == {style}
