"""Readings, comparison and listing when some ranks are wild."""

import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doudizhu import (
    DECK,
    PASS,
    Card,
    DoudizhuError,
    Hand,
    IllegalMoveError,
    InvalidCardsError,
    Kind,
    Move,
    NoPatternError,
    Position,
    Rank,
    Rules,
    beats,
    best_readings,
    check_play,
    classify,
    hints,
    legal_moves,
    readings,
    search,
)

from .. import reference_wild
from ..strategies import wild_hands, wild_moves, wild_positions
from ..support import cases, mostly_slow, pasted, refused, repickled, texts, words

SEVEN, NINE = Rank.SEVEN, Rank.NINE


@cases("wild_readings")
def test_known_readings(row):
    cards, wild, expected = row["cards"], row["wild"], words(row["readings"])
    assert texts(readings(cards, wild=wild)) == expected
    assert readings(cards, wild=wild) == tuple(map(Move, expected))
    if sum(map(cards.count, wild)) <= 4:  # the reference is too slow with more
        assert texts(reference_wild.readings(cards, wild, Rules.QQ)) == expected
    if expected:
        assert str(classify(cards, wild=wild)) == expected[0]
    else:
        with refused(NoPatternError, "no_pattern"):
            classify(cards, wild=wild)


@given(wild_hands(), st.data())
def test_legal_moves_match_the_reference_in_order(drawn, data):
    rules, wild, hand = drawn
    last = data.draw(st.none() | wild_moves(rules, wild))
    to_beat = reference_wild.as_reading(last, wild, rules)
    expected = texts(reference_wild.plays(hand, to_beat, wild, rules))
    found = legal_moves(hand, last, rules=rules, wild=wild)
    assert texts(found) == expected + ["pass"] * bool(last)
    assert len(set(found)) == len(found)
    slowly = legal_moves(hand=hand, last=str(last or ""), rules=rules, wild=list(wild))
    assert slowly == found


@pytest.mark.parametrize(
    ("hand", "wild", "rules"),
    mostly_slow(
        [
            ("33377999", "79", Rules.DOUZERO),
            ("333444555677BR", "7", Rules.RLCARD),
            ("3334445556668899", "9", Rules.QQ),
            ("555666777888JJ", "7", Rules.PAGAT),
            ("55566677899", "68", Rules(players=2, kicker_repeats=2)),
            ("JJJQQQKKKAA22B", "2", Rules(adjacent_trio_as_kickers=False)),
        ]
    ),
)
def test_hands_with_long_airplanes_match_the_reference(hand, wild, rules):
    expected = texts(reference_wild.leads(hand, wild, rules))
    assert texts(legal_moves(hand, rules=rules, wild=wild)) == expected


@given(wild_hands(), st.data())
def test_plain_cards_get_the_same_reading_as_in_the_reference(drawn, data):
    rules, wild, _ = drawn
    cards = str(data.draw(wild_moves(rules, wild)).cards)
    expected = reference_wild.readings(cards, wild, rules)
    assert texts(readings(cards, rules=rules, wild=wild)) == texts(expected)
    for last in [None, *expected[-3:]]:
        chosen = reference_wild.chosen(cards, last, wild, rules)
        table = {"last": last and str(last), "rules": rules, "wild": wild}
        assert beats(cards, **table) == (chosen is not None)
        if chosen:
            assert str(check_play(cards, **table)) == str(chosen)


@given(wild_hands(), st.data())
def test_a_move_is_accepted_exactly_when_it_is_listed(drawn, data):
    rules, wild, hand = drawn
    last = data.draw(st.none() | wild_moves(rules, wild))
    table = {"last": last, "rules": rules, "wild": wild}
    legal = set(legal_moves(hand, **table))
    # Moves of other wild ranks and rules are the most likely to be accepted by mistake.
    others = [wild, wild[0], {*wild[:1], *hand[:1]} - {*"BR"}, ()]
    tried = {move for other in others for move in legal_moves(hand, wild=other)}
    tried = sorted(tried | legal | {PASS}, key=str)
    for move in random.Random(0).sample(tried, min(len(tried), 60)):
        if move in legal:
            assert check_play(move, hand=hand, **table) == move
            assert check_play(str(move), hand=hand, **table) == move
            continue
        for form in [move, str(move)] if move.wilds else [move]:
            with pytest.raises(DoudizhuError):
                check_play(form, hand=hand, **table)


@given(wild_positions(), st.randoms())
def test_a_position_accepts_exactly_the_listed_moves(position, pick):
    assert {repickled(position), pasted(position)} == {position}
    table = {"rules": position.rules, "wild": position.wild}
    while position.winner is None:
        hand, legal = position.hand(position.turn), position.legal_moves()
        assert legal == legal_moves(hand, position.last, **table)
        others = [(), position.wild, position.wild[:1], {*position.wild[:1], Rank.ACE}]
        tried = {move for other in others for move in legal_moves(hand, wild=other)}
        for move in {*tried, PASS} - {*legal}:
            with pytest.raises((IllegalMoveError, NoPatternError)):
                position.play(move)
        move = pick.choice(legal)
        assert position.play(move) == position.play(cards=move)  # skips the fast path
        position = position.play(move)


@given(wild_hands(), st.data())
def test_with_no_wild_card_in_play_every_answer_is_the_classic_one(drawn, data):
    rules, wild, hand = drawn
    hand = "".join(card for card in hand if card not in wild)
    last = data.draw(st.sampled_from([None, *legal_moves(hand, rules=rules)]))
    for function in (legal_moves, hints):
        classic = function(hand, last, rules=rules)
        assert function(hand, last, rules=rules, wild=wild) == classic
    for function in (readings, lambda *a, **k: len(search.fewest_moves(*a, **k))):
        assert function(hand, rules=rules, wild=wild) == function(hand, rules=rules)


def test_the_order_of_bombs():
    levels = [
        ["3333=3337", "3333=3799"], ["2222=7222"], ["3333"], ["2222"],
        ["*7779", "*7999"], ["*7777"], ["*9999"],
        ["33333=33337"], ["22222=77992"], ["*77779", "*79999"],
        ["*77779999"], ["333333333=333377779"], ["222222222222=777799992222"], ["BR"],
    ]  # fmt: skip
    bombs = [(level, text) for level, same in enumerate(levels) for text in same]
    for (a, bomb), (b, other) in itertools.product(bombs, repeat=2):
        assert beats(bomb, other, wild="79") == Move(bomb).beats(Move(other)) == (a > b)
        assert (Move(bomb) in legal_moves(Move(bomb), other, wild="79")) == (a > b)


@given(wild_hands(), st.data())
def test_beats_matches_the_reference_and_is_a_strict_partial_order(drawn, data):
    rules, wild, _ = drawn
    moves = [data.draw(wild_moves(rules, wild)) for _ in range(3)]
    for a, b, c in itertools.permutations(moves):
        plain_a, plain_b = (reference_wild.as_reading(m, wild, rules) for m in (a, b))
        assert a.beats(b) == reference_wild.beats(plain_a, plain_b)
        assert not a.beats(a)
        assert not (a.beats(b) and b.beats(a))
        assert a.beats(c) or not (a.beats(b) and b.beats(c))


def test_a_follower_prefers_the_same_kind_to_a_bomb():
    assert str(check_play("5557", wild="7")) == "5555=5557"
    assert str(check_play("5557", last="444+3", wild="7")) == "555+7"
    assert str(check_play("5557", last="666+3", wild="7")) == "5555=5557"
    assert str(check_play("34567", last="34567", wild="3")) == "45678=34567"


@pytest.mark.parametrize(
    ("cards", "rules", "expected"),
    [
        ("33344477", Rules.PAGAT, "333444+57=33344477"),
        ("77888999", Rules(players=2, kicker_repeats=1), "888999+57=77888999"),
        ("5557BR", Rules.RLCARD, None),
        ("5557", Rules(banned=Kind.BOMB), "555+7"),
        ("7777", Rules(banned=Kind.BOMB), None),
        ("33337777", Rules.DOUZERO, "3333+4477=33337777"),
    ],
)
def test_kicker_options_and_bans_hold_for_wild_moves(cards, rules, expected):
    found = texts(readings(cards, rules=rules, wild="7"))
    assert found == texts(reference_wild.readings(cards, "7", rules))
    if expected is None:
        with refused(NoPatternError, "forbidden"):
            classify(cards, rules=rules, wild="7")
    else:
        assert expected in found


def test_a_wild_card_stands_only_for_ranks_of_the_deck():
    assert texts(readings("5678K", wild="K")) == ["56789=5678K", "45678=5678K"]
    assert texts(readings("5678K", rules=Rules.TWO_PLAYER, wild="K")) == ["56789=5678K"]


@pytest.mark.parametrize(
    ("cards", "wild", "last", "expected"),
    [
        ("45677", "7", None, "45678=45677"),
        ("5557", "7", None, "5555=5557 555+7"),
        ("5557", "7", "444+3", "555+7 5555=5557"),
        ("5557", "7", "666+3", "5555=5557"),
        ("5557", "7", "3333", ""),
        (
            "778899",
            "78",
            None,
            "999999=778899 99TTJJ=778899 999TTT=778899 2222+99=778899",
        ),
        ("333444555666", "", None, "333444555666 444555666+333"),
        ("357", "7", None, ""),
    ],
)
def test_best_readings_lists_the_choices_to_offer_a_player(cards, wild, last, expected):
    assert texts(best_readings(iter(cards), last, wild=iter(wild))) == expected.split()


@pytest.mark.parametrize(
    ("cards", "wild", "detail", "message"),
    [
        ("779", "79", "wilds_alone", "only for themselves"),
        ("77B", "7", "wild_as_joker", "for a joker"),
        ("7BR", "7", "rocket_with_kickers", "no kickers"),
        ("79999", "7", "bomb_too_long", "two ranks are wild"),
        ("34589", "9", "too_few_wilds", "a straight lacks 67, and .* 1 short"),
        ("334469", "9", "too_few_wilds", "a pair chain lacks 556, and .* 2 short"),
        ("3345569", "9", "too_few_wilds", "a pair chain lacks 46,"),
        ("34578", "7", "too_few_wilds", "a straight lacks 6, and .* 1 short"),
        ("JQK72", "7", "chain_with_two", "cannot contain a 2"),
        ("35789JK2B", "7", "chain_with_two", "cannot contain a 2"),
        ("33557JJK22B", "7", "wilds_cannot_help", "whatever"),
        ("顺子5557", "7", "not_the_named_kind", "not a straight"),
        ("3456", "7", "chain_too_short", "at least 5"),
        (DECK[:21], "7", "too_many_cards", "more than 20"),
    ],
)
def test_a_near_miss_says_what_is_lacking(cards, wild, detail, message):
    with refused(NoPatternError, "no_pattern", message) as caught:
        classify(cards, wild=wild)
    assert caught.value.detail == detail


@pytest.mark.parametrize(
    ("move", "wild", "detail"),
    [
        ("34567=34679", "", "not_wild"),
        ("34567=34679", "7", "not_wild"),
        ("*7799", "7", "not_wild"),
        ("55555=55557", "7", "not_a_reading"),  # needs two wild ranks
        ("555+99=55579", "79", "not_a_reading"),  # must be written 555+77=55579
        ("77=79", "79", "not_a_reading"),
        ("7777", "7", "not_a_reading"),
    ],
)
def test_a_move_that_the_wild_ranks_do_not_allow_is_refused_everywhere(
    move, wild, detail
):
    move = Move(move)
    assert readings(move, wild=wild) == ()
    for function in [
        classify,
        check_play,
        lambda move, wild: beats("BR", move, wild=wild),
        lambda move, wild: legal_moves("BR", move, wild=wild),
        lambda move, wild: hints("BR", move, wild=wild),
        lambda move, wild: Position(["B", "R"], last=move, wild=wild),
        lambda move, wild: Position([move, "R"], wild=wild).play(move),
    ]:
        with refused(NoPatternError, "wrong_reading") as caught:
            function(move, wild=wild)
        assert caught.value.detail == detail


@pytest.mark.parametrize(
    ("cards", "last", "detail", "move"),
    [
        ("KK", "99", "wilds_not_named", "KK=7K"),
        ("5555", "3333", "move_not_held", "5555"),  # a soft bomb would not do
        ("炸弹5", "22", "wilds_not_named", "5555=5577"),
        ("AA", "99", "move_not_held", "AA"),
        ("♥K", "9", "cards_missing", "K"),
    ],
)
def test_a_move_that_needs_wild_cards_is_suggested_but_never_played(
    cards, last, detail, move
):
    with refused(IllegalMoveError, "not_held") as caught:
        check_play(cards, hand="3 55 77 ♠K", last=last, wild="7")
    assert (caught.value.detail, str(caught.value.move)) == (detail, move)


def test_another_games_move_is_refused_as_it_is_without_wild_cards():
    with refused(NoPatternError, "forbidden"):
        classify(Move("5555+38"), rules=Rules.OPEN_SPIEL, wild="7")
    with refused(NoPatternError, "forbidden"):
        classify(Move("5555+38=355578"), rules=Rules.OPEN_SPIEL, wild="7")
    with refused(NoPatternError, "forbidden"):
        classify(Move("333444+77"), rules=Rules.PAGAT, wild="7")
    for move in ("33333", "33=37"):
        with pytest.raises(InvalidCardsError):
            classify(Move(move), rules=Rules.TWO_PLAYER, wild="7")


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        *[(form, [SEVEN]) for form in ("7", "七", "♠7", SEVEN, [SEVEN], Card("7"))],
        *[(form, [SEVEN, NINE]) for form in ("79", "7, 9", (SEVEN, "9"), Hand("97"))],
        *[
            (form, [NINE, SEVEN])
            for form in ("97", "九和七", (NINE, SEVEN), ["9", "7"])
        ],
        ("10 9", [Rank.TEN, NINE]),
        *[(form, []) for form in ("", (), [], None)],
    ],
    ids=repr,
)
def test_wild_ranks_are_read_as_cards_are_and_keep_their_order(given, expected):
    assert list(Position(["3", "4"], wild=given).wild) == expected
    pairs = [move for move in legal_moves("379T", wild=given) if move.kind is Kind.PAIR]
    assert {card.rank for move in pairs for card in move.wilds} == set(expected)


def test_the_order_of_the_wild_ranks_does_not_affect_equality():
    one, other = (Position(["37", "49"], wild=wild) for wild in ("79", "97"))
    assert {one, other} == {one} != {Position(["37", "49"], wild="7")}


@pytest.mark.parametrize(
    ("wild", "rules", "error", "message"),
    [
        ("B", Rules.QQ, DoudizhuError, "joker cannot be wild"),
        ("77", Rules.QQ, DoudizhuError, "a rank twice"),
        ("789", Rules.QQ, DoudizhuError, "at most 2"),
        ("?", Rules.QQ, DoudizhuError, "not a card"),
        ("3", Rules.TWO_PLAYER, InvalidCardsError, "has no 3"),
        ("7", Rules.FOUR_PLAYER, DoudizhuError, "need one deck"),
        (itertools.repeat("7"), Rules.QQ, InvalidCardsError, "more than 54"),
        (7, Rules.QQ, TypeError, "plain integers"),
        ((7,), Rules.QQ, TypeError, "plain integers"),
        (b"7", Rules.QQ, TypeError, "not bytes"),
        (True, Rules.QQ, TypeError, "not bool"),
    ],
)
def test_bad_wild_ranks_are_refused(wild, rules, error, message):
    assert legal_moves("57", wild=(SEVEN,))  # warms up the fast path
    for function in (legal_moves, classify, readings, hints, search.fewest_moves):
        with pytest.raises(error, match=message):
            function("5", rules=rules, wild=wild)


def test_a_hand_with_wild_cards_has_a_limit():
    hand = "3333444455556666BR22A"
    assert legal_moves(f"{hand}7", "KKKK", wild="7")
    assert legal_moves(f"{hand}AA", wild="7") == legal_moves(f"{hand}AA")
    assert readings(DECK, wild="7") == ()
    for cards in (f"{hand}77", DECK[:-1]):
        for function in [
            legal_moves,
            hints,
            search.fewest_moves,
            lambda cards, wild: Position([cards, ""], wild=wild),
        ]:
            with refused(DoudizhuError, "bad_value", "at most 22 cards"):
                function(cards, wild="7")


@pytest.mark.parametrize(
    ("hand", "wild", "last", "expected"),
    [
        ("35577KK9", "7", "44", "55 KK 99=79 77"),
        ("3 7 QQ KKKK 9", "7", "88", "QQ 99=79 KKKK KK KKKK=7KKK"),
        ("3 5557 A", "7", "444+3", "555+3 5555=5557"),
        ("777B", "7", "444+3", "222+B=777B"),
        ("456 77 8", "7", "34567", "45678 56789=56778"),
        ("345678 QQ", "7", None, "QQ"),
        ("34568 9 QQ K", "9", None, "QQ K"),
        ("5579", "79", None, "5555=5579"),
        ("57 BR", "7", "33", "BR 55=57"),
        ("3 4 7777", "7", "22", "3333=3777 4444=4777 *7777"),
    ],
)
def test_hints_use_few_wild_cards_and_offer_each_choice_once(
    hand, wild, last, expected
):
    found, expected = hints(hand, last, wild=wild), expected.split()
    assert texts(found[: len(expected)]) == expected


@given(wild_hands(), st.data())
def test_hints_are_all_the_plays_with_the_needless_ones_last(drawn, data):
    rules, wild, hand = drawn
    last = data.draw(st.none() | wild_moves(rules, wild))
    to_beat = reference_wild.as_reading(last, wild, rules)
    plays = {str(r): r for r in reference_wild.plays(hand, to_beat, wild, rules)}
    found = [plays[str(move)] for move in hints(hand, last, rules=rules, wild=wild)]
    assert sorted(found) == sorted(plays.values())

    def cost(play):
        return sum(map(play.cards.count, wild))

    def is_needless(play):
        return any(
            (other.cards == play.cards and reference_wild.beats(other, play))
            or (
                reference_wild.strength(other) == reference_wild.strength(play)
                and cost(other) < cost(play)
            )
            for other in found
            if other.kind == play.kind
        )

    needless = list(map(is_needless, found))
    assert needless == sorted(needless)
