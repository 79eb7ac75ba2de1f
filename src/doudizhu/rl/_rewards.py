"""The rewards at the end of a deal."""

import functools
from collections.abc import Callable
from typing import Literal, TypeAlias

import numpy as np

from .._base.arguments import not_a_choice
from .._base.details import make_error
from .._game.multipliers import bomb_factor, spring_factor
from .._game.settlement import settle
from .._moves.move import Move
from .._rules.rules import Rules
from ._engine import Outcome, outcomes

Reward: TypeAlias = Literal["score", "win", "adp", "logadp"]

# DouZero's objectives: what each player wins or loses, given the number of bombs.
_OBJECTIVES: dict[str, Callable[[int], int]] = {
    "win": lambda bombs: 1,
    "adp": lambda bombs: 1 << bombs,
    "logadp": lambda bombs: 1 + bombs,
}


def as_reward(reward: Reward) -> Reward:
    if reward not in (choices := ("score", *_OBJECTIVES)):
        raise not_a_choice("reward", reward, choices)
    return reward


def reward_for(points: int, bombs: int, reward: Reward) -> int:
    """Return the reward of a player who has scored some points."""
    if reward == "score" or not points:
        return points
    return _OBJECTIVES[reward](bombs) * (1 if points > 0 else -1)


@functools.lru_cache(maxsize=8)
def reward_table(reward: Reward, rules: Rules) -> bytes:
    """Return each role's reward for each outcome of the card play, as ``float32``."""
    if reward == "score" and rules.stakes.kitty_bonus:
        message = "a batch has no kitty: leave out kitty_bonus, or use another reward"
        raise make_error("batch_has_no_kitty", message)
    rows = [_rewards(outcome, reward, rules) for outcome in outcomes()]
    most = float(np.finfo(np.float32).max)  # 13 bombs of the largest factor exceed it
    return np.array(rows, float).clip(-most, most).astype(np.float32).tobytes()


def _rewards(outcome: Outcome, reward: Reward, rules: Rules) -> list[int]:
    won, bombs, had_rocket, spring = outcome
    played = [Move("BR" if had_rocket and i == 0 else "3333") for i in range(bombs)]
    factors = [bomb_factor(bomb, rules) for bomb in played]
    if spring:
        factors.append(spring_factor(rules, landlord_won=won))
    points = settle(1, won, factors, rules).points.values()
    return [reward_for(each, bombs, reward) for each in points]
