import pytest

from doudizhu import DECK, Card, DoudizhuError, ParseError, Rank, Suit

from ..support import pasted, repickled, texts


def test_ranks_and_suits_have_their_values():
    assert list(Rank) == list(range(3, 18))
    assert (Rank.ACE, Rank.TWO, Rank.BLACK_JOKER, Rank.RED_JOKER) == (14, 15, 16, 17)
    assert list(Suit) == ["spades", "hearts", "diamonds", "clubs"]


def test_the_deck_is_54_cards_in_order():
    expected = [suit + rank for rank in "3456789TJQKA2" for suit in "♠♥♦♣"]
    assert texts(DECK) == [*expected, "B", "R"]
    assert tuple(sorted(set(DECK))) == DECK


def test_cards_sort_by_rank():
    assert Card.parse("♣3") < Card.parse("4") <= Card.parse("♠4") < Card.parse("2")
    with pytest.raises(TypeError):
        sorted([Card(Rank.ACE), 14])


def test_cards_round_trip_through_text_pickle_and_repr():
    for card in (*DECK, Card(Rank.TEN)):
        assert Card.parse(str(card)) == repickled(card) == pasted(card) == card


def test_a_card_can_be_given_in_words():
    assert Card("a", "spades") == Card(Rank.ACE, Suit.SPADES)


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ((Rank.RED_JOKER, Suit.HEARTS), DoudizhuError),
        ((Rank.BLACK_JOKER, Suit.CLUBS), DoudizhuError),
        ((Rank.ACE, "cups"), DoudizhuError),
        (("♠A",), DoudizhuError),
        ((14,), TypeError),
        ((Rank.ACE, 0), TypeError),
    ],
)
def test_impossible_cards_are_refused(arguments, error):
    with pytest.raises(error):
        Card(*arguments)


@pytest.mark.parametrize("text", ["", "33", "pass"])
def test_parse_needs_exactly_one_card(text):
    with pytest.raises(ParseError, match="expected one card"):
        Card.parse(text)
