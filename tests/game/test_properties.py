"""The properties of a game and of a view agree with the history."""

import pytest

from doudizhu import DoudizhuError, Hand, Kind, Play, Role

from ..games import declared, given_deal, moments, played, random_game


@pytest.mark.parametrize("seed", range(6))
def test_played_cards_and_bombs_follow_the_history(seed):
    for game in moments(random_game(seed)):
        plays = [action for action in game.history if isinstance(action, Play)]
        bombs = [play for play in plays if play.move.kind in (Kind.BOMB, Kind.ROCKET)]
        for table in (game, game.view(seed % 3)):
            assert table.bombs == len(bombs)
            for seat in range(3):
                cards = [c for play in plays if play.seat == seat for c in play.cards]
                assert table.played(seat) == Hand(cards)


@pytest.mark.parametrize("landlord", range(3))
def test_the_peasants_are_allies_and_win_together(landlord):
    game, peasants = declared(landlord), {0, 1, 2} - {landlord}
    won = played(game, "333444555666777+89TJQ")
    lost = played(game, "3 pass AAAA pass pass 2222+BR pass pass 7 pass pass 888999")
    for step, winners in [(game, set()), (won, {landlord}), (lost, peasants)]:
        for table in (step, step.view(0)):
            assert table.winners == winners
            pairs = {(a, b) for a in range(3) for b in range(3) if table.allies(a, b)}
            assert pairs == {
                (landlord,) * 2,
                *((a, b) for a in peasants for b in peasants),
            }
    assert game.flee(landlord).winners == frozenset()


def test_before_there_is_a_landlord_a_seat_is_only_its_own_ally():
    assert [given_deal().allies(1, seat) for seat in range(3)] == [False, True, False]
    assert given_deal().flee(0).winners == frozenset()


@pytest.mark.parametrize(("seat", "error"), [(-1, DoudizhuError), (Role.UP, TypeError)])
def test_played_and_allies_take_only_seats(seat, error):
    for game in (given_deal(), declared()):
        for call in (game.played, lambda b: game.allies(0, b)):  # noqa: B023
            with pytest.raises(error, match="seat must be"):
                call(seat)
