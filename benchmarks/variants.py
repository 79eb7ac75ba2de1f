"""The other games, beside the classic one. No peer has them."""

import functools
import random
from collections.abc import Callable
from typing import Any

from doudizhu import (
    Move,
    Position,
    Rules,
    classify,
    hints,
    legal_moves,
    readings,
    search,
)

from .core import shuffled
from .harness import ON_C, Work, heading, line, multiple, race, verdict

PRESETS = "QQ", "TWO_PLAYER", "FOUR_PLAYER", "WILD", "DOUBLE_WILD"
DEALS = 500 if ON_C else 50

CountedWork = tuple[Work, int]  # a work, and the number of items in it


@functools.cache
def random_turns(rules: Rules, deals: int = DEALS) -> list[tuple[Position, Move]]:
    """Return each position of some random games, and the move that was made there."""
    pick, found = random.Random(0), []
    for seed in range(deals):
        position = Position.deal(seed, rules=rules)
        while moves := position.legal_moves():
            move = pick.choice(moves)
            found.append((position, move))
            position = position.play(move)
    return found


def calls(
    function: Callable[..., object], cases: list[Any], rules: Rules
) -> CountedWork:
    """Call *function* on each case: some cards, and their wild ranks if any."""

    def work() -> None:
        for cards, _ in cases:
            function(cards, rules=rules)

    def wild_work() -> None:
        for cards, wild in cases:
            function(cards, rules=rules, wild=wild)

    return wild_work if rules.wild_ranks else work, len(cases)


def on_plays(function: Callable[..., object], rules: Rules) -> CountedWork:
    pick, turns = random.Random(1), random_turns(rules)
    cases = [(shuffled(move.cards, pick), p.wild) for p, move in turns if move]
    return calls(function, cases, rules)


def on_first_leads(
    function: Callable[..., object], deals: int, rules: Rules
) -> CountedWork:
    positions = [Position.deal(seed, rules=rules) for seed in range(deals)]
    return calls(function, [(p.hands[0], p.wild) for p in positions], rules)


def following(rules: Rules) -> CountedWork:
    cases = [(p.hand(p.turn), p.last, p.wild) for p, _ in random_turns(rules) if p.last]

    def work() -> None:
        for hand, last, _ in cases:
            legal_moves(hand, last, rules=rules)

    def wild_work() -> None:
        for hand, last, wild in cases:
            legal_moves(hand, last, rules=rules, wild=wild)

    return wild_work if rules.wild_ranks else work, len(cases)


def playing(rules: Rules) -> CountedWork:
    def work() -> None:
        pick = random.Random(0)  # so these are the games of random_turns()
        for seed in range(DEALS):
            position = Position.deal(seed, rules=rules)
            while moves := position.legal_moves():
                position = position.play(pick.choice(moves))

    return work, len(random_turns(rules))


def playouts(rules: Rules) -> CountedWork:
    deals = [Position.deal(seed, rules=rules) for seed in range(DEALS // 5)]
    games = 20 if ON_C else 1  # from each deal
    count = games * len(deals)
    return lambda: [search.playouts(p, games, seed=0) for p in deals], count


def compare(
    title: str, prepare: Callable[[Rules], CountedWork], **targets: float
) -> None:
    """Print the time under each preset, and its ratio to the classic game's time.

    *targets* has the highest ratio that a preset should have on the C back end.
    """
    works, counts = {}, {}
    for preset in PRESETS:
        works[preset], counts[preset] = prepare(getattr(Rules, preset))
    times = race(works, counts)
    heading(f"Under each preset: {title}")
    for preset, seconds in times.items():
        ratio = seconds / times["QQ"]
        remark = f"{multiple(ratio):>8}"
        if ON_C and (most := targets.get(preset)):
            remark += "  " + verdict(ratio <= most, f"{most}× at most")
        line(preset, seconds, remark=remark)


def run() -> None:
    classifying = functools.partial(on_plays, classify)
    reading = functools.partial(on_plays, readings)
    leading = functools.partial(on_first_leads, legal_moves, 2 * DEALS)
    hinting = functools.partial(on_first_leads, hints, DEALS // 5)
    planning = functools.partial(on_first_leads, search.fewest_moves, DEALS // 5)
    compare("classify", classifying, TWO_PLAYER=3, FOUR_PLAYER=3)
    compare("readings", reading, WILD=20, DOUBLE_WILD=20)
    compare("leads", leading, TWO_PLAYER=10, FOUR_PLAYER=10)
    compare("answers", following, TWO_PLAYER=3, FOUR_PLAYER=3, WILD=20, DOUBLE_WILD=20)
    compare("a turn of a Position", playing, TWO_PLAYER=3, FOUR_PLAYER=3)
    compare("hints", hinting)
    compare("fewest_moves", planning)
    compare("a playout", playouts)
