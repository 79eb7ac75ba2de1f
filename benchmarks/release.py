"""The classic path here and in the released package, taking turns in one process."""

import csv
import functools
import operator
import os
import random
import sys
from collections.abc import Sequence
from statistics import median
from types import ModuleType
from typing import Any

import doudizhu
from fuzz.twins import load

from .footprint import TIMED, numbers_from, peaks
from .games import through_actions, through_game, through_position
from .harness import Work, duration, each, each_pair, heading, line, passes, verdict
from .rl import STEPS, from_info, our_steps
from .search import HARD

GAMES = range(150)
ROUNDS = 25  # more than elsewhere, as a few per cent matter here
WITHIN_5_PER_CENT = 0.95  # the target of all other work
TARGETS = {
    "classify, text with suits": 5,
    "classify, a list of Cards": 5,
    "record.loads": 5,
    "View.sample": 10,
    "Hand - Move": 10,
    "hints, at any turn": 1 / 20,
    "hints, leading from 20 cards": 1 / 20,
    "hints, following from 20 cards": 1 / 20,
}


def works(d: ModuleType, records: list[str]) -> dict[str, tuple[Work, int]]:
    """Return each work and the number of items in it, on the cards of *records*."""
    games, moments = [d.record.loads(text) for text in records], []
    for game in games:
        moment = game
        while (moment := moment.previous).phase is d.Phase.PLAYING:
            moments.append(moment)
    cards = [a.cards for g in games for a in g.history if getattr(a, "cards", None)]
    leads = [d.Position.deal(seed).hands[0] for seed in range(3000)]
    follows = [(d.Hand(str(g.hands[g.turn])), g.last) for g in moments if g.last]
    views = [game.view(game.turn) for game in moments[::17]]
    with HARD.open(encoding="utf-8") as file:
        hard = [
            d.Position(row[:2])
            for row in csv.reader(file, delimiter="\t")
            if row[3].isdigit()
        ]
    calls = {
        "classify, text": (d.classify, [str(c.without_suits()) for c in cards]),
        "classify, text with suits": (d.classify, [*map(str, cards)]),
        "classify, a list of texts": (
            d.classify,
            [[*str(c.without_suits())] for c in cards],
        ),
        "classify, a list of Cards": (d.classify, [*map(list, cards)]),
        "leading": (d.legal_moves, leads),
        "a Position game": (functools.partial(through_position, d), GAMES),
        "a Game, by moves": (lambda seed: through_game(d, seed), GAMES),
        "a Game, by text": (lambda seed: through_game(d, seed, str), GAMES),
        "a Game, by actions": (functools.partial(through_actions, d), GAMES),
        "view, bombs, multiplier and unseen": (read_stakes, moments[::5]),
        "hints, at any turn": (d.View.hints, views),
        "hints, leading from 20 cards": (d.hints, leads[:100]),
        "a view and its first sample": (lambda g: g.view(0).sample(1), moments[::17]),
        "record.loads": (d.record.loads, records[:40]),
    }
    if d.BACKEND == "c":
        calls["a hard endgame"] = (d.search.solve, hard)
    found = {name: (each(*call), len(call[1])) for name, call in calls.items()}
    found["following"] = each_pair(d.legal_moves, follows), len(follows)
    samples = [(view, seed) for view in views for seed in range(16)]
    found["View.sample"] = each_pair(d.View.sample, samples), len(samples)
    plays = [(g.hands[g.turn], g.legal_moves()[0]) for g in moments]
    found["Hand - Move"] = each_pair(operator.sub, plays), len(plays)
    twenty = [
        (hand, last) for hand, (_, last) in zip(leads[:500], follows, strict=False)
    ]
    found["hints, following from 20 cards"] = each_pair(d.hints, twenty), len(twenty)
    found["a step of env()"] = (
        functools.partial(our_steps, d.rl.env(), from_info),
        STEPS,
    )
    return found


def read_stakes(game: Any) -> object:
    view = game.view(0)
    return view.bombs, view.multiplier(0), view.unseen


def remark(name: str, ratio: float, theirs: str) -> str:
    text = f"{ratio:7.2f}x  the release takes {theirs}"
    if doudizhu.BACKEND == "c":
        target = TARGETS.get(name, WITHIN_5_PER_CENT)
        text += "  " + verdict(ratio >= target, f"{target:g}x")
    return text


def compare(name: str, ours: Sequence[float], theirs: Sequence[float]) -> None:
    """Print the median ratio of neighbouring passes, which no lucky pass can move."""
    ratio = median(their / our for our, their in zip(ours, theirs, strict=True))
    line(name, duration(median(ours)), remark(name, ratio, duration(median(theirs))))


def compare_memory(preludes: Sequence[str]) -> None:
    ours, theirs = (peaks(prelude)[-1] for prelude in preludes)
    name = "peak memory after 3 million calls"
    line(name, f"{ours:.1f} MiB", remark(name, theirs / ours, f"{theirs:.1f} MiB"))


def both_packages() -> tuple[ModuleType, ModuleType] | None:
    """Return this package and the released one, if that is installed."""
    folder = os.environ.get("DOUDIZHU_RELEASE")
    if not folder:
        print(
            "\n(DOUDIZHU_RELEASE names no installed release, so its rows are left out)"
        )
        return None
    modules = ("record", "rl", "search")
    here = load(doudizhu.BACKEND, modules)
    released = load(doudizhu.BACKEND, modules, folder)
    assert here.__path__ != released.__path__
    return here, released


def run() -> None:
    if not (packages := both_packages()):
        return
    (here, released), folder = packages, os.environ["DOUDIZHU_RELEASE"]
    heading(f"Beside release {released.__version__}")
    random.seed(0)
    records = [released.record.dumps(through_game(released, s)) for s in GAMES]
    ours, theirs = works(here, records), works(released, records)
    for name, (work, count) in ours.items():
        times = passes({"ours": work, "theirs": theirs[name][0]}, count, ROUNDS)
        compare(name, *times.values())
    start = TIMED.format("import doudizhu; doudizhu.classify('8886')")
    preludes = ["", f"import sys; sys.path.insert(0, {folder!r})\n"]
    runs = [[numbers_from(p + start)[0] for p in preludes] for _ in range(ROUNDS)]
    compare("import and a first classify", *zip(*runs, strict=True))
    if sys.platform == "linux":
        compare_memory(preludes)
