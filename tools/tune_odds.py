"""Fit the odds that the bots use to bid and declare, on ``Basic``'s self-play games.

    python -m tools.tune_odds src/doudizhu/bots/odds.json

It needs NumPy. Run it after ``tune_play``. The first pass bids at random. Each later
pass bids with the odds so far, and so learns what bids reveal about the other hands.
"""

import argparse
import json
import random
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path
from typing import TypeAlias

import numpy as np

from doudizhu import Game, Phase, Rules, bots
from doudizhu.bots._bidding import Weights, answer_by, features, viewpoint

Rows: TypeAlias = dict[str, list[list[int]]]  # features, and then whether the seat won

GAMES = (
    Rules.QQ,
    Rules.WILD,
    Rules.DOUBLE_WILD,
    *[Rules.TWO_PLAYER.replace(wild_ranks=n) for n in range(3)],
    Rules.FOUR_PLAYER,
)
PASSES, TASKS = 3, 8
EXPLORATION = 0.15  # the share of random bids, so that weak hands are tried too
RIDGE = 1.0  # keeps the weight of a feature that never varies at 0


def observe(rules: Rules, weights: Weights, seeds: range) -> Rows:
    rows: Rows = defaultdict(list)
    for seed in seeds:
        game, pick, views = Game.deal(seed, rules=rules), random.Random(seed), {}
        while game.turn is not None and game.landlord is None:
            view = views[game.turn] = game.view(game.turn)
            explore = not weights or pick.random() < EXPLORATION
            game = game.apply(
                pick.choice(view.legal_actions())
                if explore
                else answer_by(weights, view)
            )
        if game.landlord is None:
            continue
        seen = [views[game.landlord], *map(game.view, range(rules.players))]
        while game.phase is Phase.DECLARING:
            game = game.apply(game.legal_actions()[0])
        won = bots.play(game, [bots.Basic()] * rules.players).winner == game.landlord
        for view in seen:
            is_landlord = view.seat == game.landlord
            rows[viewpoint(view)].append([*features(view), won == is_landlord])
    return rows


def fit(rows: list[list[int]]) -> list[int]:
    """Return the weights of a logistic regression, by Newton's method, in 100ths."""
    table = np.array(rows, float)
    x, y, weights = table[:, :-1], table[:, -1], np.zeros(table.shape[1] - 1)
    for _ in range(25):
        chances = 1 / (1 + np.exp(-x @ weights))
        hessian = (x.T * chances * (1 - chances)) @ x + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(hessian, x.T @ (y - chances) - RIDGE * weights)
    return [round(100 * weight) for weight in weights]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("output", type=Path)
    parser.add_argument("--deals", type=int, default=6000, help="of a game, in a pass")
    args = parser.parse_args()
    weights: Weights = {}
    with ProcessPoolExecutor() as pool:
        for number in range(1, PASSES + 1):
            seeds = range(-number * args.deals, (1 - number) * args.deals)
            tasks = [seeds[first::TASKS] for first in range(TASKS)]
            parts = [
                part
                for rules in GAMES
                for part in pool.map(observe, repeat(rules), repeat(weights), tasks)
            ]
            weights = {
                name: fit([row for part in parts for row in part.get(name, [])])
                for name in sorted({name for part in parts for name in part})
            }
            print(f"pass {number} of {PASSES}", flush=True)
    lines = [f"  {json.dumps(name)}: {json.dumps(w)}" for name, w in weights.items()]
    args.output.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="ascii")


if __name__ == "__main__":
    main()
