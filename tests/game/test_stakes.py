"""Declaring and scoring under stakes other than the classic ones."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doudizhu import (
    Double,
    DoudizhuError,
    Event,
    Game,
    Grab,
    Phase,
    Play,
    Role,
    Rules,
    Show,
    Stakes,
    flee_penalty,
    flee_score,
    score,
)

from .. import reference_game
from ..games import HANDS, KITTY, moments, played, random_game
from ..strategies import variant_rules
from ..support import pasted, refused, repickled

HAPPY, FOUR = Rules.HAPPY, Rules.FOUR_PLAYER
CAPPED = HAPPY.replace(stakes=HAPPY.stakes.replace(cap=64))


@pytest.mark.parametrize(
    ("rules", "points"), [(HAPPY, (160, -128, -32)), (CAPPED, (96, -64, -32))]
)
def test_two_grabs_a_show_two_doubles_and_a_bomb(rules, points):
    hands = ["33344455566677722", "3456TTTJJJQQQKKKK", "788889999TJQAAAAB"]
    game = Game.from_deal(hands, "22R", rules=rules).grab().grab().grab(False).grab()
    game = game.show().double().double(times=4).double(False)
    game = played(game, "333 TTT pass 2222 pass pass 444555666777 pass pass R")
    assert game.points == game.public.points == points
    assert game.score() == score(
        base=1,
        landlord_won=True,
        grabs=2,
        shown=True,
        doubled={Role.LANDLORD: 2, Role.DOWN: 4},
        bombs=1,
        rules=rules,
    )
    assert game.score().cap == rules.stakes.cap
    assert ("cap            x64" in str(game.score())) == (rules is CAPPED)


def test_the_multipliers_before_the_game_ends():
    game = Game.deal(1, first_bidder=0, rules=CAPPED)
    game = game.grab().grab(False).grab().grab(False)
    game = game.show(False).double(times=4).double(False).double()
    assert (game.landlord, [*map(game.multiplier, range(3))]) == (2, [8, 16, 24])
    assert [(f.event, f.times, len(f.roles)) for f in game.factors] == [
        (Event.GRAB, 2, 3),
        (Event.DOUBLED, 4, 3),
        (Event.DOUBLED, 2, 1),
    ]


@pytest.mark.parametrize(
    ("changes", "open_hands", "questions"),
    [
        ({}, [], "Show1 Double1 Double2 Double0"),
        ({}, [0], "Show1 Double1 Double2 Double0"),
        ({}, [0, 1], "Double1 Double2 Double0"),
        ({"show": None}, [], "Double1 Double2 Double0"),
        ({"landlord_doubles": False}, [], "Show1 Double2 Double0"),
        ({"landlord_doubles": False}, [1], "Double2 Double0"),
        ({"doubles": ()}, [], "Show1"),
        ({"doubles": (), "show": None}, [], ""),
    ],
)
def test_only_what_the_stakes_allow_is_asked(changes, open_hands, questions):
    rules = HAPPY.replace(stakes=HAPPY.stakes.replace(**changes))
    game = Game.deal(1, landlord=1, open_hands=open_hands, rules=rules)
    while game.phase is Phase.DECLARING:
        game = game.apply(game.legal_actions()[1])
    assert [f"{type(a).__name__}{a.seat}" for a in game.history] == questions.split()
    assert game.turn == 1


def test_the_default_double_is_stored_without_its_times():
    game = Game.deal(1, landlord=0, rules=HAPPY).show(False)
    assert game.legal_actions() == (Double(0, False), Double(0), Double(0, times=4))
    assert game.double(times=2) == game.double() == game.apply(Double(0, True, 2))
    assert [game.double(times=n).history[-1].to_dict() for n in (2, 4)] == [
        {"seat": 0, "double": True},
        {"seat": 0, "double": True, "times": 4},
    ]
    with pytest.raises(DoudizhuError, match="by 2 or 4"):
        game.double(times=3)
    with pytest.raises(DoudizhuError, match="only with a yes"):
        game.double(False, times=4)
    with pytest.raises(DoudizhuError, match="must say whether to show"):
        game.previous.double()


@pytest.mark.parametrize(("early", "late"), [(5, 2), (2, 5)])
def test_only_the_largest_show_counts(early, late):
    rules = Rules(stakes=Stakes(early_show=early, show=late))
    game = Game.deal(1, landlord=0, open_hands=[1, 2], rules=rules)
    assert (game.multiplier(1), game.show().multiplier(1)) == (early, 5)


@pytest.mark.parametrize(
    ("kitty", "times"),
    [
        ("♠3 ♥7 ♠K", 1),
        ("37K", 1),
        ("3KB", 2),
        ("♠3 ♠7 B", 2),
        ("3BR", 7),
        ("33K", 3),
        ("33R", 3),
        ("333", 6),
        ("QKA", 4),
        ("KA2", 1),
        ("♠3 ♠7 ♠K", 5),
        ("♠3 ♠4 ♠5", 5),
    ],
)
def test_the_largest_kitty_bonus_counts(kitty, times):
    names = ["joker", "pair", "straight", "flush", "trio", "rocket"]
    rules = Rules(stakes=Stakes(kitty_bonus=dict(zip(names, range(2, 8), strict=True))))
    assert score(base=1, landlord_won=False, kitty=kitty, rules=rules).up == times


def test_a_kitty_bonus_does_not_reveal_the_kitty_during_the_bidding():
    rules = Rules(stakes=Stakes(kitty_bonus={"straight": 3}))
    game = Game.from_deal(HANDS, KITTY, rules=rules).bid(1)
    assert (game.factors, game.bid(3).multiplier(0)) == ((), 3)


def test_four_players_score_bombs_by_their_length():
    bombs = ["3333", "44444", "555555", "6666666", "77777777", "天王炸"]
    result = score(base=2, landlord_won=False, bombs=bombs, rules=FOUR)
    assert [factor.times for factor in result.factors] == [1, 1, 2, 2, 3, 3]
    assert result.points == dict(zip(FOUR.roles, [-216, 72, 72, 72], strict=True))
    assert result[Role.ACROSS] == result.across == 72
    assert {repickled(result), pasted(result)} == {result}


def test_a_two_player_score_has_no_up_peasant():
    result = score(base=1, landlord_won=True, grabs=4, rules=Rules.TWO_PLAYER)
    assert (result.points, result.up) == ({Role.LANDLORD: 16, Role.DOWN: -16}, 0)


@pytest.mark.parametrize(
    ("role", "rules", "points"),
    [
        (Role.UP, HAPPY, [128, 0, -128]),
        (Role.DOWN, HAPPY, [32, -32, 0]),
        (Role.LANDLORD, HAPPY, [-160, 32, 128]),
        (Role.LANDLORD, CAPPED, [-96, 32, 64]),
    ],
)
def test_a_leaver_pays_their_opponents(role, rules, points):
    # A grab, the show, two bombs and the leaving count 2 each.
    table = {"grabs": 1, "shown_early": True, "bombs": 2, "doubled": {Role.UP: 4}}
    result = flee_score(role, base=1, rules=rules, **table)
    assert [*result.points.values()] == points
    assert flee_penalty(role, base=1, rules=rules, **table) == -min(points)


@given(variant_rules, st.integers(), st.randoms(use_true_random=True))
def test_a_games_points_match_the_reference_and_the_score_functions(rules, seed, pick):
    shown = [0] if rules.stakes.early_show and seed % 2 else []
    end = random_game(seed, rules, open_hands=shown)
    left = pick.choice(moments(end)[:-1]).flee(leaver := pick.randrange(rules.players))
    for game in (end, left):
        if game.phase is Phase.VOID:
            continue
        assert game.points == reference_game.points(game)
        yeses = [a for a in game.history if getattr(a, "yes", False)]
        moves = [a.move for a in game.history if type(a) is Play]
        table = {
            "base": game.base,
            "bombs": [move for move in moves if move.is_bomb],
            "shown": Show(game.landlord) in yeses,
            "shown_early": bool(shown),
            "grabs": max(0, sum(type(a) is Grab for a in yeses) - 1),
            "doubled": {
                game.role(a.seat): a.times or True for a in yeses if type(a) is Double
            },
            "kitty": game.kitty,
            "rules": rules,
        }
        if game is end:
            spring = any("spring" in factor.event for factor in game.factors)
            won = game.winner == game.landlord
            assert score(landlord_won=won, spring=spring, **table) == game.score()
        else:
            for hand in game.hands:
                held = reference_game.held_bombs(hand, rules)
                table["bombs"] += [bomb.replace("BR", "王炸") for bomb in held]
            assert flee_score(game.role(leaver), **table).points == game.score().points


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"grabs": 1}, "do not allow grabs"),
        ({"grabs": 4, "rules": HAPPY}, "grabs must be from 0 to 3"),
        ({"shown_early": True}, "do not allow shown_early"),
        ({"shown": True, "rules": FOUR}, "do not allow shown"),
        ({"doubled": {Role.UP}, "rules": FOUR}, "no doubling"),
        ({"doubled": {Role.UP: 4}}, "must be by 2"),
        ({"doubled": {Role.ACROSS}}, "ACROSS"),
        ({"bombs": 1, "rules": FOUR}, "list them"),
        ({"bombs": ["333"]}, "not a bomb"),
        ({"bombs": ["3333", "3333"]}, "a deck has only 4"),
        ({"kitty": "33"}, "must have 3 cards"),
        ({"rules": Rules(stakes=Stakes(kitty_bonus={"pair": 2}))}, "give the kitty"),
    ],
)
def test_score_arguments_that_the_rules_do_not_allow_are_refused(table, message):
    with pytest.raises(DoudizhuError, match=message):
        score(base=1, landlord_won=True, **table)


def test_with_two_players_the_peasant_wins_on_reaching_the_handicap():
    hands = ["55556666777788889", "999TTTTJJJJQQQKKK"]
    game = Game.from_deal(hands, "AAA", rules=Rules.TWO_PLAYER)
    game = played(game.grab().grab().grab().grab(False), "9 K pass 999TTTJJJ+QQK pass")
    assert (game.handicap, game.winner, len(game.hands[1])) == (3, None, 4)
    assert {game.play(move).winner for move in game.hints()} == {1}
    assert game.play("T").points == (-8, 8)  # two grabs, and an anti-spring
    with refused(DoudizhuError, "wrong_phase"):
        game.play("T").play("A")


def test_hints_prefer_winning_by_the_handicap_to_keeping_a_bomb():
    hands = ["55556666777788889", "999TTTJJJQQQQKKKA"]
    rules = Rules.TWO_PLAYER.replace(handicap=4)
    game = played(Game.from_deal(hands, "222", landlord=0, rules=rules), "9 A pass")
    first = game.hints()[0]
    assert game.play(first).winner == 1
