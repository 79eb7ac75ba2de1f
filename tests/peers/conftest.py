"""Comparisons with other engines, which are skipped where those are not installed."""

import random

import pytest

from doudizhu import Position


@pytest.fixture
def turns():
    """Yield the position at every turn of seeded random games."""

    def walk(rules, games=40):
        for seed in range(games):
            position, pick = Position.deal(seed, rules=rules), random.Random(seed)
            while moves := position.legal_moves():
                yield position
                position = position.play(pick.choice(moves))
        # Random deals seldom have long airplanes, so add hands that have several.
        hands = ["333444555666777899TJ", "888TTTJJJQQQKKK345", "6799QKAAAA2222BR"]
        start = Position(hands, rules=rules)
        yield start
        for move in start.legal_moves():
            if len(move) < 20:
                yield start.play(move)

    return walk
