import collections
import hashlib
import math
import secrets

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doudizhu import DECK, DoudizhuError, Game, Hand, Position, Rules

from ..strategies import rule_sets


def dealt(game):
    return [*game.hands, game.kitty], game.first_bidder


def documented_deal(number, players=3):
    cards = {2: list(DECK[8:]), 3: list(DECK), 4: sorted(DECK * 2)}[players]
    for i in range(len(cards) - 1, 0, -1):
        j = number % (i + 1)
        number //= i + 1
        cards[i], cards[j] = cards[j], cards[i]
    each, kitty = (25, 8) if players == 4 else (17, 3)
    piles = [cards[seat * each :][:each] for seat in range(players)]
    piles.append(cards[players * each :][:kitty])
    return [Hand(pile, decks=2) for pile in piles], number % players


@pytest.mark.parametrize(
    ("seed", "text"), [(0, "0"), (255, "ff"), (-26, "-1a"), (2**256, "1" + "0" * 64)]
)
def test_a_seed_deals_what_the_manual_says(seed, text):
    digest = hashlib.sha512(f"doudizhu:{text}".encode()).digest()
    longer = digest + hashlib.sha512(digest).digest()
    for players, number in [(2, digest), (3, digest), (4, longer)]:
        expected = documented_deal(int.from_bytes(number, "big"), players)
        assert dealt(Game.deal(seed, rules=Rules(players=players))) == expected


# These may never change. They were worked out with sha512sum and bc.
PINNED = {
    0: (
        "4s 4h 4d 5s 6h 6d 8d 9d Tc Js Jh Qd Qc Ks Ad 2h R",
        "3s 3h 4c 5h 5d 6c 7h 8s 8c 9c Th Td Jd Kh Kc 2s 2d",
        "3d 3c 5c 6s 7s 7d 7c 8h 9s 9h Ts Qs Qh Kd As Ah 2c",
        "Jc Ac B",
        2,
    ),
    1: (
        "3s 3d 3c 5c 6s 6c 8h 8c 9d Js Jd Qh Ks Kh Kc As 2d",
        "3h 4d 4c 5s 5d 7h 8d 9h 9c Ts Th Jh Jc Kd Ac 2c R",
        "4h 5h 6h 6d 7s 7c 8s 9s Td Tc Qs Qd Qc Ah Ad 2s 2h",
        "4s 7d B",
        0,
    ),
    2026: (
        "3c 4d 4c 5s 5c 6c 7d 8c 9s Ts Tc Jh Qc Ac 2d 2c B",
        "3h 3d 4h 5d 7c 8h 8d 9d 9c Js Jd Jc Qs Ks Kc As R",
        "3s 4s 5h 6s 6h 6d 7s 7h 8s 9h Th Td Qh Qd Kh 2s 2h",
        "Kd Ah Ad",
        1,
    ),
}


@pytest.mark.parametrize("seed", PINNED)
def test_pinned_deals(seed):
    *piles, first_bidder = PINNED[seed]
    assert dealt(Game.deal(seed)) == ([Hand(pile) for pile in piles], first_bidder)


# By players and seed. These may never change either. They were worked out in Perl.
PINNED_FOR_OTHERS = {
    (2, 0): (
        "5s 5h 5d 6s 6d 7s 8d 9d Ts Td Jh Qh Qd Ks Kh As Ad",
        "5c 6c 7h 7c 9s 9c Th Jd Jc Qc Kd Kc Ah 2s 2d 2c B",
        "8s Tc R",
        1,
    ),
    (2, 2026): (
        "5h 5d 6h 6c 7d 8h 8d 8c 9c Js Jc Qh Kh Kd Kc 2h R",
        "5c 6s 7s 7h 7c 9h Ts Tc Jh Qs Qd Qc Ah Ad 2s 2d 2c",
        "Jd Ks Ac",
        0,
    ),
    (4, 0): (
        "3s 3h 5c 5c 6s 7c 8s 8h 8d 9s 9d 9d Th Td Jd Qs Kd Kc Kc As Ad 2h 2d B B",
        "3s 3d 3d 4c 5h 5d 6c 8s 8h 8d 8c 9c Ts Td Tc Js Qc Ks Kd Ad Ac Ac 2s R R",
        "3c 3c 4s 4c 5s 6s 6h 6c 7s 7s 7h 7d 9s 9c Ts Tc Qs Qh Qd Ks Ah Ah 2h 2c 2c",
        "3h 4s 4h 4d 5s 6h 6d 6d 7d 7c 8c 9h 9h Th Js Jh Jh Jd Jc Jc Qh Qd Kh Kh 2d",
        "4h 4d 5h 5d 7h Qc As 2s",
        3,
    ),
    (4, 2026): (
        "3s 3h 3d 4d 5h 5d 6s 6c 6c 7s 7h 7h 7c 7c 8c 9s 9h Ts Td Jd Jc Ks As Ac 2h",
        "5d 6s 6h 6h 6d 7s 7d 8d Th Tc Js Js Jc Qs Qh Qd Qc Kh Kc Kc Ad 2h 2d 2d B",
        "3s 3h 3d 4s 4d 4c 5c 5c 8s 8h 8c 9h 9d 9d 9c Tc Jh Jh Qc Ah Ad 2c 2c B R",
        "3c 3c 4s 4h 4h 4c 5s 5s 6d 7d 8h 8d 9c Ts Jd Qs Qd Kh Kd Kd As Ah Ac 2s R",
        "5h 8s 9s Th Td Qh Ks 2s",
        0,
    ),
}


@pytest.mark.parametrize(("players", "seed"), PINNED_FOR_OTHERS)
def test_pinned_deals_for_two_and_four(players, seed):
    *piles, first_bidder = PINNED_FOR_OTHERS[players, seed]
    expected = [Hand(pile, decks=2) for pile in piles], first_bidder
    assert dealt(Game.deal(seed, rules=Rules(players=players))) == expected


@given(rule_sets, st.integers())
def test_only_the_number_of_players_changes_what_a_seed_deals(rules, seed):
    plain = Game.deal(seed, rules=Rules(players=rules.players))
    assert dealt(Game.deal(seed, rules=rules)) == dealt(plain)
    assert Position.deal(seed, rules=rules) == (
        Game.deal(seed, landlord=0, rules=rules).position
    )


def test_a_position_and_a_chosen_first_bidder_get_the_same_cards():
    assert Game.deal(5, first_bidder=0).bid(3).position == Position.deal(5)
    assert {Game.deal(5, first_bidder=seat).hands for seat in range(3)} == {
        Game.deal(5).hands
    }


@pytest.mark.parametrize(("players", "cards"), [(2, 46), (3, 54), (4, 108)])
def test_an_unseeded_deal_draws_from_every_order_and_seat(monkeypatch, players, cards):
    asked, outcomes = [], math.factorial(cards) * players
    monkeypatch.setattr(secrets, "randbelow", lambda n: asked.append(n) or n // 7)
    game = Game.deal(rules=Rules(players=players))
    assert dealt(game) == documented_deal(outcomes // 7, players)
    assert asked == [outcomes]


def test_unseeded_deals_differ():
    assert Game.deal().hands != Game.deal().hands


def test_every_card_is_as_likely_in_the_kitty_as_any_other():
    counts = collections.Counter(c for s in range(3600) for c in Game.deal(s).kitty)
    chi_square = sum((counts[card] - 200) ** 2 / 200 for card in DECK)
    assert chi_square < 91  # the 99.9th percentile for 53 degrees of freedom


@pytest.mark.parametrize("seed", ["1", 1.0, True, b"1"])
def test_a_seed_is_an_int(seed):
    with pytest.raises(TypeError, match="seed must be an int"):
        Game.deal(seed)


def test_the_first_bidder_is_a_seat():
    with pytest.raises(DoudizhuError, match="first_bidder must be from 0 to 2, not 3"):
        Game.deal(first_bidder=3)
