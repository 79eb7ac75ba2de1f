import pytest
from hypothesis import given

from doudizhu import Hand, NoPatternError, Rules, classify

from .. import reference
from ..strategies import rules_and_pile
from ..support import refused


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("JQKA2", "a straight cannot contain a 2"),
        ("JQKAB", "a straight cannot contain a joker"),
        ("3K", "two cards must be of one rank, or both jokers"),
        ("3456", "a straight needs at least 5 consecutive ranks"),
        ("34579", "skips 68"),
        ("3344", "a pair chain needs at least 3"),
        ("KKAA22", "a pair chain cannot contain a 2"),
        ("333555", "a trio chain needs consecutive ranks, and this one skips 4"),
        ("AAA22234", "a trio chain cannot contain a 2"),
        ("334", "singles and pairs cannot be mixed"),
        ("33334", "3333 takes 2 singles or 2 pairs, not 4"),
        ("99923", "999 takes 1 single or 1 pair, not 32"),
        ("333BR", "a small and a big joker are not a pair"),
        ("3334445", "333444 takes 2 singles or 2 pairs, not 5"),
        ("33334445", "a kicker cannot have a rank of the body"),
        ("333444555666777888999", "no move has more than 20 cards"),
    ],
)
def test_cards_that_are_nearly_a_move_get_a_specific_explanation(cards, message):
    with refused(NoPatternError, "no_pattern", message) as caught:
        classify(cards)
    assert caught.value.cards == Hand(cards)


@pytest.mark.parametrize(
    ("cards", "rules", "what"),
    [
        ("7777BR", Rules.RLCARD, "both jokers as kickers"),
        ("3334445555", Rules.DOUZERO, "a bomb as two pairs"),
        ("33344455", Rules.PAGAT, "more than 1 of a rank"),
        ("3334445556667778", Rules.RLCARD, "a trio next to the chain"),
        ("555538", Rules.OPEN_SPIEL, "any four with singles"),
    ],
)
def test_a_forbidden_move_names_the_rule(cards, rules, what):
    with refused(NoPatternError, "forbidden", f"these rules do not allow {what}"):
        classify(cards, rules=rules, wild=())


@pytest.mark.parametrize(
    ("cards", "reason", "message"),
    [
        ("BR", "no_pattern", "the rocket is all four jokers"),
        ("BBR", "no_pattern", "the rocket is all four jokers"),
        ("3K", "no_pattern", "two cards must be of one rank$"),
        ("BBRR3", "no_pattern", "the rocket takes no kickers"),
        ("333BR", "no_pattern", "a small and a big joker are not a pair"),
        ("33345", "no_pattern", "333 takes 1 pair, not 45"),
        ("3333355", "no_pattern", "a bomb takes no kickers"),
        ("3334", "forbidden", "do not allow any trio with single"),
        ("333345", "forbidden", "do not allow any four with singles"),
        ("333444BBRR", "forbidden", "do not allow both jokers as kickers"),
        ("3334445555", "forbidden", "do not allow a bomb as two pairs"),
        ("333444555666777888999TTTJJJQQQKKKAAA", "no_pattern", "more than 33 cards"),
    ],
)
def test_near_misses_with_two_decks(cards, reason, message):
    with refused(NoPatternError, reason, message):
        classify(cards, rules=Rules.FOUR_PLAYER)


@given(rules_and_pile(max_size=35))
def test_every_non_pattern_has_an_explanation(drawn):
    rules, cards = drawn
    if cards and not reference.readings(cards, rules):
        with pytest.raises(NoPatternError, match=rf"^{cards} is not a move: .+\w$"):
            classify(cards, rules=rules, wild=())
