import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doudizhu import (
    PASS,
    DoudizhuError,
    Hand,
    InvalidCardsError,
    ParseError,
    classify,
    notation,
)

from ..support import refused


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("T 10 0 t", "TTTT"),
        ("910jqka", "9TJQKA"),
        ("100", "TT"),
        ("大王小王", "BR"),
        ("rb", "BR"),
        ("３４１０Ｊｑ，Ａ", "34TJQA"),
        ("3,4-5+6;7、8\t9\nT\u3000J\u00a0Q", "3456789TJQ"),
        (" [3, 4, 5] ", "345"),
        ("（3 4）", "34"),
        ("【对3】", "33"),
        ("\ufeff33\r\n", "33"),
        ("\ufeff[33]", "33"),
        ("[]", ""),
        ("♠3♥4♦10♣A", "♠3 ♥4 ♦T ♣A"),
        ("3♠4♥10♦A♣", "♠3 ♥4 ♦T ♣A"),
        ("♤3 ♡3 ♢3 ♧3", "♠3 ♥3 ♦3 ♣3"),
        ("♠\ufe0f3 ♥\ufe0f4 ❤\ufe0f5", "♠3 ♥4 ♥5"),
        ("黑桃3红桃3方块3梅花3 红心4方片4草花4", "♠3 ♥3 ♦3 ♣3 ♥4 ♦4 ♣4"),
        ("红桃 A 黑桃 10 大王", "♠T ♥A R"),
        ("A 红桃, 10 黑桃", "♠T ♥A"),
        ("3 ♥4", "3 ♥4"),
        ("3♥ 4", "♥3 4"),
        ("B♥4", "♥4 B"),
        ("3s 4H 10d Ac B", "♠3 ♥4 ♦T ♣A B"),
        ("3cJc", "♣3 ♣J"),
        ("2D", "♦2"),
        ("对3 三个5 四个9", "335559999"),
        ("对3对4对10", "3344TT"),
        ("三张K带一对4", "44KKK"),
        ("3个5带2个4", "44555"),
        ("333带1对4", "33344"),
        ("333对4", "33344"),
        ("30", "3T"),
        ("30 J", "3TJ"),
        ("0 7", "7T"),
        ("09876", "6789T"),
        ("0003", "3TTT"),
        ("90 0J", "9TTJ"),
        ("王炸", "BR"),
        ("火箭", "BR"),
        ("3BJ", "3JB"),
        ("B J", "JB"),
        (" " * 4095 + "3", "3"),
    ],
    ids=lambda text: text.strip(),
)
def test_text_is_read_as_people_type_it(text, expected):
    assert str(Hand(text)) == expected


@pytest.mark.parametrize(
    "text", ["pass", " PASS\n", "Ｐａｓｓ", "不出", "不要", "要不起！", "过。"]
)
def test_ways_to_pass(text):
    assert classify(text) is PASS


@pytest.mark.parametrize(
    ("text", "index", "advice"),
    [
        ("33X", 2, "notation.DOUZERO"),
        ("22D", 2, "notation.DOUZERO"),
        ("D", 0, "notation.DOUZERO"),
        ("3w", 1, "black_joker='w'"),
        ("Y", 0, "black_joker='Y'"),
        ("z", 0, "red_joker='Z'"),
        ("S2 HT", 0, "SUIT_FIRST"),
        ("3s 4", 1, "SUIT_FIRST"),
        ("Bs", 1, "SUIT_FIRST"),
        ("3s ♥4", 1, "SUIT_FIRST"),
        ("1", 0, "an ace"),
        ("9 J 11", 4, "ten='1'"),
        ("9 10 11", 5, "notation.DOUZERO"),
        ("[5, 5, 5, 5, 20]", 13, "notation.DOUZERO"),
        ("3,30", 2, "notation.DOUZERO"),
        ("5 5 5+20", 6, "notation.DOUZERO"),
        ("07 08 09 10", 0, "without a 0 in front"),
        ("10,J,09", 5, "without a 0 in front"),
        ("07080910", 0, "without a 0 in front"),
        ("♠07", 1, "without a 0 in front"),
        ("０３", 0, "without a 0 in front"),
        ("SJ", 0, "black_joker='SJ'"),
        ("2对3", 0, "count of pairs"),
        ("BJ", 0, "DASHED"),
        ("3 rj", 2, "SUIT_FIRST"),
        ("3333+BJ", 5, "SUIT_FIRST"),
        ("3c-CJ", 3, "DASHED"),
        ("3♥4", 1, "before it or the one after"),
        ("3 ♥ 4", 2, "before it or the one after"),
        ("对34", 2, "add a space"),
        ("对33", 2, "add a space"),
    ],
)
def test_ambiguous_text_is_never_guessed(text, index, advice):
    for read in (Hand, classify):
        with refused(ParseError, "ambiguous", re.escape(advice)) as caught:
            read(text)
        assert (caught.value.text, caught.value.index) == (text, index)


@pytest.mark.parametrize(
    ("text", "index"),
    [
        ("33?", 2),
        ("3 pass", 2),
        ("[33", 0),
        ("[3)", 0),
        ("3\ufeff3", 1),
        ("3\0", 1),
        ("\ud800", 0),
        ("²", 0),
        ("♠3 4♥", 4),
        ("♠", 0),
        ("♠B", 0),
        ("♠♥3", 0),
        ("♠+3", 0),
        ("H3", 0),
        ("3h 对4", 1),
        ("对", 0),
    ],
    ids=ascii,
)
def test_unreadable_text_is_refused_with_its_index(text, index):
    with refused(ParseError, "unreadable", f"character {index + 1}") as caught:
        Hand(text)
    assert caught.value.index == index


@pytest.mark.parametrize(
    "items",
    [
        ["5", "5", "20", "30"],
        ("20",),
        ["J", "2", "30"],
        ["3", "３０"],
        ["07", "08"],
        ["10", "11"],
    ],
)
def test_a_list_of_numbers_as_text_is_never_guessed(items):
    for read in (Hand, classify):
        with refused(ParseError, "ambiguous"):
            read(iter(items))


def test_a_list_of_texts_that_are_not_numbers_is_read():
    assert Hand(["2T", "30", "J"]) == Hand("3TTJ2")
    assert Hand(["3", "10", "0"]) == Hand("3TT")


@pytest.mark.parametrize(
    ("spelling", "meanings"),
    [
        ("X", {"small": "B", "big": "R", "ten": "T"}),
        ("w", {"small": "B", "big": "R"}),
        ("W", {"small": "B", "big": "R"}),
        ("Y", {"small": "B", "big": "R"}),
        ("Z", {"small": "B", "big": "R"}),
        ("BJ", {"small": "B", "big": "R", "and a jack": "JB"}),
        ("SJ", {"small": "B", "spades": "♠J"}),
        ("RJ", {"big": "R", "and a jack": "JR"}),
        ("CJ", {"big": "R", "clubs": "♣J"}),
    ],
)
def test_the_advice_has_a_notation_for_each_meaning(spelling, meanings):
    with refused(ParseError, "ambiguous") as caught:
        Hand(spelling)
    choices = str(caught.value).partition(" may be ")[2].partition(". Use")[0]
    found = {}
    for meaning, styles in re.findall(r"(.*?) \(notation\.(.*?)\)(?:, or |$)", choices):
        (word,) = [word for word in meanings if word in meaning]
        (found[word],) = {
            str(eval(style, vars(notation)).parse(spelling))
            for style in styles.split(" or ")
        }
    assert found == meanings


def test_long_text_is_refused_with_a_short_message():
    with refused(ParseError, "too_long", "4,096") as caught:
        Hand(" " * 4096 + "3")
    assert len(str(caught.value)) < 200


def test_control_characters_do_not_reach_a_message():
    with pytest.raises(ParseError) as caught:
        Hand("3\x1b[2J\n\u202e")
    assert str(caught.value).isprintable()


@pytest.mark.parametrize(
    "text",
    ["33333", "3" * 8, "3" * 16, "3" * 17, "RR", "R" * 16, "♠A♠A", "对B", "王炸B"],
)
def test_cards_must_come_from_one_deck(text):
    for read in (Hand, classify):
        with refused(InvalidCardsError, "not_one_deck", "a deck has only"):
            read(text)


@given(
    st.text()
    | st.text("3456789TJQKA2BR01 +-shdc♠♥对三个带王炸小到~顺出[]", max_size=12)
)
@pytest.mark.slow
def test_any_text_gives_cards_or_a_doudizhu_error(text):
    try:
        hand = Hand(text)
    except DoudizhuError:
        return
    assert Hand(str(hand)) == hand


@given(st.text("3344TTJQKA22BRbrtj ,-+", max_size=10))
def test_the_fast_path_agrees_with_the_full_parser(text):
    def outcome(text):
        try:
            return classify(text)
        except DoudizhuError as error:
            return error.reason

    assert outcome(text) == outcome(f"[{text}]")  # brackets need the full parser
