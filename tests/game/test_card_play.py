import pytest

from doudizhu import Move, Phase, hints

from ..games import HANDS, declared, moments, played

# The plays; whether the landlord wins; and what bombs and springs multiply by.
ENDINGS = {
    "spring": ("333444555666777+89TJQ", True, 2),
    "spring in two": ("333444555666777 pass pass 89TJQ", True, 2),
    "landlord": ("8 T pass J pass pass 333444555666777 pass pass 9 pass pass "
                 "T pass pass Q", True, 1),
    "landlord, the upper peasant playing": (
        "8 pass 9 J pass pass 333444555666777 pass pass 9 pass pass T pass pass Q",
        True, 1),
    "anti-spring": ("3 pass AAAA pass pass 2222+BR pass pass 7 pass pass 888999",
                    False, 4),
    "peasants": ("3 pass 7 8 pass BR pass pass AAAA pass pass 2222 pass pass 888999",
                 False, 8),
}  # fmt: skip
# By show and the two doubles: what the landlord, down and up stake on a base of 2.
STAKES = {
    (False, False, False): (4, 2, 2),
    (False, True, False): (6, 4, 2),
    (False, False, True): (6, 2, 4),
    (False, True, True): (8, 4, 4),
    (True, False, False): (12, 6, 6),
    (True, True, False): (18, 12, 6),
    (True, False, True): (18, 6, 12),
    (True, True, True): (24, 12, 12),
}


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("declarations", STAKES)
def test_points_of_played_games(ending, declarations):
    plays, landlord_wins, factor = ENDINGS[ending]
    signs = (1, -1, -1) if landlord_wins else (-1, 1, 1)
    stakes = zip(STAKES[declarations], signs, strict=True)
    expected = [stake * sign * factor for stake, sign in stakes]
    for landlord in range(3):
        game = played(declared(landlord, 2, *declarations), plays)
        seats = [(landlord + i) % 3 for i in range(3)]
        assert (game.phase, game.turn) == (Phase.OVER, None)
        assert game.winner == seats[0 if landlord_wins else 2]
        assert [game.points[seat] for seat in seats] == expected
        assert [game.score()[role] for role in game.rules.roles] == expected
        assert [2 * game.multiplier(seat) for seat in seats] == [*map(abs, expected)]


def test_a_spring_does_not_count_before_the_end():
    assert played(declared(), "3").multiplier(1) == 1
    assert played(declared(), "3 KKKK").multiplier(1) == 2


def test_the_table_shows_the_play_to_beat():
    games = moments(played(declared(1), "3 4 pass pass"))[-6:]
    assert [(game.last, game.last_seat, game.turn) for game in games] == [
        (None, None, 0),
        (None, None, 1),
        (Move("3"), 1, 2),
        (Move("4"), 2, 0),
        (Move("4"), 2, 1),
        (None, None, 2),
    ]
    assert games[2].hints() == hints(HANDS[1], "3")
