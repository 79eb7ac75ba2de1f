"""Wild cards, beside the classic game. No peer lists their moves."""

import random
import statistics
import sys
from collections.abc import Callable
from typing import Any

import doudizhu
from doudizhu import Hand, Position, Rules, hints, legal_moves, readings, search

from .core import shuffled
from .footprint import PEAK, numbers_from
from .harness import duration, heading, line, race, verdict
from .sizes import timed
from .variants import Timed, compare

GAMES = {"classic": Rules.QQ, "one wild": Rules.WILD, "two wild": Rules.DOUBLE_WILD}
ON_C = doudizhu.BACKEND == "c"
DEALS = 500 if ON_C else 60
RICH = "34455677779TTJQKKA2R"  # with 7 wild
# What `python -m benchmarks.worst_hands` finds, for 20 cards and for the limit.
WORST = [("34567889TJQKAAAA2222", "A2"), ("3456778899TJQKAAAA2222", "A2")]

CALLS = """
import random, doudizhu
ranks, pick = "3456789TJQKA2", random.Random(0)
for _ in range(4):
    for _ in range(CALLS // 12 + 1):
        cards = "".join(pick.sample(ranks * 4 + "BR", 37))
        wild = "".join(pick.sample(ranks, pick.randint(1, 2)))
        move = pick.choice(doudizhu.legal_moves(cards[:20], wild=wild))
        doudizhu.legal_moves(doudizhu.Hand(cards[20:]), move, wild=wild)
        doudizhu.classify(str(move), wild=wild)
    print(peak())
"""
ONE_CALL = """
import sys, time, doudizhu
hand, wild = sys.argv[1:]
doudizhu.legal_moves(doudizhu.DECK)  # so that making the catalogue is not counted
before, times = peak(), []
for _ in range(3):
    start = time.perf_counter()
    count = len(doudizhu.legal_moves(hand, wild=wild))
    times.append(time.perf_counter() - start)
print(count, min(times), peak() - before)
"""


def turns(rules: Rules) -> list[tuple[Position, Any]]:
    """Return each position of some random games, and the move that was made."""
    pick, found = random.Random(0), []
    for seed in range(DEALS):
        position = Position.deal(seed, rules=rules)
        while moves := position.legal_moves():
            found.append((position, pick.choice(moves)))
            position = position.play(found[-1][1])
    return found


def calls(function: Callable[..., object], cases: list[Any], rules: Rules) -> Timed:
    """The classic game is called as its users call it, with no `wild=`."""

    def wild_work() -> None:
        for value, wild in cases:
            function(value, rules=rules, wild=wild)

    def work() -> None:
        for value, _ in cases:
            function(value, rules=rules)

    return wild_work if rules.wild_ranks else work, len(cases)


def reading(rules: Rules) -> Timed:
    pick = random.Random(1)
    cases = [(shuffled(move.cards, pick), p.wild) for p, move in turns(rules) if move]
    return calls(readings, cases, rules)


def following(rules: Rules) -> Timed:
    cases = [(p.hand(p.turn), p.last, p.wild) for p, _ in turns(rules) if p.last]

    def wild_work() -> None:
        for hand, last, wild in cases:
            legal_moves(hand, last, rules=rules, wild=wild)

    def work() -> None:
        for hand, last, _ in cases:
            legal_moves(hand, last, rules=rules)

    return wild_work if rules.wild_ranks else work, len(cases)


def first_leads(
    function: Callable[..., object], count: int
) -> Callable[[Rules], Timed]:
    def prepare(rules: Rules) -> Timed:
        deals = [Position.deal(seed, rules=rules) for seed in range(count)]
        return calls(function, [(p.hands[0], p.wild) for p in deals], rules)

    return prepare


def playing(rules: Rules) -> Timed:
    return lambda: turns(rules), len(turns(rules))


def playing_out(rules: Rules) -> Timed:
    deals = [Position.deal(seed, rules=rules) for seed in range(DEALS // 5)]
    games = 20 if ON_C else 1
    return lambda: [search.playouts(p, games, seed=0) for p in deals], games * len(
        deals
    )


def rich_hand() -> None:
    hand, classic = Hand(RICH), [Position.deal(seed).hands[0] for seed in range(4000)]
    listed = sum(len(legal_moves(cards)) for cards in classic)
    times = race(
        {
            "classic": lambda: [None for cards in classic if not legal_moves(cards)],
            "wild": lambda: [
                None for _ in range(10) if not legal_moves(hand, wild="7")
            ],
        },
        1,
    )
    count = len(legal_moves(hand, wild="7"))
    each, classic_each = times["wild"] / 10 / count, times["classic"] / listed
    heading(f"The {count:,} leads of {RICH} with 7 wild")
    line("in all", duration(times["wild"] / 10))
    line(
        "for each move of a classic lead from 20 cards", f"{classic_each * 1e9:.1f} ns"
    )
    target = verdict(each <= 20 * classic_each, "20x at most") if ON_C else ""
    line("for each move", duration(each), f"{each / classic_each:7.2f}x  {target}")


def memory() -> None:
    (bare,) = numbers_from(PEAK + "print(peak())")
    total = 1_000_000 if ON_C else 20_000
    heading(
        "Peak memory over a bare interpreter, calling on fresh hands and wild ranks"
    )
    peaks = numbers_from(PEAK + CALLS.replace("CALLS", str(total)))
    for quarters, peak in enumerate(peaks, 1):
        line(f"after {total * quarters // 4:,} calls", f"{peak - bare:.1f} MiB")
    heading("The leads of the worst hands found")
    for hand, wild in WORST:
        count, seconds, grown = numbers_from(PEAK + ONE_CALL, hand, wild)
        remark = f"{count:,.0f} moves, {grown:.0f} MiB"
        line(f"{hand} with {wild} wild", duration(seconds), remark)


def solving() -> None:
    heading("Solving random cards, 40 positions each: median, and solved in 2 s")
    for count, size in [(2, 10), (2, 14), (3, 8), (3, 11)]:
        for name, rules in GAMES.items():
            times = [time_to_solve(seed, count, size, rules) for seed in range(40)]
            solved = f"{sum(seconds < 2 for seconds in times)} of 40"
            line(
                f"{count} of {size}, {name}", duration(statistics.median(times)), solved
            )


def time_to_solve(seed: int, count: int, size: int, rules: Rules) -> float:
    cards = random.Random(seed).sample(rules.deck, count * size)
    wild = Position.deal(seed, rules=rules).wild
    position = Position([cards[i::count] for i in range(count)], wild=wild)
    return min(timed(position, 2)[0], 2)


def run() -> None:
    rich_hand()
    few = 100 if ON_C else 10
    for title, prepare, most in [
        ("Following", following, 20),
        ("The readings of a play", reading, 20),
        ("The landlord's first lead", first_leads(legal_moves, 10 * few), None),
        ("A move of a Position game, with the deal", playing, None),
        ("Hints for the first lead", first_leads(hints, few), None),
        ("fewest_moves of that hand", first_leads(search.fewest_moves, few), None),
        ("A playout", playing_out, None),
    ]:
        compare(title, prepare, most, GAMES)
    if ON_C:
        solving()
    if sys.platform == "linux":
        memory()
