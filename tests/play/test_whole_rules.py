"""A call outside a game applies all of its rules or raises. None is ignored."""

import pickle

import pytest

from doudizhu import (
    DoudizhuError,
    Hand,
    InvalidCardsError,
    Move,
    Position,
    Rank,
    Role,
    Rules,
    View,
    beats,
    best_readings,
    check_play,
    classify,
    hints,
    legal_moves,
    notation,
    readings,
    score,
    search,
)

from ..support import DATA, pasted, refused, repickled, texts

CALLS = {
    **{
        call.__name__: call
        for call in (classify, readings, best_readings, legal_moves, check_play, hints)
    },
    "beats": lambda cards, **table: beats(cards, "44", **table),
    "following": lambda cards, **table: legal_moves(cards, Move("44"), **table),
    "fewest_moves": search.fewest_moves,
    "Position": lambda cards, **table: Position([cards, "88"], **table),
    "parse_move": lambda cards, **table: notation.RLCARD.parse_move(
        str(cards), **table
    ),
}
each_call = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)


@each_call
@pytest.mark.parametrize("cards", ["55", Hand("55")], ids=repr)
def test_wild_rules_need_wild_ranks_and_refuse_too_many(call, cards):
    for rules, wild in [
        (Rules.QQ, "79"),
        (Rules.DOUBLE_WILD, "79"),
        (Rules.DOUBLE_WILD, "7"),
        (Rules.WILD, "7"),
        (Rules.WILD, ()),
    ]:
        assert call(cards, rules=rules, wild=wild)  # also warms up the fast paths
    for table in [
        {"rules": Rules.WILD},
        {"rules": Rules.DOUBLE_WILD},
        {"rules": Rules.WILD, "wild": None},
        {"rules": Rules.WILD, "wild": "79"},
        {"rules": Rules.WILD, "wild": (Rank.SEVEN, Rank.NINE)},
    ]:
        with refused(DoudizhuError, "bad_value", "wild_ranks="):
            call(cards, **table)


def test_another_programs_action_is_read_with_wild_ranks():
    table = {"rules": Rules.WILD, "wild": "7"}
    assert notation.DOUZERO.parse_move([5, 7], **table) == Move("55=57")
    assert notation.CHINESE.parse_move("5 癞子", **table) == Move("55=57")
    assert notation.RLCARD.parse_move("5557", last="444+3", **table) == Move("555+7")
    assert notation.RLCARD.parse_move("5557", last="666+3", **table) == Move(
        "5555=5557"
    )


@pytest.mark.parametrize("name", sorted(CALLS.keys() - {"parse_move"}))
def test_a_hand_of_two_decks_needs_their_rules(name):
    hand = Hand("55", decks=2)
    assert CALLS[name](hand, rules=Rules.FOUR_PLAYER)
    assert CALLS[name](Hand(hand))
    with refused(InvalidCardsError, "not_one_deck", "of two decks"):
        CALLS[name](hand)


def test_two_jokers_of_two_decks_are_not_judged_to_be_a_rocket():
    with refused(InvalidCardsError, "not_one_deck"):
        check_play("BR", hand=Hand("3334BR", decks=2), last="2222")


def test_a_position_has_the_handicap_of_its_rules():
    table = {"turn": Role.DOWN, "rules": Rules.TWO_PLAYER}
    assert search.solve(Position(["7K", "56"], **table)).wins
    assert not search.solve(Position(["7K", "56"], handicap=0, **table)).wins


def test_hints_have_the_handicap_of_their_rules():
    hand, table = "5555 9", {"last": "8", "rules": Rules.TWO_PLAYER}
    assert texts(hints(hand, **table)) == ["5555", "9"]  # the bomb leaves one card
    assert texts(hints(hand, handicap=0, **table)) == ["9", "5555"]


NO_HANDICAP_OR_WILD = [
    Position(["7K", "56"], handicap=0, rules=Rules.TWO_PLAYER),
    Position(["7K", "56"], wild=(), rules=Rules.WILD),
]


def test_repr_shows_a_zero_handicap_or_no_wild_ranks_if_the_rules_have_them():
    assert [*map(repr, NO_HANDICAP_OR_WILD)] == [
        "Position(['7K', '56'], handicap=0, rules=Rules.TWO_PLAYER)",
        "Position(['7K', '56'], wild=(), rules=Rules.WILD)",
    ]
    assert (
        [*map(pasted, NO_HANDICAP_OR_WILD)]
        == repickled(NO_HANDICAP_OR_WILD)
        == NO_HANDICAP_OR_WILD
    )


def test_values_pickled_by_release_1_1_keep_their_meaning():
    stored = pickle.loads((DATA / "release-1.1.pickle").read_bytes())
    *positions, two_wild = stored["positions"]
    assert positions == NO_HANDICAP_OR_WILD
    assert (two_wild.rules, two_wild.wild) == (Rules.WILD, (Rank.SEVEN, Rank.NINE))
    assert texts(repickled(two_wild).legal_moves()) == ["7", "K", "KK=7K"]
    game = stored["game"]
    assert (game.meta, game.play(game.hints()[0]).turn) == (None, 1)
    assert View.from_dict(stored["view"]) == game.view(0)


def test_a_number_of_bombs_must_be_possible_without_the_banned_kinds():
    table = {"base": 1, "landlord_won": True}
    assert score(bombs=1, rules=Rules(banned={"bomb"}), **table).landlord == 4
    for bombs, banned in [(2, {"bomb"}), (14, {"rocket"}), (1, {"bomb", "rocket"})]:
        with pytest.raises(DoudizhuError, match="bombs"):
            score(bombs=bombs, rules=Rules(banned=banned), **table)
