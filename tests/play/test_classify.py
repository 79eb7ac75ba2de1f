import inspect
import pydoc
import weakref

import pytest
from hypothesis import given
from hypothesis import strategies as st

import doudizhu
from doudizhu import (
    DECK,
    PASS,
    Card,
    Hand,
    IllegalMoveError,
    Kind,
    Move,
    NoPatternError,
    Rank,
    Rules,
    beats,
    check_play,
    classify,
    legal_moves,
    readings,
)

from .. import reference
from ..strategies import hands, moves, rules_and_pile
from ..support import PRESETS, VARIANTS, cases, refused, repickled, texts, words


@cases("readings")
@pytest.mark.parametrize("name", PRESETS)
def test_known_readings(row, name):
    rules = PRESETS[name]
    found = readings(row["cards"], rules=rules)
    assert [f"{move.kind.name}:{move}" for move in found] == words(row[name])
    for cards in (row["cards"], Hand(row["cards"]), list(row["cards"])):
        if found:
            assert classify(cards, rules=rules) is found[0]
        else:
            with pytest.raises(NoPatternError):
                classify(cards, rules=rules)


@cases("legal_moves")
def test_known_legal_moves(row):
    expected = words(row["moves under QQ, in order"])
    assert texts(legal_moves(row["hand"], row["last"])) == expected
    last = classify(row["last"]) if row["last"] else None
    assert texts(legal_moves(Hand(row["hand"]), last)) == expected
    assert texts(legal_moves(hand=row["hand"], last=last, rules=Rules())) == expected


@cases("variant_moves")
def test_known_legal_moves_of_the_other_games(row):
    rules, last = VARIANTS[row["rules"]], row["last"].strip("-") or None
    table = {"rules": rules, "wild": row["wild"].strip("-")}
    found = legal_moves(row["hand"], last, **table)
    assert found == legal_moves(
        Hand(row["hand"], decks=rules.players // 4 + 1), last, **table
    )
    plays = texts(filter(None, found))
    assert len(plays) == int(row["count"])
    assert row["moves"] == "-" or sorted(plays) == sorted(row["moves"].split())


@given(rules_and_pile(max_size=16, max_ranks=7), st.data())
def test_legal_moves_match_the_reference(drawn, data):
    rules, hand = drawn
    last = data.draw(st.none() | moves(rules))
    plays = reference.plays(hand, reference.as_reading(last), rules)
    expected = [*map(reference.spelt, plays)] + ["pass"] * (last is not None)
    assert texts(legal_moves(hand, last=last, rules=rules, wild=())) == expected


@given(rules_and_pile(max_size=35))
def test_readings_match_the_reference(drawn):
    rules, cards = drawn
    found = [
        reference.as_reading(move) for move in readings(cards, rules=rules, wild=())
    ]
    assert found == reference.readings(cards, rules)


@given(hands(max_size=22), st.randoms())
def test_order_and_suits_never_matter(hand, random):
    cards = random.sample(list(hand), len(hand))
    text = " ".join(str(Card(card.rank)) for card in cards)
    assert legal_moves(cards) == legal_moves(text) == legal_moves(hand.without_suits())
    for move in legal_moves(hand)[-5:]:
        picked = random.sample(list(hand.pick(move)), len(move))
        assert readings(picked) == readings(str(move.cards))


@pytest.mark.parametrize("lead", [None, PASS, "pass", "不出", "", [], Hand()])
def test_ways_to_say_a_free_lead(lead):
    assert texts(legal_moves("34", lead)) == ["3", "4"]
    assert beats("3", lead)
    assert not beats(PASS, lead)
    with refused(IllegalMoveError, "pass_on_lead"):
        check_play("过", last=lead)


def test_an_empty_selection_is_never_a_pass():
    assert readings("") == readings([]) == readings(Hand()) == ()
    assert readings("pass") == readings(["pass"]) == readings(PASS) == (PASS,)
    assert legal_moves("") == ()
    assert legal_moves("", "3") == (PASS,)
    with refused(NoPatternError, "no_cards"):
        check_play([], last="3")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("333444555+666", ["333444555+666"]),
        ("555 444 333 带 666", ["333444555+666"]),
        ("333444555+6+6+6", ["333444555+666"]),
        ("3333+4444", ["3333+4444"]),
        ("33+334444", ["4444+3333", "3333+4444"]),
        ("333444555666+", ["333444555666", "444555666+333", "333444555+666"]),
        ("+333444555666", ["333444555666", "444555666+333", "333444555+666"]),
        ("6+888", ["888+6"]),
        ("3+4+5+6+7", ["34567"]),
    ],
)
def test_a_plus_picks_a_reading_only_where_it_spells_one(text, expected):
    assert texts(readings(text)) == texts(readings([text])) == expected
    assert str(classify(text)) == expected[0]


@pytest.mark.parametrize("form", [str, Move])
def test_a_forbidden_reading_is_not_swapped_for_another(form):
    move = form("333444555+666")
    assert readings(move, rules=Rules.RLCARD) == ()
    with refused(NoPatternError, "forbidden"):
        legal_moves("2222", move, rules=Rules.RLCARD)


def test_beats_refuses_non_patterns_on_either_side():
    for pair in [("34", "3"), ("3", "34"), ("", "3")]:
        with pytest.raises(NoPatternError):
            beats(*pair)


def test_hand_and_last_are_checked_against_the_deck_separately():
    assert texts(legal_moves("3333", last="333")) == ["3333", "pass"]


def test_every_form_of_cards_is_taken():
    forms = ["K", Card(Rank.KING), Rank.KING, Hand("♠K"), Move("K"), iter("k"), {"K"}]
    assert {classify(form).kind for form in forms} == {Kind.SINGLE}
    assert len(legal_moves(DECK, last=iter([Rank.TWO]))) == 2 + 14 + 1


@pytest.mark.parametrize("function", [classify, readings, legal_moves, check_play])
def test_wrong_calls_are_type_errors(function):
    for call in [
        function,
        lambda: function("3", rules="QQ"),
        lambda: function("3", rules=None),
        lambda: function("3", None, Rules.QQ),
        lambda: function("3", rule=Rules.QQ),
    ]:
        with pytest.raises(TypeError):
            call()


def test_last_cannot_be_given_twice():
    with pytest.raises(TypeError, match="multiple values"):
        legal_moves("3", None, last=None)


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("classify", ["cards", "rules", "wild"]),
        ("legal_moves", ["hand", "last", "rules", "wild"]),
    ],
)
def test_the_accelerated_functions_behave_like_plain_functions(name, parameters):
    function = getattr(doudizhu, name)
    assert list(inspect.signature(function).parameters) == parameters
    help_text = pydoc.plain(pydoc.render_doc(function))
    assert f"{name}(" in help_text
    assert ":raises NoPatternError:" in help_text
    assert name in repr(function)
    assert repickled(function) is function
    assert weakref.ref(function)() is function
    holder = type("Holder", (str,), {"method": function})
    assert holder("33").method() == holder.method("33") == function("33")
