"""Games that start after the bidding."""

import functools
import json
import random

import pytest

from doudizhu import (
    DoudizhuError,
    Game,
    Hand,
    IllegalMoveError,
    Phase,
    Position,
    Rules,
    Show,
    View,
    record,
)

from ..games import HANDS, KITTY, moments, random_game
from ..support import refused, repickled


@pytest.mark.parametrize("seat", range(3))
def test_a_given_landlord_has_the_kitty_and_the_turn(seat):
    dealt, game = Game.deal(4), Game.deal(4, landlord=seat, base=5)
    assert (game.phase, game.turn, game.landlord) == (Phase.DECLARING, seat, seat)
    assert (game.base, game.history, game.previous) == (5, (), None)
    assert (game.first_bidder, game.legal_bids()) == (dealt.first_bidder, ())
    assert game.hands[seat] == dealt.hands[seat] + dealt.kitty
    assert game.position == Position(game.hands[seat:] + game.hands[:seat])
    assert game.legal_actions() == (Show(seat, False), Show(seat, True))
    assert game.view(seat - 1 if seat else 1).kitty == dealt.kitty
    with refused(IllegalMoveError, "wrong_phase"):
        game.bid(3)


def test_any_base_can_be_given_and_is_scored():
    game = Game.from_deal(HANDS, KITTY, landlord=0, base=50, rules=Rules.DOUZERO)
    assert game.phase is Phase.PLAYING
    assert game.play("333444555666777+89TJQ").points == (200, -100, -100)
    assert game.flee(1).points == (0, -50 * 2**4 * 2, 0)
    assert game.flee(1).next_deal().phase is Phase.BIDDING
    assert Game.from_deal(HANDS, KITTY, landlord=2).base == 1


def test_a_game_with_a_given_landlord_round_trips_at_every_step():
    game, pick = Game.deal(3, landlord=2, base=4), random.Random(0)
    start = game
    while actions := game.legal_actions():
        game = game.apply(pick.choice(actions))
    assert functools.reduce(Game.apply, game.history, game.start) == game
    for step in [*moments(game)[::9], game, start.flee(0)]:
        data, view = json.loads(record.dumps(step)), step.view(1)
        assert (data["landlord"], data["base"]) == (2, 4)
        assert record.loads(record.dumps(step)) == repickled(step) == step
        assert repickled(view) == View.from_dict(view.to_dict()) == view
    assert len({start, Game.deal(3, landlord=2), Game.deal(3, landlord=1, base=4)}) == 3


def test_start_is_the_game_as_it_was_dealt():
    for game in moments(random_game(5))[::7]:
        assert game.start == repickled(game).start == Game.deal(5)
    dealt = Game.deal(5, landlord=1)
    assert dealt.show().start is dealt.start is dealt


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"base": 2}, DoudizhuError, "base needs a landlord"),
        ({"landlord": 3}, DoudizhuError, "landlord must be from 0 to 2"),
        ({"landlord": 0, "base": 0}, DoudizhuError, "base must be from 1"),
        ({"landlord": 0, "base": 10**5000}, DoudizhuError, "base must be from 1"),
        ({"landlord": "landlord"}, TypeError, "landlord must be an int"),
        ({"landlord": False}, TypeError, "landlord must be an int"),
        ({"landlord": 0, "base": 1.0}, TypeError, "base must be an int"),
    ],
    ids=range(7),
)
def test_a_bad_landlord_or_base_is_refused_by_name(options, error, message):
    for deal in (Game.deal, functools.partial(Game.from_deal, HANDS, KITTY)):
        with pytest.raises(error, match=message):
            deal(**options)


def test_a_hand_that_has_the_kitty_already_is_explained():
    with refused(DoudizhuError, "bad_value", "landlord's hand without the kitty"):
        Game.from_deal([Hand(HANDS[0]) + KITTY, *HANDS[1:]], KITTY, landlord=0)
