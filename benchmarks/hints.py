"""hints, on the turns of random games."""

from doudizhu import Position, Rules, hints

from .harness import each, each_pair, heading, line, race
from .variants import random_turns


def run() -> None:
    turns = [(p.hand(p.turn), p.last) for p, _ in random_turns(Rules.QQ, 30)]
    leads = [Position.deal(seed).hands[0] for seed in range(100)]
    works = {"any turn": each_pair(hints, turns), "first lead": each(hints, leads)}
    times = race(works, {"any turn": len(turns), "first lead": len(leads)})
    heading("Hints")
    for name, seconds in times.items():
        line(name, seconds)
