import pytest

from doudizhu import PASS, Flee, Hand, IllegalMoveError, Move, Phase

from ..games import declared, given_deal, played
from ..support import refused


@pytest.mark.parametrize("leaver", range(3))
def test_leaving_during_the_bidding_costs_nothing(leaver):
    game = given_deal().bid(2).flee(leaver)
    assert (game.phase, game.turn, game.points) == (Phase.VOID, None, (0, 0, 0))


@pytest.mark.parametrize(
    ("game", "penalties"),
    [
        # Base 3 and four bombs held: 3 * 16 * 2 for a peasant.
        (given_deal().bid(3), (192, 96, 96)),
        (given_deal().bid(3).show().double(), (576, 384, 192)),
        (declared(base=1, down=True, up=True), (128, 64, 64)),
        (played(declared(), "3 KKKK BR"), (192, 96, 96)),  # played bombs still count
        (played(declared(), "3 K B"), (48, 24, 24)),  # split ones do not
    ],
)
def test_leaving_later_costs_the_penalty(game, penalties):
    for leaver, penalty in enumerate(penalties):
        left = game.flee(leaver)
        assert (left.phase, left.turn, left.winner) == (Phase.OVER, None, None)
        assert left.points == tuple(-penalty * (seat == leaver) for seat in range(3))
        assert left.history[-1] == Flee(leaver)
        assert left.legal_actions() == left.legal_moves() == ()


@pytest.mark.parametrize(
    ("attempt", "reason", "facts"),
    [
        (lambda: given_deal().play("3"), "wrong_phase", {"phase": Phase.BIDDING}),
        (lambda: given_deal().show(), "wrong_phase", {}),
        (lambda: given_deal().next_deal(), "wrong_phase", {}),
        (lambda: given_deal().flee(0).flee(1), "wrong_phase", {"phase": Phase.VOID}),
        (lambda: given_deal().flee(0).score(), "wrong_phase", {}),
        (lambda: declared().bid(0), "wrong_phase", {"phase": Phase.PLAYING}),
        (lambda: declared().double(), "wrong_phase", {}),
        (lambda: declared().score(), "wrong_phase", {}),
        (lambda: given_deal().bid(1, seat=2), "out_of_turn", {"seat": 2, "turn": 0}),
        (lambda: given_deal().bid(3).double(), "out_of_turn", {"turn": 0}),
        (lambda: given_deal().bid(3).show().show(), "out_of_turn", {"turn": 1}),
        (lambda: declared().play("3", seat=1), "out_of_turn", {"seat": 1}),
        (lambda: declared().play(PASS), "pass_on_lead", {}),
        (lambda: declared().play(Move("A")), "not_held", {"missing": Hand("A")}),
    ],
)
def test_an_illegal_action_has_a_reason(attempt, reason, facts):
    with refused(IllegalMoveError, reason) as caught:
        attempt()
    assert {name: getattr(caught.value, name) for name in facts} == facts


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: given_deal(1).play("3"), "cannot play now: seat 1 must bid or pass"),
        (
            lambda: given_deal().bid(3).play("3"),
            "seat 0 must say whether to show their",
        ),
        (
            lambda: given_deal().bid(3).show().bid(0),
            "seat 1 must say whether to double",
        ),
        (lambda: declared(2).score(), "cannot score now: seat 2 must lead"),
        (lambda: declared().play("33").show(), "seat 1 must beat 33 or pass"),
        (lambda: declared().flee(0).play("3"), "cannot play: the game is over"),
    ],
)
def test_the_wrong_phase_says_who_must_do_what(attempt, message):
    with refused(IllegalMoveError, "wrong_phase", message):
        attempt()
