"""The environment and the encoder."""

import random
from collections.abc import Callable
from typing import Any

from doudizhu import Move, Position, notation

from . import peers
from .harness import each, race, report

STEPS = 3000


def our_steps(env: Any, choose: Callable[[Any, Any], int]) -> None:
    env.reset(seed=0)
    for _ in range(STEPS):
        observation, _, done, _, info = env.last()
        if done:
            env.reset()
            observation, _, done, _, info = env.last()
        env.step(choose(observation, info))


def rlcard_steps(env: Any) -> None:
    env.seed(0)
    state, _ = env.reset()
    for _ in range(STEPS):
        if env.is_over():
            state, _ = env.reset()
        state, _ = env.step(random.choice(list(state["legal_actions"])))


def from_info(_: Any, info: Any) -> int:
    return random.choice(info["legal_actions"])


def from_mask(observation: Any, _: Any) -> int:
    return random.choice(observation["action_mask"].view(bool).nonzero()[0])


def encoding(title: str, lists: list[tuple[Move, ...]]) -> None:
    from doudizhu import rl

    works = {"encode_many": each(rl.encode_many, lists)}
    if peers.installed("douzero"):
        from douzero.env.env import _cards2array

        moves = [notation.DOUZERO.format(move) for moves in lists for move in moves]
        works["DouZero"] = each(_cards2array, moves)
    report(title, race(works, len(lists)), [("c", "DouZero", 20)])


def run() -> None:
    if not peers.installed("pettingzoo"):
        return
    from doudizhu import rl

    env = rl.env()
    works = {"doudizhu": lambda: our_steps(env, from_info)}
    if peers.installed("rlcard"):
        import rlcard

        theirs = rlcard.make("doudizhu")
        works["RLCard"] = lambda: rlcard_steps(theirs)
    works["doudizhu, choosing from the mask"] = lambda: our_steps(env, from_mask)
    report("Step an environment", race(works, STEPS), [("c", "RLCard", 5)])

    deals = [Position.deal(seed) for seed in range(300)]
    pick, turns = random.Random(0), []
    for deal in deals[:100]:
        position = deal
        while moves := position.legal_moves():
            turns.append(moves)
            position = position.play(pick.choice(moves))
    encoding("Encode the leads of 20 cards", [deal.legal_moves() for deal in deals])
    encoding("Encode the legal moves at every turn", turns)
