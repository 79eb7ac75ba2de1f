"""Each game has its own deck, and cards from another game's deck are refused."""

import pytest
from hypothesis import given

from doudizhu import (
    DECK,
    Card,
    DoudizhuError,
    Game,
    Hand,
    InvalidCardsError,
    Move,
    ParseError,
    Position,
    Rules,
    beats,
    check_play,
    classify,
    hints,
    legal_moves,
    notation,
    readings,
    rl,
    search,
)

from .. import reference
from ..strategies import moves, rule_sets
from ..support import each_variant, output_of, pasted, refused, repickled

FOUR = Rules.FOUR_PLAYER
FUNCTIONS = [
    classify,
    readings,
    legal_moves,
    hints,
    check_play,
    search.fewest_moves,
    lambda cards, rules: legal_moves("5", cards, rules=rules),
    lambda cards, rules: check_play("5", hand=cards, rules=rules),
    lambda cards, rules: beats(cards, "5", rules=rules),
    lambda cards, rules: Position([cards, "5"], rules=rules),
    lambda cards, rules: Position(["5", "6"], last=cards, rules=rules),
    lambda cards, rules: Position(["5", "66"], rules=rules).play(cards),
    lambda cards, rules: Game.deal(1, landlord=0, rules=rules).play(cards),
]


@each_variant
def test_the_deck_of_each_game(rules):
    assert "".join(str(Card(c.rank)) for c in rules.deck) == reference.deck_of(rules)
    assert set(rules.deck) <= set(DECK)


@pytest.mark.parametrize(
    ("rules", "cards"),
    [
        (Rules.DOUZERO, "77777"),
        (Rules.DOUZERO, "BB"),
        (Rules.DOUZERO, "BBRR"),
        (Rules.DOUZERO, "♠7 ♠7"),
        (Rules.TWO_PLAYER, "RR"),
        (Rules.TWO_PLAYER, "4"),
        (Rules.TWO_PLAYER, "777+3"),
    ],
)
def test_cards_from_another_deck_are_refused_in_every_form(rules, cards):
    hand = Hand(cards, decks=2)
    forms = [cards, hand, list(hand)] + ([] if "♠" in cards else [Move(cards)])
    for function in FUNCTIONS:
        for form in forms:
            with pytest.raises(InvalidCardsError):
                function(form, rules=rules)


def test_a_move_of_another_game_is_refused_even_if_its_cards_are_there():
    long = Move("333444555666777888999")
    assert classify(long, rules=FOUR) is long
    for move, rules in [(long, Rules.QQ), (Move("BR"), FOUR), (Move("333+4"), FOUR)]:
        assert readings(move, rules=rules) == ()
        for function in (classify, lambda m, rules: legal_moves("5", m, rules=rules)):
            with pytest.raises(DoudizhuError):
                function(move, rules=rules)
        with pytest.raises(DoudizhuError):
            Position([move, "2"], rules=rules).play(move)


def test_one_deck_functions_refuse_cards_that_need_two_decks():
    for function in (Hand, rl.encode, rl.ActionSpace().index):
        with pytest.raises(InvalidCardsError):
            function(Hand("33333", decks=2))


def test_a_hand_of_two_decks():
    hand = Hand("♠3 ♠3 ♥3 3 BB", decks=2)
    assert (len(hand), str(hand.without_suits())) == (6, "3333BB")
    assert {repickled(hand), pasted(hand), Hand(list(hand), decks=2)} == {hand}
    assert hand - "♠3 B" == Hand("♠3 ♥3 3 B")
    assert hand - "♠3" + "♠3" == hand
    assert (hand.holds("♠3 ♠3"), hand.holds("♦3 ♦3")) == (True, False)
    assert (Hand("33") + hand).decks == 2
    assert Hand(DECK * 2, decks=2) - DECK == Hand(DECK)
    for extra in ("♠3", "33333", "B"):
        with pytest.raises(InvalidCardsError, match="two decks have only"):
            hand + extra
    with pytest.raises(DoudizhuError, match="decks must be from 1 to 2"):
        Hand(decks=3)


@given(rule_sets.flatmap(moves))
def test_a_move_of_any_game_is_rebuilt_from_its_text_alone(move):
    assert Move(str(move)) is repickled(move) is pasted(move) is move


def test_the_order_of_bombs():
    bombs = [rank * n for n in range(4, 9) for rank in "32"] + ["BBRR"]
    for i, bomb in enumerate(bombs):
        beaten = [other for other in bombs if beats(bomb, other, rules=FOUR)]
        assert beaten == bombs[:i]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("五个3", "33333"),
        ("八张K", "KKKKKKKK"),
        ("6个10", "TTTTTT"),
        ("炸弹55555", "55555"),
        ("天王炸", "BBRR"),
        ("王炸", "BBRR"),
        ("对大王", "RR"),
        ("三个5带对小王", "555+BB"),
    ],
)
def test_chinese_phrases_with_two_decks(text, expected):
    assert str(classify(text, rules=FOUR)) == expected


@pytest.mark.parametrize("text", ["对王", "双王"])
def test_a_pair_of_jokers_is_ambiguous_with_two_decks(text):
    assert classify(text) is Move("BR")
    with refused(ParseError, "ambiguous"):
        classify(text, rules=FOUR)


@pytest.mark.parametrize("text", ["五个3", "天王炸"])
def test_phrases_that_need_two_decks_are_refused_with_one(text):
    with pytest.raises(InvalidCardsError):
        classify(text)


def test_a_notation_reads_two_decks_only_if_it_is_asked_to():
    hand = Hand("33333TBB", decks=2)
    for spelling in (notation.RLCARD, notation.CHINESE):
        assert spelling.parse(spelling.format(hand), decks=2) == hand
        with pytest.raises(InvalidCardsError):
            spelling.parse(spelling.format(hand))


def test_the_classic_game_builds_only_one_move_table():
    code = """
import contextlib, pickle
from doudizhu import *
from doudizhu import record, search
from doudizhu._moves import move_table
from doudizhu import _patterns as patterns
game = Game.deal(1).bid(3).show().double().double()
while game.turn is not None:
    game = game.play((*game.hints(), PASS)[0])
assert pickle.loads(pickle.dumps(game)) == record.loads(record.dumps(game))
describe(game.view(0)), search.fewest_moves(DECK[:30]), repr(Rules.FOUR_PLAYER)
score(base=1, landlord_won=True, bombs=2)
for cards in ("33333", "BB", "34", DECK):
    with contextlib.suppress(DoudizhuError):
        classify(cards)
print(len(move_table._tables), len(patterns.GROUPS))
"""
    assert output_of(code) == "1 308"
