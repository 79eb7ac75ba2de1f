"""Promises about the package as a whole."""

import multiprocessing
import sys
import sysconfig

import pytest

from doudizhu import Card, Hand, Move, Position, Rules, classify, legal_moves, search

from .games import random_game
from .support import output_of, run_python, texts


def test_importing_loads_only_attrs_and_has_no_side_effects():
    code = """
import hashlib, logging, random, sys, threading
before, state = set(sys.modules), random.getstate()
import doudizhu
doudizhu.Game.deal(1)
new = {name.split(".")[0] for name in set(sys.modules) - before}
print(sorted(new - sys.stdlib_module_names), random.getstate() == state,
      logging.root.handlers, threading.active_count(),
      [name for name in ("svg", "search", "record") if hasattr(doudizhu, name)])
"""
    assert output_of(code) == "['attr', 'attrs', 'doudizhu'] True [] 1 []"


@pytest.mark.parametrize(
    ("missing", "advice"),
    [("numpy", True), ("pettingzoo", True), ("doudizhu.rl._env", False)],
)
def test_a_missing_extra_says_what_to_install(missing, advice):
    code = f"import doudizhu, sys; sys.modules[{missing!r}] = None; import doudizhu.rl"
    code += "; doudizhu.rl.env"
    last_line = run_python("-c", code).stderr.splitlines()[-1]
    assert last_line.startswith("ModuleNotFoundError")
    assert ("pip install 'doudizhu-rules[rl]'" in last_line) == advice


def work(game):
    return (
        game.points,
        legal_moves(game.hands[0]),
        search.perft(game.previous.position, 3),
    )


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize(
    "method", sorted({"fork", "spawn"} & {*multiprocessing.get_all_start_methods()})
)
@pytest.mark.slow
def test_worker_processes_get_the_same_answers(method):
    games = [game for game in map(random_game, range(6)) if game.position]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(work, games) == list(map(work, games))


@pytest.mark.slow
def test_eight_threads_can_be_first_to_use_a_rule_set():
    code = """
import sys, threading
from concurrent.futures import ThreadPoolExecutor
from doudizhu import DECK, Position, Rules, classify, legal_moves, search
sys.setswitchinterval(1e-5)
start = threading.Barrier(8)
def work(i):
    start.wait()
    rules = Rules(kicker_repeats=1, both_jokers_as_kickers=False,
                  bomb_as_two_pairs=False)
    position = Position(["3456789TTTJJJQQQKKKA", "3334445556667TJQK",
                         "77888999AAA2222BR"])
    return (classify("33344456", rules=rules), search.perft(position, 3),
            legal_moves(DECK, rules=rules))
with ThreadPoolExecutor(8) as pool:
    ((move, lines, moves),) = set(pool.map(work, range(8)))
print(move, lines, len(moves), getattr(sys, "_is_gil_enabled", lambda: True)())
"""
    has_gil = not sysconfig.get_config_var("Py_GIL_DISABLED")
    assert output_of(code) == f"333444+56 2599 12654 {has_gil}"


@pytest.mark.memory
@pytest.mark.slow
@pytest.mark.skipif(sys.implementation.name != "cpython", reason="counts its blocks")
def test_using_every_mix_of_rules_does_not_grow_memory():
    code = """
import itertools, sys
from doudizhu import Kind, Rules, legal_moves
kinds, yes_no = list(Kind)[1:-1], (True, False)
for repeats in (1, 2, 3, 4):
    for a, b, c, *banned in itertools.product(*[yes_no] * 16):
        rules = Rules(kicker_repeats=repeats, both_jokers_as_kickers=a,
                      adjacent_trio_as_kickers=b, bomb_as_two_pairs=c,
                      banned=itertools.compress(kinds, banned))
        assert legal_moves("33334445556677BR", rules=rules)
    print(sys.getallocatedblocks())
"""
    first, *_, last = map(int, output_of(code).split())
    assert last - first < 1000


class MisleadingStr(str):
    def __iter__(self):
        return iter("AAAA")

    def __len__(self):
        return 4

    def translate(self, table):
        return "AAAA"


class MisleadingHand(Hand):
    def __iter__(self):
        raise RuntimeError

    def __len__(self):
        return 99


def test_overridden_methods_of_subclasses_are_ignored():
    for cards in (MisleadingStr("33"), [MisleadingStr("33")], MisleadingHand("33")):
        assert classify(cards) is Move("33")
        assert texts(legal_moves(cards)) == ["3", "33"]
        assert Position([cards, "4"]).play(cards).winner
    assert MisleadingHand("33") == Hand("33")


def test_uninitialised_objects_raise_attribute_error():
    for cls in (Hand, Move, Card):
        with pytest.raises(AttributeError):
            classify(object.__new__(cls))
    with pytest.raises(AttributeError):
        classify("3", rules=object.__new__(Rules))
    with pytest.raises(AttributeError):
        object.__new__(Position).legal_moves()


def test_iterables_may_raise_change_or_call_back():
    def failing():
        yield "3"
        raise KeyError("mine")

    with pytest.raises(KeyError, match="mine"):
        classify(failing())
    assert classify(str(legal_moves(rank)[0]) for rank in "34567") is Move("34567")
    shrinking = list("3344")
    assert classify(shrinking.pop() for _ in shrinking) is Move("44")
    changing = {"3", "4"}
    with pytest.raises(RuntimeError, match="changed size"):
        legal_moves(changing.add("5") or card for card in changing)


@pytest.mark.memory
@pytest.mark.slow
@pytest.mark.parametrize(("players", "cards"), [(3, 54), (4, 108)])
def test_the_deepest_calls_fit_the_stack_that_the_manual_states(players, cards):
    code = """
import contextlib, pickle, threading
from doudizhu import Game, Kind, Position, RecordError, Rules, record, search
from doudizhu.search import _engine as searching
singles = Rules(banned=list(Kind)[1:-1], declarations=False, players=PLAYERS)
deck = singles.deck
calls = iter(range(900 if searching.core.__name__.endswith("_core") else 2))

def work():
    game = Game.deal(1, landlord=0, rules=singles)
    while moves := game.legal_moves():  # a trick for each card
        game = game.play(moves[-1])
    meta = {}
    for _ in range(30):
        meta = {"a": meta}
    assert record.loads(record.dumps(game, meta=meta)) == game
    assert pickle.loads(pickle.dumps(game)) == game
    with contextlib.suppress(RecordError):
        record.loads('{"a":' * 100_000)
    deep = Position([deck[i::PLAYERS] for i in range(PLAYERS)], rules=singles)
    with contextlib.suppress(TimeoutError):
        search.solve(deep, timeout=0.1)
    with contextlib.suppress(StopIteration):
        state, forbidden = searching.core_state(deep), singles._forbidden
        depth = len(deck) * PLAYERS
        searching.core.perft(singles._table, state, forbidden, calls.__next__, depth)
    print(len(search.fewest_moves(deck, rules=singles)))

threading.stack_size(128 * 1024)
threading.Thread(target=work).start()
"""
    assert output_of(code.replace("PLAYERS", str(players))) == str(cards)
