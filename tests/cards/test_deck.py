import collections
import hashlib
import math
import secrets

import pytest

from doudizhu import DECK, DoudizhuError, Game, Hand, Position


def dealt(game):
    return [*game.hands, game.kitty], game.first_bidder


def as_the_manual_says(number):
    cards = list(DECK)
    for i in range(53, 0, -1):
        j = number % (i + 1)
        number //= i + 1
        cards[i], cards[j] = cards[j], cards[i]
    piles = [cards[:17], cards[17:34], cards[34:51], cards[51:]]
    return [Hand(pile) for pile in piles], number % 3


@pytest.mark.parametrize(
    ("seed", "text"), [(0, "0"), (255, "ff"), (-26, "-1a"), (2**256, "1" + "0" * 64)]
)
def test_a_seed_deals_what_the_manual_says(seed, text):
    digest = hashlib.sha512(f"doudizhu:{text}".encode()).hexdigest()
    assert dealt(Game.deal(seed)) == as_the_manual_says(int(digest, 16))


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


def test_a_position_and_a_chosen_first_bidder_get_the_same_cards():
    assert Game.deal(5, first_bidder=0).bid(3).position == Position.deal(5)
    assert {Game.deal(5, first_bidder=seat).hands for seat in range(3)} == {
        Game.deal(5).hands
    }


def test_an_unseeded_deal_draws_from_every_order_and_seat(monkeypatch):
    asked = []
    monkeypatch.setattr(secrets, "randbelow", lambda n: asked.append(n) or n - 12345)
    assert dealt(Game.deal()) == as_the_manual_says(math.factorial(54) * 3 - 12345)
    assert asked == [math.factorial(54) * 3]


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
