"""Look for the hands with the most leads: python -m benchmarks.worst_hands [CARDS]

Each hand has all eight cards of two wild ranks. The search starts from random hands,
and swaps a card or a rank for as long as that adds moves. It may miss the worst hand.
"""

import random
import sys

from doudizhu import legal_moves

RANKS = "3456789TJQKA2BR"
DECK = RANKS[:13] * 4 + "BR"


def leads(wild: str, naturals: str) -> int:
    is_possible = wild[0] != wild[1] and all(
        card not in wild and naturals.count(card) <= DECK.count(card)
        for card in naturals
    )
    return len(legal_moves(wild * 4 + naturals, wild=wild)) if is_possible else 0


def climb(cards: int, pick: random.Random) -> tuple[int, str, str]:
    wild = "".join(pick.sample(RANKS[:13], 2))
    naturals = "".join(pick.sample([c for c in DECK if c not in wild], cards - 8))
    best, failures = leads(wild, naturals), 0
    while failures < 200:
        old, new = pick.choice(wild + naturals), pick.choice(RANKS)
        if old not in wild:
            tried = wild, naturals.replace(old, new, 1)
        elif new in "BR":
            continue
        else:
            tried = wild.replace(old, new), naturals.replace(new, old)
        failures += 1
        if (count := leads(*tried)) > best:
            best, failures, (wild, naturals) = count, 0, tried
    return best, "".join(sorted(wild * 4 + naturals, key=RANKS.index)), wild


if __name__ == "__main__":
    size = int(sys.argv[1]) if sys.argv[1:] else 20
    for seed in range(5):
        print(*climb(size, random.Random(seed)), flush=True)
