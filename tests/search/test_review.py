import random

import pytest

from doudizhu import DoudizhuError, Game, Move, Play, Role, Rules
from doudizhu.search import Side, _review, review

from ..games import declared, played, random_game
from ..support import VARIANTS, refused, repickled
from .puzzles import Minimax

SMALL = 12  # cards in all, for which minimax is quick


def cards_in(position):
    return sum(map(len, position.hands))


def close_game(seed, rules):
    """Play so that every hand gets short: the player who is ahead avoids going out."""
    game, pick = Game.deal(seed, landlord=0, rules=rules), random.Random(seed)
    while actions := game.legal_actions():
        if (
            game.legal_moves()
            and len(game.hands[game.turn]) <= min(map(len, game.hands))
            and cards_in(game.position) > SMALL
        ):
            actions = [actions[-1] if game.last else actions[0]]
        game = game.apply(pick.choice(actions))
    return game


@pytest.fixture
def runs_out(monkeypatch):
    """Return a function that sets which positions time out."""
    real = _review.winning_move_finder

    def choose(is_too_hard):
        def finder(position, check):
            if is_too_hard(position):
                raise TimeoutError
            return real(position, check)

        monkeypatch.setattr(_review, "winning_move_finder", finder)

    return choose


def side_in(position, answers):
    return Side.LANDLORD if answers[position] else Side.PEASANTS


@pytest.mark.parametrize("rules", [Rules.QQ, *VARIANTS.values()], ids=["QQ", *VARIANTS])
def test_verdicts_agree_with_plain_minimax(rules, runs_out):
    runs_out(lambda position: cards_in(position) > SMALL)
    checked = []
    for seed in range(6):
        game, answers = close_game(seed, rules), Minimax()
        verdicts = review(game)
        assert [v.play for v in verdicts] == [
            a for a in game.history if isinstance(a, Play)
        ]
        assert (verdicts[0].before, verdicts[0].is_mistake) == (None, False)
        for verdict in verdicts:
            position = verdict.position
            if cards_in(position) <= SMALL:
                before = side_in(position, answers)
                after = side_in(position.play(verdict.play.move), answers)
                keeping = [
                    m
                    for m in position.legal_moves()
                    if side_in(position.play(m), answers) is before
                ]
                assert (verdict.before, verdict.after) == (before, after)
                assert verdict.is_mistake == (before is not after)
                assert verdict.better == (tuple(keeping) if verdict.is_mistake else ())
                checked.append(verdict)
    assert any(verdict.is_mistake for verdict in checked)


def test_a_timed_out_turn_is_unknown_unless_nearby_turns_prove_it(runs_out):
    unknown = inferred = 0
    for seed in range(30):
        pick, answers, late = random.Random(seed), Minimax(), set()

        def is_too_hard(position, pick=pick, late=late):
            if cards_in(position) > SMALL or pick.random() < 0.5:
                late.add(position)
            return position in late

        runs_out(is_too_hard)
        for verdict in review(close_game(seed, Rules.QQ)):
            position = verdict.position
            if cards_in(position) <= SMALL:
                assert verdict.before in (None, side_in(position, answers))
                assert verdict.after in (
                    None,
                    side_in(position.play(verdict.play.move), answers),
                )
                unknown += verdict.before is None
                inferred += verdict.before is not None and position in late
    assert unknown
    assert inferred


def test_a_zero_timeout_gives_only_the_verdicts_that_need_no_search():
    verdicts = review(game := random_game(1, landlord=0), timeout=0)
    winner = Side.LANDLORD if game.winner == 0 else Side.PEASANTS
    assert (verdicts[-1].before, verdicts[-1].after) == (winner, winner)
    assert {verdict.after for verdict in verdicts} == {None, winner}
    assert not any(verdict.is_mistake for verdict in verdicts)


@pytest.mark.native
def test_missing_an_immediate_win_is_a_mistake():
    (verdict,) = review(played(declared(), "3"))
    assert (verdict.before, verdict.after) == (Side.LANDLORD, Side.PEASANTS)
    assert Move("333444555666777+89TJQ") in verdict.better
    assert (verdict.play.seat, verdict.position.turn) == (0, Role.LANDLORD)
    assert repickled(verdict) == verdict
    assert review(played(declared(), "3").flee(1)) == (verdict,)


def test_a_game_without_plays_has_no_verdicts():
    assert (
        review(Game.deal(1)) == review(declared()) == review(Game.deal(1).flee(0)) == ()
    )


def test_bad_arguments_are_refused():
    with pytest.raises(TypeError, match="game must be a Game, not View"):
        review(declared().view(0))
    with refused(DoudizhuError, "bad_value", "timeout must be"):
        review(Game.deal(1), timeout=-1)


def test_each_turn_has_ten_seconds_by_default(monkeypatch):
    def no_time(timeout):
        limits.add(timeout)
        raise TimeoutError

    limits = set()
    monkeypatch.setattr(_review, "time_limit", no_time)
    (verdict,) = review(played(declared(), "3"))
    assert (verdict.before, limits) == (None, {10})
