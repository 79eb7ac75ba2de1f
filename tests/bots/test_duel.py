import collections
import random
import statistics
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from doudizhu import (
    BACKEND,
    PASS,
    Bid,
    DoudizhuError,
    Flee,
    Game,
    Phase,
    Play,
    Rules,
    bots,
)
from doudizhu.bots._results import result_of

from ..games import declared, given_deal
from ..support import each_variant, repickled


def first(view):
    return view.legal_actions()[0]


def highest(view):
    return max(view.legal_actions(), key=lambda a: (a.move.is_bomb, len(a.move)))


def broken(view):
    if len(view.history) == 4:
        raise KeyError("mine")
    return first(view)


@each_variant
def test_play_asks_each_seats_bot_until_the_end(rules):
    def seated(seat):
        def bot(view):
            assert view.seat == view.turn == seat
            return view.legal_actions()[-(view.phase is Phase.BIDDING)]

        return bot

    start = Game.deal(1, rules=rules)
    end = bots.play(start, map(seated, range(rules.players)))
    assert (end.phase, end.start) == (Phase.OVER, start)


def test_play_stops_at_a_void_deal_and_leaves_a_finished_game_alone():
    void = bots.play(given_deal(), [first] * 3)
    assert void.phase is Phase.VOID
    assert bots.play(void, [broken] * 3) is void


def test_a_duel_plays_the_deals_that_the_manual_documents():
    points = {0: [], 1: []}
    for n in range(12):
        for side, seats in enumerate(
            [(highest, first, first), (first, highest, highest)]
        ):
            game = Game.deal(5 * 10**9 + n, landlord=0, rules=Rules.DOUZERO)
            while game.turn is not None:
                game = game.apply(seats[game.turn](game.view(game.turn)))
            won = (game.winner == 0) == (side == 0)
            points[side].append((2 if won else -2) * 2**game.bombs)
    result = bots.duel(highest, first, 12, seed=5)
    assert max(map(abs, points[0])) > 2  # there were bombs
    for figures, own in [
        (result.landlord, points[0]),
        (result.peasants, points[1]),
        (result, points[0] + points[1]),
    ]:
        assert figures.wp == pytest.approx(statistics.mean(p > 0 for p in own))
        assert figures.adp == pytest.approx(statistics.mean(own))
    assert (result.deals, repickled(result)) == (12, result)


def test_nobody_declares_in_a_duel():
    assert bots.duel(highest, first, 3, rules=Rules.QQ) == bots.duel(
        highest, first, 3, rules=Rules.QQ.replace(declarations=False)
    )


@pytest.mark.parametrize(("deals", "chance"), [(10, 0.97), (100, 0.8), (400, 0.5)])
def test_an_interval_has_95_percent_coverage_and_is_not_too_wide(deals, chance):
    """Both games of a deal have the same result here, so they are one observation."""
    pick, covered, widths = random.Random(0), 0, []
    for _ in range(300):
        wins = sum(pick.random() < chance for _ in range(deals))
        result = result_of(+collections.Counter({(2, 2): wins, (-2, -2): deals - wins}))
        (low, high), (least, most) = result.wp_interval, result.adp_interval
        covered += low <= chance <= high and least <= 4 * chance - 2 <= most
        widths.append(high - low)
        assert 0 <= low < high <= 1
    assert covered >= 276  # 285, less 2.4 standard errors
    normal = 2 * 1.96 * (chance * (1 - chance) / deals) ** 0.5
    assert deals < 100 or statistics.mean(widths) == pytest.approx(normal, rel=0.03)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_any_executor_gives_the_same_result_and_the_same_error(pool):
    pair = bots.Search(effort=0.002 if BACKEND == "c" else 0), bots.Random()
    with pool(2) as executor:
        assert bots.duel(*pair, 3, executor=executor) == bots.duel(*pair, 3)
        with pytest.raises(bots.BotError, match="KeyError: 'mine'") as caught:
            bots.duel(first, broken, 500, seed=1, executor=executor)
    assert (caught.value.seed, len(caught.value.view.history)) == (10**9, 4)


def test_progress_counts_up_to_all_the_deals_and_may_stop_the_duel():
    calls = []
    bots.duel(highest, highest, 3, progress=lambda *numbers: calls.append(numbers))
    assert calls == [(1, 3), (2, 3), (3, 3)]
    with pytest.raises(ZeroDivisionError):
        bots.duel(first, first, 10**4, progress=lambda *_: 1 / 0)


def test_a_bot_that_calls_sys_exit_gives_a_bot_error():
    with pytest.raises(bots.BotError, match="SystemExit: 0"):
        bots.duel(first, lambda view: sys.exit(0), 1)


def test_an_exception_names_the_bot_the_seed_and_the_view():
    with pytest.raises(bots.BotError) as caught:
        bots.duel(first, broken, 2, seed=7)
    error, game = caught.value, Game.deal(7 * 10**9, landlord=0, rules=Rules.DOUZERO)
    for _ in range(4):
        game = game.apply(game.legal_actions()[0])
    assert (error.bot, error.seed, error.view) == (
        repr(broken),
        7 * 10**9,
        game.view(1),
    )
    assert type(error.__cause__) is KeyError
    for part in ("broken", "seed 7000000000", repr(game.view(1))):
        assert part in str(error)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Play(0, PASS), "cannot pass"),
        (Play(0, "R"), "IllegalMoveError"),
        (Play(1, "3"), "seat 1"),
        (Bid(0, 3), "IllegalMoveError"),
        (Flee(0), "one of view.legal_actions()"),
        (PASS, "one of view.legal_actions()"),
        (None, "answered None"),
    ],
    ids=repr,
)
def test_an_illegal_action_gives_an_error_that_names_its_bot(answer, cause):
    with pytest.raises(bots.BotError, match="<lambda>") as caught:
        bots.play(declared(), [lambda view: answer, first, first])
    assert cause in str(caught.value)
    assert (caught.value.seed, caught.value.view) == (None, declared().view(0))


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: bots.play(declared(), first), TypeError, "a bot for each seat"),
        (lambda: bots.play(declared(), [first] * 2), DoudizhuError, "3 seats, not 2"),
        (lambda: bots.play(declared(), [first] * 4), DoudizhuError, "3"),
        (lambda: bots.play(declared(), ["basic"] * 3), TypeError, "each of bots"),
        (lambda: bots.play(None, [first] * 3), TypeError, "game must be"),
        (lambda: bots.duel(bots.Basic, first, 1), TypeError, r"write Basic\(\)"),
        (lambda: bots.duel(first, first, 0), DoudizhuError, "deals must be"),
        (lambda: bots.duel(first, first, 1, seed=None), TypeError, "seed must be"),
        (lambda: bots.duel(first, first, 1, rules="qq"), TypeError, "rules must be"),
        (lambda: bots.duel(first, first, 1, executor=2), TypeError, "an Executor"),
        (lambda: bots.duel(first, first, 1, progress=True), TypeError, "progress"),
    ],
)
def test_a_bad_argument_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()
