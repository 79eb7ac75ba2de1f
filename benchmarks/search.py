"""Solving, planning and playouts."""

import contextlib
import csv
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from doudizhu import Position, notation, search
from doudizhu._backend import never_stop
from doudizhu.search._engine import core_state, solver_for

from . import peers
from .footprint import PEAK, numbers_from
from .harness import duration, each, heading, line, race, report, verdict

HARD = Path(__file__).parent.parent / "tests" / "data" / "hard_endgames.tsv"
ENDLESS = Position(["3345566799JJQKAAA2BR", "445568899TTTQQKA2", "334677788TJJQKK22"])
FILL = f"""
import time
from doudizhu import Position, search
before, start = peak(), time.perf_counter()
try:
    search.solve({ENDLESS!r}, timeout=20)
except TimeoutError:
    print(time.perf_counter() - start - 20, peak() - before)
"""


def nodes_of(position: Position) -> int:
    solver = solver_for(position, never_stop)
    solver.winning_move(core_state(position))
    return solver.nodes


def solving() -> None:
    with HARD.open(encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    positions = [Position(row[:2]) for row in rows]
    assert [search.solve(p).wins for p in positions] == [r[2] == "first" for r in rows]
    heading("Solving")
    seconds = race({"": each(search.solve, positions)}, 1, rounds=3)[""]
    line(
        f"{len(rows)} hard endgames",
        duration(seconds),
        verdict(seconds <= 0.8, "0.8 s"),
    )
    nodes, theirs = sum(map(nodes_of, positions)), sum(int(row[3]) for row in rows)
    line("their nodes", f"{nodes:,}", f"naturalleo/doudizhu_endgame: {theirs:,}")
    easy = [Position(["346T222", "679TTK"]).play("3")] * 200
    line("an easy endgame", duration(race({"": each(search.solve, easy)}, 200)[""]))
    late = []
    for timeout in (0.05 * 1.4**n for n in range(14)):
        start = time.perf_counter()
        with contextlib.suppress(TimeoutError):
            search.solve(ENDLESS, timeout=timeout)
        late.append(time.perf_counter() - start - timeout)
    if sys.platform == "linux":
        overrun, memory = numbers_from(PEAK + FILL)
        late.append(overrun)
        line(
            "peak memory with a full table",
            f"{memory:.0f} MiB",
            verdict(memory <= 256, "256 MiB"),
        )
    line(
        "the longest overrun of a timeout",
        duration(max(late)),
        verdict(max(late) <= 0.1, "0.1 s"),
    )


def planning(deals: list[Position]) -> None:
    hands = [position.hands[0] for position in deals]
    works = {"fewest_moves": each(search.fewest_moves, hands)}
    if peers.installed("douzero"):
        works["DouZero, only listing the leads"] = each(
            peers.douzero_leads, [*map(notation.DOUZERO.format, hands)]
        )
    report(
        "Planning 20 cards",
        race(works, len(hands)),
        [("c", "DouZero, only listing the leads", 1 / 50)],
    )


def playing_out(deals: list[Position]) -> None:
    works = {
        "playouts, 100 a deal": each(
            lambda deal: search.playouts(deal, 100, seed=0), deals[:50]
        )
    }
    if peers.installed("pyspiel"):
        works["OpenSpiel"] = each(peers.open_spiel_game, range(5000))
    report(
        "A random game from a fresh deal", race(works, 5000), [("c", "OpenSpiel", 25)]
    )

    def on_threads(count: int) -> None:
        with ThreadPoolExecutor(count) as pool:
            list(
                pool.map(lambda deal: search.playouts(deal, 10_000, seed=0), deals[:16])
            )

    works = {"two threads": lambda: on_threads(2), "one thread": lambda: on_threads(1)}
    report("The same on threads", race(works, 160_000), [("c", "one thread", 1.7)])


def run() -> None:
    deals = [Position.deal(seed) for seed in range(1000)]
    solving()
    planning(deals)
    playing_out(deals)
