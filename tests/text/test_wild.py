"""What people type about wild cards. The examples are model-labelled."""

import pytest
from hypothesis import given

from doudizhu import (
    Card,
    DoudizhuError,
    Hand,
    Move,
    ParseError,
    classify,
    describe,
    legal_moves,
    readings,
)

from ..strategies import wild_hands
from ..support import refused, texts


@pytest.mark.parametrize(
    ("text", "wild", "expected"),
    [
        ("顺子3到7（9当5）", "9", "34567=34679"),
        ("34567 9当5", "9", "34567=34679"),
        ("34679，9当5", "9", "34567=34679"),
        ("3 4 9当5 6 7", "9", "34567=34679"),
        ("34679当5", "9", "34567=34679"),
        ("我出 3467 9當5吧！", "9", "34567=34679"),
        ("3467 癞子当5", "9", "34567=34679"),
        ("4567 9 as 3", "9", "34567=45679"),
        ("4567 9当作8", "9", "45678=45679"),
        ("4567 9变8", "9", "45678=45679"),
        ("JQKA 3当10", "3", "TJQKA=3JQKA"),
        ("3456 10当7", "T", "34567=3456T"),
        ("347 9当5 9当6", "9", "34567=34799"),
        ("3479当59当6", "9", "34567=34799"),
        ("348 79当56 7当7", "79", "345678=347789"),
        ("3344 对9当对5", "9", "334455=334499"),
        ("3344 两个9当5", "9", "334455=334499"),
        ("3344 99当5", "9", "334455=334499"),
        ("5557 7当5", "7", "5555=5557"),
        ("五个5（7当5，9当5）", "79", "55555=55579"),
        ("55555 7当5 9当5", "79", "55555=55579"),
        ("33344（7当4）", "7", "333+44=33347"),
        ("55533（7当5）", "7", "555+33=33557"),
        ("5556（7当5）", "7", "555+6=5567"),
        ("5557（7当5）", "7", "5555=5557"),
        ("KKK33 7当3", "7", "KKK+33=37KKK"),
        ("3 3 7当3 4 4", "7", "333+44=33447"),
        ("557 7当5", "7", "555=557"),
        ("557当5", "7", "555=557"),
        ("5579 79当5", "79", "5555=5579"),
        ("5579（7、9当5）", "79", "5555=5579"),
        ("5 7和9都当5", "79", "555=579"),
        ("♦4 ♠5 ♣6 ♠7 ♦Q当3", "Q", "34567=4567Q"),
        ("45677 7作3", "7", "34567=45677"),
        ("57当对5", "7", "55=57"),
        ("45677当3到7", "7", "34567=45677"),
        ("5557当炸弹", "7", "5555=5557"),
        ("5557当三带一出", "7", "555+7"),
        ("5配癞子", "7", "55=57"),
        ("癞子炸5557", "7", "5555=5557"),
        ("555带7（7当5）", "7", "555+7=5577"),
        ("555带对9（7当9）", "79", "555+77=55579"),
        ("557带7", "7", "555+7=5577"),
        ("555带7当3", "7", "555+7"),
        ("555带对7当3", "7", "555+77"),
        ("55带3 7当5", "7", "555+3=3557"),
        ("出57当对5啦", "7", "55=57"),
        ("557当5带3", "7", "555+3=3557"),
        ("55 7当5带3", "7", "555+3=3557"),
        ("557+9", "79", "555+7=5579"),
        ("777带B", "7", "777+B"),
        ("55癞子", "7", "555=557"),
        ("对赖子", "7", "77"),
        ("三带一 5557", "7", "555+7"),
        ("炸弹5557", "7", "5555=5557"),
        ("5557软炸", "7", "5555=5557"),
        ("硬炸弹5", "7", "5555"),
        ("炸弹7", "7", "*7777"),
        ("纯癞子炸弹7799", "79", "*7799"),
        ("癞子炸 7777", "7", "*7777"),
        ("３３＝３７", "7", "33=37"),
        ("3334=3347", "7", "333+4=3347"),
        ("顺子3到7=♠3 ♠4 ♥6 ♥7 ♦9", "9", "34567=34679"),
    ],
)
def test_typed_text_with_wild_cards(text, wild, expected):
    assert texts(readings(text, wild=wild)) == [expected]


@pytest.mark.parametrize(
    ("text", "wild", "meanings"),
    [
        ("555 7当5", "7", ("557", "5557")),
        ("33344 7当4", "7", ("33347", "333447")),
        ("55癞子", "79", ("7", "9")),
    ],
)
def test_text_that_could_be_several_plays_is_never_guessed(text, wild, meanings):
    with refused(ParseError, "ambiguous") as caught:
        classify(text, wild=wild)
    assert caught.value.meanings == meanings


@pytest.mark.parametrize("text", ["3467 9当5", "3=4", "*7", "软炸弹5557", "33=", "*"])
def test_wild_card_syntax_is_refused_when_no_rank_is_wild(text):
    for read in (Hand, classify, readings, Card.parse, lambda t: legal_moves("5", t)):
        with refused(ParseError, "unreadable", "is not a card"):
            read(text)


@pytest.mark.parametrize("text", ["33=", "*", "=", "*pass"])
def test_wild_card_syntax_without_cards_is_not_a_free_lead(text):
    with refused(ParseError, "unreadable"):
        legal_moves("57", text, wild="7")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("3467 8当5", "wrong_reading"),
        ("3467 9当8", "wrong_reading"),
        ("B 9当小王", "no_pattern"),
        ("9当5", "no_pattern"),
        ("软炸弹5555", "wrong_reading"),
        ("硬炸弹5559", "wrong_reading"),
        ("纯癞子炸弹5559", "wrong_reading"),
        ("连对 3467 9当5", "wrong_reading"),
        ("9999 9当5 9当5 9当5 9当5 9当5", "not_one_deck"),
        ("五个5 9当6", "not_one_deck"),
        ("五个5带3 9当5", "not_one_deck"),
        ("5559当顺子", "wrong_reading"),
        ("3467 9当", "unreadable"),
        ("3467 9当55", "unreadable"),
        ("559带5", "no_pattern"),
        ("3456带9", "no_pattern"),
        ("999带9", "no_pattern"),
        ("3467带9当5", "wrong_reading"),
        ("55带9 9当5", "wrong_reading"),
        ("5555=555带9", "wrong_reading"),
        ("软炸弹555带9", "wrong_reading"),
        ("*999带9", "wrong_reading"),
        ("555带9当炸弹", "wrong_reading"),
        ("5559当炸弹啊", "ambiguous"),
        ("59当对5👍", "unreadable"),
        ("当然", "unreadable"),
        ("不出 9当5", "unreadable"),
        ("3*4", "unreadable"),
    ],
)
def test_untrue_or_unfinished_text_is_refused(text, reason):
    with refused(DoudizhuError, reason):
        classify(text, wild="9")


def test_the_cards_after_an_equals_sign_cannot_name_kickers():
    with refused(DoudizhuError, "no_pattern"):
        Move("5555=555带9")


def test_an_error_points_into_the_text_as_it_was_typed():
    for text in ("34567=346?9", "9当5 346?", "*77?7", "软炸弹555?"):
        with refused(ParseError, "unreadable") as caught:
            classify(text, wild="9")
        assert (caught.value.text, caught.value.index) == (text, text.index("?"))


@pytest.mark.parametrize(
    ("move", "chinese", "english"),
    [
        ("34567=34679", "顺子3到7（9当5）", "straight 3 to 7 (9 as 5)"),
        ("555+99=55579", "555带对9（7当9）", "555 with 99 (7 as 9)"),
        ("TTT=77T", "三个10（2个7当10）", "10 10 10 (7 as 10 x2)"),
        (
            "55555=55579",
            "软炸弹55579（7当5，9当5）",
            "soft bomb 55579 (7 as 5, 9 as 5)",
        ),
        ("*7799", "纯癞子炸弹7799", "pure bomb 7799"),
    ],
)
def test_words_say_what_each_wild_card_stands_for(move, chinese, english):
    assert (describe(Move(move), "zh"), describe(Move(move))) == (chinese, english)


@given(wild_hands(max_size=12, most_wilds=8))
def test_a_described_move_reads_back(drawn):
    rules, wild, hand = drawn
    moves = legal_moves(hand, rules=rules, wild=wild)
    for move in moves[:: 1 + len(moves) // 12]:
        for lang in ("en", "zh"):
            assert classify(describe(move, lang), rules=rules, wild=wild) == move
