import pytest

from doudizhu import Double, IllegalMoveError, Phase, Rules, Show

from ..games import given_deal
from ..support import refused


def test_declarations_go_round_once_from_the_landlord():
    game = given_deal(2).bid(3)
    assert game.legal_actions() == (Show(2, False), Show(2, True))
    game = game.show(seat=2)
    assert game.legal_actions() == (Double(0, False), Double(0, True))
    game = game.double().double(False)
    assert (game.phase, game.turn) == (Phase.PLAYING, 2)
    assert (game.shown, game.doubled) == (True, {0})
    assert [game.multiplier(seat) for seat in range(3)] == [6, 3, 9]


def test_rules_can_leave_the_declarations_out():
    assert given_deal(rules=Rules.DOUZERO).bid(3).phase is Phase.PLAYING


@pytest.mark.parametrize("named", [True, False])
def test_a_wrong_declaration_names_the_seat_that_made_it(named):
    game = given_deal().bid(3)
    for declare, seat, message in [
        (game.double, 0, "only a peasant may double: seat 0 must say whether to show"),
        (
            game.show().show,
            1,
            "only the landlord may show: seat 1 must say whether to d",
        ),
    ]:
        with refused(IllegalMoveError, "out_of_turn", message) as caught:
            declare(seat=seat if named else None)
        assert (caught.value.seat, caught.value.turn) == (seat, seat)
    with refused(IllegalMoveError, "out_of_turn", "seat 1 cannot show") as caught:
        game.show(seat=1)
    assert (caught.value.seat, caught.value.turn) == (1, 0)
