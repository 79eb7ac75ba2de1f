"""Wild cards: the longest lists of leads. `variants` has typical times."""

import sys

from doudizhu import Hand, Position, legal_moves

from .footprint import PEAK, numbers_from
from .harness import (
    ON_C,
    each,
    heading,
    line,
    mebibytes,
    multiple,
    race,
    verdict,
    whole_number,
)

# Each is a hand and its wild ranks. `python -m benchmarks.worst_hands` found the last
# two, for 20 cards and for the limit of 22.
LARGE_HANDS = [
    ("34455677779TTJQKKA2R", "7"),
    ("34567889TJQKAAAA2222", "A2"),
    ("3456778899TJQKAAAA2222", "A2"),
]
ONE_CALL = """
import sys, time, doudizhu
hand, wild = sys.argv[1:]
doudizhu.legal_moves(doudizhu.DECK)  # so that making the classic moves is not counted
before, times = peak(), []
for _ in range(3):
    start = time.perf_counter()
    count = len(doudizhu.legal_moves(hand, wild=wild))
    times.append(time.perf_counter() - start)
print(count, min(times), peak() - before)
"""


def time_for_each_move() -> None:
    cards, wild = LARGE_HANDS[0]
    wild_hands = [Hand(cards)] * 10
    classic_hands = [Position.deal(seed).hands[0] for seed in range(4000)]
    works = {
        "classic": each(legal_moves, classic_hands),
        "wild": each(lambda hand: legal_moves(hand, wild=wild), wild_hands),
    }
    counts = {
        "classic": sum(len(legal_moves(hand)) for hand in classic_hands),
        "wild": sum(len(legal_moves(hand, wild=wild)) for hand in wild_hands),
    }
    times = race(works, counts)
    ratio = times["wild"] / times["classic"]
    target = verdict(ratio <= 20, "20× at most") if ON_C else ""
    heading("The time for each move in a list of leads")
    line("classic", times["classic"])
    line("wild", times["wild"], remark=f"{multiple(ratio):>8}  {target}")


def large_hands() -> None:
    for hand, wild in LARGE_HANDS:
        moves, seconds, growth = numbers_from(PEAK + ONE_CALL, hand, wild)
        heading(f"The leads of {hand} with {wild} wild")
        line("moves", moves, whole_number)
        line("time", seconds)
        line("memory", growth, mebibytes)


def run() -> None:
    time_for_each_move()
    if sys.platform == "linux":
        large_hands()
