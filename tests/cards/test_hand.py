import itertools
import pickle
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doudizhu import (
    DECK,
    PASS,
    Card,
    Hand,
    InvalidCardsError,
    Move,
    ParseError,
    Rank,
    legal_moves,
)

from ..strategies import hands
from ..support import pasted, refused, repickled, texts


def test_a_hand_is_a_sorted_collection():
    hand = Hand(["B", Rank.FIVE, Card.parse("♥5"), "3 10"])
    assert texts(hand) == ["3", "5", "♥5", "T", "B"]
    assert (len(hand), hand.count(Rank.FIVE), hand.count("4")) == (5, 2, 0)
    assert str(hand.without_suits()) == "355TB"
    assert (len(Hand(DECK)), len(Hand()), bool(Hand())) == (54, 0, False)
    assert Hand(Move("888+6")) == Hand("6888")
    assert Hand(PASS) == Hand()


def test_equality_compares_suits():
    assert len({Hand("♠3"), Hand("3"), Hand("♥3"), Hand("3♠")}) == 3
    assert Hand("3") != "3"


def test_a_hand_cannot_be_changed():
    with pytest.raises(AttributeError):
        Hand("3")._counts = 0


@given(hands(), st.integers(0, pickle.HIGHEST_PROTOCOL))
def test_a_hand_round_trips_through_text_pickle_and_repr(hand, protocol):
    assert Hand(str(hand)) == Hand(list(hand)) == pasted(hand) == hand
    assert repickled(hand, protocol) == hand
    assert list(hand) == sorted(hand)


def matches(held, wanted):
    suits_agree = held.suit == wanted.suit or None in (held.suit, wanted.suit)
    return held.rank == wanted.rank and suits_agree


def test_holds_matches_cards_one_to_one_for_every_mix_of_suits():
    groups = {
        Hand([*suited, *"5" * plain])
        for n in range(5)
        for suited in itertools.combinations(["♠5", "♥5", "♦5", "♣5"], n)
        for plain in range(5 - n)
    }
    for hand, wanted in itertools.product(groups, repeat=2):
        ways = {
            Hand(cards)
            for cards in itertools.permutations(hand, len(wanted))
            if all(map(matches, cards, wanted))
        }
        assert hand.holds(wanted) == (wanted in hand) == bool(ways)
        if ways:
            assert hand.pick(wanted) in ways
            assert hand - wanted + hand.pick(wanted) == hand


@given(hands(), st.data())
def test_subtracting_held_cards_removes_exactly_them(hand, data):
    cards = [card for card in hand if data.draw(st.booleans())]
    assert Counter(hand - cards) == Counter(hand) - Counter(cards)


def test_pick_prefers_the_card_itself_then_no_suit_then_suit_order():
    hand = Hand("5 ♥5 ♦5 ♣5")
    picks = [hand.pick(cards) for cards in ("♣5", "♠5", "5", "55", "5 ♠5")]
    assert texts(picks) == ["♣5", "5", "5", "5 ♥5", "5 ♥5"]


def test_taking_cards_that_are_not_held_names_them():
    with refused(InvalidCardsError, "not_held") as caught:
        Hand("♠3 ♥3 4") - "♦3 4 4"
    assert caught.value.cards == "♦3 4"


@pytest.mark.parametrize(
    ("hand", "more", "cards"),
    [("3333", "3333", "33333333"), ("♠A", "♠A", "♠A ♠A"), ("3R", "R", "RR")],
)
def test_adding_cannot_give_more_cards_than_the_deck_has(hand, more, cards):
    with refused(InvalidCardsError, "not_one_deck") as caught:
        Hand(hand) + more
    assert caught.value.cards == cards


def test_an_endless_iterable_is_refused_at_its_55th_item():
    counter = itertools.count()
    with refused(InvalidCardsError, "not_one_deck"):
        Hand("" for _ in counter)
    assert next(counter) == 55


@pytest.mark.parametrize(
    "value", [None, b"33", b"", bytearray(), 3.0, True, [None], [[]], Counter("33")]
)
def test_other_types_are_not_cards(value):
    with pytest.raises(TypeError, match="cards must be"):
        Hand(value)


@pytest.mark.parametrize("value", [3, [4, 5, 6, 7]])
def test_plain_integers_are_never_guessed(value):
    with pytest.raises(TypeError, match=r"notation\.DOUZERO or BOTZONE"):
        Hand(value)


def test_a_list_of_hands_is_not_cards():
    with pytest.raises(TypeError, match=r"each item .* a Card or a Rank, not Hand"):
        Hand([Hand("3")])


def test_a_pass_cannot_be_mixed_with_cards():
    with pytest.raises(ParseError, match="a pass cannot come with"):
        Hand(["3", "pass"])


@given(st.data())
def test_subtracting_a_move_takes_the_cards_that_pick_does(data):
    cards = data.draw(st.lists(st.sampled_from(DECK), min_size=1, unique=True))[:20]
    hand = Hand([data.draw(st.sampled_from([card, card.rank])) for card in cards])
    for move in legal_moves(hand)[::3]:
        assert Counter(hand - move) == Counter(hand) - Counter(hand.pick(move))
