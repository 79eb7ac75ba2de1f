"""The games for two and four, beside the classic one. No peer has them."""

import random
from collections.abc import Callable
from typing import Any

import doudizhu
from doudizhu import Hand, Move, Position, Rules, classify, hints, legal_moves, search

from .core import shuffled
from .harness import Work, duration, heading, line, race, verdict

GAMES = {"classic": Rules.QQ, "two": Rules.TWO_PLAYER, "four": Rules.FOUR_PLAYER}
DEALS = 500

Turn = tuple[Hand, Move | None, Move]
Timed = tuple[Work, int]  # and how many items it has


def turns(rules: Rules) -> list[Turn]:
    """Return the hand, the play to beat and the move made, in some random games."""
    pick, found = random.Random(0), []
    for seed in range(DEALS):
        position = Position.deal(seed, rules=rules)
        while moves := position.legal_moves():
            move = pick.choice(moves)
            found.append((position.hand(position.turn), position.last, move))
            position = position.play(move)
    return found


def calls(function: Callable[..., object], inputs: list[Any], rules: Rules) -> Timed:
    def work() -> None:
        for value in inputs:
            function(value, rules=rules)

    return work, len(inputs)


def landlords(rules: Rules, count: int) -> list[Hand]:
    return [Position.deal(seed, rules=rules).hands[0] for seed in range(count)]


def classifying(rules: Rules) -> Timed:
    pick = random.Random(1)
    texts = [shuffled(move.cards, pick) for _, _, move in turns(rules) if move]
    return calls(classify, texts, rules)


def following(rules: Rules) -> Timed:
    cases = [(hand, last) for hand, last, _ in turns(rules) if last]

    def work() -> None:
        for hand, last in cases:
            legal_moves(hand, last, rules=rules)

    return work, len(cases)


def playing(rules: Rules) -> Timed:
    def work() -> None:
        pick = random.Random(0)  # so these are the games of turns()
        for seed in range(DEALS):
            position = Position.deal(seed, rules=rules)
            while moves := position.legal_moves():
                position = position.play(pick.choice(moves))

    return work, len(turns(rules))


def compare(
    title: str,
    prepare: Callable[[Rules], Timed],
    most: int | None,
    games: dict[str, Rules] = GAMES,
) -> None:
    """Print each game's time, as a multiple of the classic one's."""
    timed = {name: prepare(rules) for name, rules in games.items()}
    totals = race({name: work for name, (work, _) in timed.items()}, 1)
    times = {name: totals[name] / count for name, (_, count) in timed.items()}
    heading(title)
    for name, seconds in times.items():
        ratio = seconds / times["classic"]
        remark = "" if name == "classic" else f"{ratio:7.2f}x"
        if remark and most and doudizhu.BACKEND == "c":
            remark += "  " + verdict(ratio <= most, f"{most}x at most")
        line(name, duration(seconds), remark)


def run() -> None:
    compare("Classifying a play", classifying, 3)
    compare(
        "The landlord's first lead",
        lambda rules: calls(legal_moves, landlords(rules, 4000), rules),
        10,
    )
    compare("Following", following, 3)
    compare("A move of a Position game, with the deal", playing, 3)
    few = 100 if doudizhu.BACKEND == "c" else 10
    for title, function in [("Hints", hints), ("fewest_moves", search.fewest_moves)]:
        compare(
            f"{title} for the landlord's first lead",
            lambda rules, f=function: calls(f, landlords(rules, few), rules),
            None,
        )
