import contextlib
import functools
import random
import sys
from fractions import Fraction
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doudizhu import (
    DECK,
    PASS,
    Card,
    DoudizhuError,
    Hand,
    Kind,
    Move,
    Position,
    Role,
    Rules,
    _core,
)
from doudizhu.search import (
    Solution,
    fewest_moves,
    perft,
    playouts,
    solve,
    winning_moves,
)
from doudizhu.search import _engine as searching

from .. import reference, reference_wild
from ..strategies import positions, rules_and_pile, wild_hands, wild_positions
from ..support import PRESETS, VARIANTS, cases, output_of, refused, texts, words

# This deal takes the solver far longer than any test waits.
ENDLESS = Position(["3345566799JJQKAAA2BR", "445568899TTTQQKA2", "334677788TJJQKK22"])
ALL_ROLES = Rules.FOUR_PLAYER.roles
TINY_TABLE = mock.patch.object(searching, "MAX_MEMORY", 2000)


def assert_line_holds(position, solution):
    end = functools.reduce(Position.play, solution.line, position)
    assert end.winner is not None
    same_side = (end.winner is Role.LANDLORD) == (position.turn is Role.LANDLORD)
    assert same_side == solution.wins
    assert solution.move == (solution.line[0] if solution.wins else None)


def assert_solved(position, expected):
    assert texts(winning_moves(position)) == expected
    solution = solve(position)
    assert solution.wins == bool(expected)
    assert str(solution.move) in (expected or ["None"])
    assert_line_holds(position, solution)


def by_minimax(position):
    if wild := "".join(str(Card(rank)) for rank in position.wild):
        return reference_wild.winning_plays(
            tuple(texts(position.hands)),
            position.roles.index(position.turn),
            reference_wild.as_reading(position.last, wild, position.rules),
            position.passes,
            wild,
            position.rules,
            position.handicap,
        )
    return reference.winning_plays(
        tuple(texts(position.hands)),
        position.roles.index(position.turn),
        reference.as_reading(position.last),
        position.passes,
        position.rules,
        position.handicap,
    )


@cases("endgames")
def test_known_endgames(row):
    position = Position(row["hands"].split(), turn=Role[row["turn"]])
    winners = words(row["all winning leads under QQ"])
    expected = [move for move in texts(position.legal_moves()) if move in winners]
    assert len(expected) == len(winners)
    assert_solved(position, expected)


@cases("variant_endgames")
def test_known_endgames_of_the_other_games(row):
    rules, handicap = VARIANTS[row["rules"]], int(row["handicap"])
    hands, wild = row["hands"].split(), row["wild"].strip("-")
    position = Position(hands, handicap=handicap, wild=wild, rules=rules)
    counts = [perft(position, depth) for depth in range(1, 5)]
    assert texts(counts) == row["perft 1 to 4"].split()
    winners = words(row["winning leads"])
    assert_solved(position, sorted(winners, key=texts(position.legal_moves()).index))


@pytest.mark.native
@cases("hard_endgames")
def test_known_hard_endgames(row):
    position = Position([row["first"], row["second"]])
    solution = solve(position)
    assert solution.wins == (row["winner"] == "first")
    assert_line_holds(position, solution)


@given(positions())
def test_search_agrees_with_plain_minimax(position):
    assert_solved(position, by_minimax(position))


@given(wild_positions())
def test_search_with_wild_cards_agrees_with_plain_minimax(position):
    assert_solved(position, by_minimax(position))


@given(positions(max_cards=5) | wild_positions(max_cards=4))
def test_a_full_transposition_table_changes_no_answer(position):
    with TINY_TABLE:
        assert_solved(position, by_minimax(position))


@pytest.mark.parametrize(("count", "size"), [(2, 7), (3, 5)])
@pytest.mark.slow
def test_dealt_positions_agree_with_plain_minimax(count, size):
    """Unlike hypothesis's positions, these have many isolated ranks for the cuts."""
    for seed in range(40):
        pick = random.Random(seed)
        cards = pick.sample(DECK[pick.choice([0, 20, 32]) :], count * size)
        position = Position([cards[i::count] for i in range(count)])
        position = position.play(pick.choice([*position.legal_moves()[:3]]))
        assert_solved(position, by_minimax(position))


@pytest.mark.parametrize(
    ("name", "count", "size", "ranks"),
    [
        ("TWO_PLAYER", 2, 8, 13),
        ("FOUR_PLAYER", 2, 9, 4),
        ("FOUR_PLAYER", 2, 7, 15),
        ("FOUR_PLAYER", 4, 3, 15),
        ("FOUR_PLAYER", 4, 5, 3),
    ],
)
@pytest.mark.slow
def test_dealt_variants_agree_with_plain_minimax(name, count, size, ranks):
    """Few ranks make long bombs, and those near the top make pairs of jokers."""
    rules, outcomes = VARIANTS[name], set()
    for seed in range(25):
        pick = random.Random(seed)
        top = reference.ORDER[-ranks - 2 :]
        deck = [card for card in reference.deck_of(rules) if card in top]
        cards = pick.sample(deck, count * size)
        handicap = pick.randrange(5) if count == 2 else 0
        hands = [cards[i::count] for i in range(count)]
        position = Position(hands, handicap=handicap, rules=rules)
        position = position.play(pick.choice(position.legal_moves()[:3]))
        assert_solved(position, winners := by_minimax(position))
        outcomes.add(bool(winners))
    assert outcomes == {False, True}


@pytest.mark.parametrize(("count", "size", "ranks"), [(2, 7, 1), (3, 5, 1), (3, 4, 2)])
@pytest.mark.slow
def test_dealt_wild_positions_agree_with_plain_minimax(count, size, ranks):
    outcomes = set()
    for seed in range(20):
        pick = random.Random(seed)
        cards = pick.sample(DECK[pick.choice([0, 20]) :], count * size)
        wild = {card.rank for card in cards[:ranks] if card.suit} or "9"
        position = Position([cards[i::count] for i in range(count)], wild=wild)
        position = position.play(pick.choice(position.legal_moves()[:3]))
        assert_solved(position, winners := by_minimax(position))
        outcomes.add(bool(winners))
    assert outcomes == {False, True}


def test_a_peasant_may_need_the_weaker_reading_of_some_cards():
    position = Position(["2", "45677QK", "45678"], turn=Role.DOWN, wild="7")
    assert_solved(position, ["34567=45677"])  # the partner can beat it and go out


def test_the_winning_move_may_be_the_pass():
    position = Position(["34", "5A", "6"], turn=Role.DOWN, last="K", passes=1)
    assert winning_moves(position) == (Move("A"), PASS)
    position = Position(["2", "3A", "4"], turn=Role.DOWN, last="K", passes=1)
    assert solve(position) == Solution(True, PASS, (PASS, Move("4")))


def test_the_rules_decide_the_result():
    hands = ["33345", "6"]
    assert solve(Position(hands)).wins
    assert not solve(Position(hands, rules=Rules(banned=Kind.TRIO_WITH_SINGLE))).wins


def test_a_game_that_has_ended():
    position = Position(["3", "4", "5"], turn=Role.DOWN).play("4")
    assert solve(position) == Solution(True, None, ())
    assert not solve(Position(["3", "4"]).play("3")).wins
    assert winning_moves(position) == ()
    assert playouts(position, 7) == {Role.LANDLORD: 0, Role.DOWN: 7, Role.UP: 0}
    assert (perft(position, 0), perft(position, 1)) == (1, 0)


def test_hands_of_any_size_are_searched():
    position = Position([Hand(DECK) - "345", "345"])
    assert_line_holds(position, solve(position))
    assert perft(Position([DECK[1:], DECK[:1]]), 2) > 30_000
    assert sum(playouts(position, 3, seed=0).values()) == 3


def assert_plan(hand, length, rules=Rules.QQ):
    plan = fewest_moves(hand, rules=rules, wild=())
    assert len(plan) == length
    assert sum(plan, Hand(decks=2)) == Hand(hand, decks=2)
    assert all(
        reference.as_reading(m) in reference.readings(str(m.cards), rules) for m in plan
    )


@cases("fewest_moves")
def test_known_fewest_moves(row):
    assert_plan(row["hand"], int(row["moves under QQ"]))


@given(rules_and_pile(max_size=11, max_ranks=6))
@pytest.mark.slow
def test_fewest_moves_agrees_with_trying_everything(drawn):
    rules, hand = drawn
    assert_plan(hand, reference.fewest_moves(hand, rules), rules)
    with TINY_TABLE:
        assert_plan(hand, reference.fewest_moves(hand, rules), rules)


@given(wild_hands(max_size=8))
def test_fewest_moves_with_wild_cards_agrees_with_trying_everything(drawn):
    rules, wild, hand = drawn
    plan = fewest_moves(hand, rules=rules, wild=wild)
    assert len(plan) == reference_wild.fewest_moves(hand, wild, rules)
    assert sum(plan, Hand()) == Hand(hand)
    assert all(reference_wild.as_reading(move, wild, rules) for move in plan)


def test_fewest_moves_of_an_empty_hand_and_of_a_very_large_hand():
    assert fewest_moves("") == ()
    assert_plan("333444555666777+89TJQ 888999TTTJJJQQQ+34567", 2)


@cases("perft")
def test_known_perft(row):
    hands = [row["landlord"], row["down"], row["up"]]
    position = Position(hands, rules=PRESETS[row["rules"]])
    assert [perft(position, n) for n in range(6)] == [
        1,
        *(int(row[n]) for n in "12345"),
    ]


def test_no_line_is_longer_than_the_game():
    assert perft(Position(["34", "5"]), 4) == perft(ENDLESS, 10**30) == 0


def chances(position):
    if position.winner:
        return {role: Fraction(role is position.winner) for role in ALL_ROLES}
    children = [chances(position.play(move)) for move in position.legal_moves()]
    return {role: sum(c[role] for c in children) / len(children) for role in ALL_ROLES}


@pytest.mark.slow
def test_playout_shares_match_the_exact_chances():
    # By hand: the landlord wins by leading the 5, or the 3 if the 4 then passes.
    two = Position(["35", "4"])
    assert chances(two)[Role.LANDLORD] == Fraction(3, 4)
    n = 8000
    for position in (
        two,
        Position(["338K", "49A", "55Q"]),
        Position(["338K", "499A"], handicap=2),
        Position(["378", "49A", "57"], wild="7"),
        Position(["38K", "4A", "55", "9Q"], rules=Rules.FOUR_PLAYER),
    ):
        shares = playouts(position, n, seed=1)
        assert sum(shares.values()) == n
        for role, wins in shares.items():
            p = chances(position)[role]
            assert abs(wins - n * p) < 4 * (n * p * (1 - p)) ** 0.5


@given(positions() | wild_positions(), st.integers())
def test_playouts_match_the_python_back_end(position, seed):
    ours = playouts(position, 5, seed=seed)
    with mock.patch.object(searching, "core", _core):
        assert playouts(position, 5, seed=seed) == ours


def test_the_seed_decides_the_playouts():
    runs = [
        tuple(playouts(ENDLESS, 30, seed=seed).values()) for seed in (1, 1, 2, 3, 4)
    ]
    assert runs[0] == runs[1]
    assert len(set(runs)) > 2
    assert playouts(ENDLESS, 0) == {Role.LANDLORD: 0, Role.DOWN: 0, Role.UP: 0}


@pytest.mark.parametrize("function", [solve, winning_moves])
@pytest.mark.parametrize("timeout", [0, 0.05])
def test_running_out_of_time_is_an_error_and_harms_nothing(function, timeout):
    with pytest.raises(TimeoutError, match=f"in {timeout} s"):
        function(ENDLESS, timeout=timeout)
    assert solve(Position(["2", "3"]), timeout=10**400).wins


def test_the_timeout_covers_many_short_searches():
    with pytest.raises(TimeoutError):
        winning_moves(Position([DECK[:52], "BR"]), timeout=0.001)


@pytest.mark.parametrize(
    "call",
    [
        "solve(endless)",
        "solve(endless, threads=2)",
        "playouts(endless, 10**9)",
        "perft(endless, 40)",
    ],
)
@pytest.mark.slow
def test_ctrl_c_from_another_thread_stops_a_long_search(call):
    """The timer's thread can only run if the search lets go of the GIL.

    This needs its own process: hypothesis's collector hook could swallow the signal.
    """
    code = f"""
import signal, threading
from doudizhu import Position, search
endless = {ENDLESS!r}
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    search.{call}
except KeyboardInterrupt:
    print(search.solve(Position(["2", "3"])).wins)
"""
    assert output_of(code) == "True"


@pytest.mark.memory
@pytest.mark.slow
def test_the_transposition_table_starts_small_and_stays_within_its_limit():
    tracemalloc = pytest.importorskip("tracemalloc")  # PyPy has none

    def peak(position, timeout):
        tracemalloc.start()
        with contextlib.suppress(TimeoutError):
            solve(position, timeout=timeout)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    easy = Position(["346T222", "679TTK"])
    solve(easy)
    peak(ENDLESS, 1)  # fill the move table's caches, which must not be counted
    assert peak(easy, None) < 2**20
    with mock.patch.object(searching, "MAX_MEMORY", 2**18):
        assert peak(ENDLESS, 0.5) < 2**18 + 2**17


@pytest.mark.native
@pytest.mark.memory
@pytest.mark.skipif(sys.platform != "linux", reason="needs an address-space limit")
def test_a_failed_allocation_is_a_memory_error():
    code = f"""
import resource
from doudizhu import Position, search
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**23,) * 2)
try:
    search.solve({ENDLESS!r})
except MemoryError:
    print(search.solve(Position(["2", "3"])).wins)
"""
    assert output_of(code) == "True"


@pytest.mark.parametrize(
    "call",
    [
        lambda: solve(ENDLESS, timeout=-1),
        lambda: solve(ENDLESS, timeout=float("nan")),
        lambda: winning_moves(ENDLESS, timeout=float("inf")),
        lambda: playouts(ENDLESS, -1),
        lambda: playouts(ENDLESS, 10**5000),
        lambda: perft(ENDLESS, -1),
    ],
)
def test_bad_limits_are_refused(call):
    with refused(DoudizhuError, "bad_value", "must be"):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: solve(["3", "4"]),
        lambda: solve(ENDLESS, timeout="1"),
        lambda: solve(ENDLESS, timeout=True),
        lambda: playouts(ENDLESS, float("inf")),
        lambda: playouts(ENDLESS, 1, seed="x"),
        lambda: perft(ENDLESS, float("nan")),
        lambda: fewest_moves("3", rules=None),
    ],
)
def test_wrong_types_are_refused(call):
    with pytest.raises(TypeError, match="must be"):
        call()
