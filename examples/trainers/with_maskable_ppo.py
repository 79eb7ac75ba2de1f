"""MaskablePPO from sb3-contrib, which trains one agent: a landlord against Basic."""

import gymnasium
import numpy as np
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy

from doudizhu import bots, rl

ME = "player_0"


class Landlord(gymnasium.Env):
    def __init__(self) -> None:
        self.table = rl.env(bidding=False, declarations=False, reward="win")
        self.peasant = bots.Basic()
        self.observation_space = self.table.observation_space(ME)["observation"]
        self.action_space = self.table.action_space(ME)

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> tuple:
        super().reset(seed=seed)
        self.table.reset(seed, options)
        return self.table.observe(ME)["observation"], {}

    def step(self, action: int) -> tuple:
        table = self.table
        table.step(action)
        while seat := table.game.turn:  # until seat 0's turn or the end of the deal
            table.step(table.moves.index(self.peasant(table.game.view(seat)).move))
        seen = table.observe(ME)["observation"]
        return seen, table.rewards[ME], table.terminations[ME], False, {}

    def action_masks(self) -> np.ndarray:
        return self.table.observe(ME)["action_mask"].astype(bool)


model = MaskablePPO("MlpPolicy", Landlord(), n_steps=256, n_epochs=1, gamma=1.0, seed=0)
model.learn(512)
reward, _ = evaluate_policy(model, model.get_env(), n_eval_episodes=10)
print(f"{model.num_timesteps} turns, and then a mean reward of {reward}")
