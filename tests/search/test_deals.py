"""Whole deals, on one thread and on several."""

import random

import pytest

from doudizhu import DoudizhuError, Game, Position, Role, Rules, bots
from doudizhu.search import _engine as searching
from doudizhu.search import solve, winning_moves

from ..support import cases, output_of, refused
from .test_search import ENDLESS, assert_line_holds


@pytest.mark.native
@pytest.mark.slow
@cases("whole_deals")
def test_known_whole_deals(row):
    position = Position.deal(int(row["seed"]))
    assert position == Position([row["landlord"], row["down"], row["up"]])
    solution = solve(position)
    assert solution.wins == (row["landlord wins"] == "yes")
    assert_line_holds(position, solution)


def play_out(game, winners, defender):
    """The winning side plays the solver's moves, and must always have one."""
    find = searching.winning_move_finder(game.position, searching.never_stop)
    while game.winner is None:
        if (game.turn == 0) == (winners is Role.LANDLORD):
            game = game.play(find(game.position))
        else:
            game = game.apply(defender(game.view(game.turn)))
    return game


@pytest.mark.native
@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 3, 4, 7, 8, 9, 12, 15])
def test_the_winning_side_of_a_deal_beats_any_defence(seed):
    game = Game.deal(seed, landlord=0, rules=Rules(declarations=False))
    landlord_wins = solve(game.position).wins
    winners = Role.LANDLORD if landlord_wins else Role.DOWN
    for defender in (bots.Basic(), bots.Random(seed)):
        assert (play_out(game, winners, defender).winner == 0) == landlord_wins


@pytest.mark.native
@pytest.mark.slow
@pytest.mark.parametrize("threads", [2, 5])
@pytest.mark.parametrize(("seed", "wins"), [(1, False), (5, False), (12, True)])
def test_threads_change_no_answer(seed, wins, threads):
    solution = solve(Position.deal(seed), threads=threads)
    assert solution.wins == wins
    assert_line_holds(Position.deal(seed), solution)


@pytest.mark.parametrize("function", [solve, winning_moves])
def test_the_thread_count_is_checked_and_threads_obey_the_timeout(function):
    assert function(Position(["3KK", "A"]), threads=256)
    with pytest.raises(TimeoutError):
        function(ENDLESS, timeout=0.1, threads=3)
    with refused(DoudizhuError, "bad_value", "threads must be from 1 to 256, not 0"):
        function(ENDLESS, threads=0)
    with pytest.raises(TypeError, match="threads must be an int"):
        function(ENDLESS, threads=2.0)


@pytest.mark.native
@pytest.mark.slow
def test_threads_do_not_hang_while_memory_is_traced():
    code = f"""
import contextlib, faulthandler, tracemalloc
from doudizhu import Position, search
faulthandler.dump_traceback_later(60, exit=True)
tracemalloc.start()
for n in range(12):
    with contextlib.suppress(TimeoutError):
        search.solve({ENDLESS!r}, threads=16, timeout=0.04 + n / 200)
print("done")
"""
    assert output_of(code) == "done"


@pytest.mark.native
@pytest.mark.parametrize("rules", [Rules.QQ, Rules.DOUZERO, Rules.TWO_PLAYER])
def test_the_two_searches_agree_on_middle_sized_positions(rules, monkeypatch):
    def dealt(seed):
        cards = random.Random(seed).sample(rules.deck, 24)
        return Position(
            [cards[i :: rules.players] for i in range(rules.players)], rules=rules
        )

    def answers(least):
        monkeypatch.setattr(searching, "DFPN_FROM", least)
        return [winning_moves(dealt(seed)) for seed in range(10)]

    assert answers(0) == answers(99)


@pytest.mark.native
def test_the_net_is_small_and_is_loaded_only_for_a_large_position():
    assert len(searching.net_weights()) <= 200 * 1024
    code = """
from doudizhu import Position, search
from doudizhu.search._engine import net_weights
for position in (Position(["346T222", "679TTK"]), Position.deal(8)):
    search.solve(position)
    print(net_weights.cache_info().currsize, end="")
"""
    assert output_of(code) == "01"
