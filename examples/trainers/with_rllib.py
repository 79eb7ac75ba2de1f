"""PPO in RLlib, with one policy for the landlord and one for both peasants."""

import os
import site
import tempfile
from pathlib import Path

import ray
import torch
from pettingzoo.utils import TerminateIllegalWrapper
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core import Columns
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.rllib.core.rl_module.torch import TorchRLModule
from ray.rllib.env import PettingZooEnv
from ray.tune import register_env
from torch import nn

from doudizhu import rl


def new_env(_config: object) -> PettingZooEnv:
    table = rl.env(bidding=False, declarations=False, reward="win", legal_actions=False)
    # RLlib checks an environment by taking an action without looking at the mask.
    return PettingZooEnv(TerminateIllegalWrapper(table, illegal_reward=-1))


class Masked(TorchRLModule, ValueFunctionAPI):
    def setup(self) -> None:
        self.body = nn.Sequential(nn.Linear(657, 64), nn.ReLU())
        self.policy, self.value = nn.Linear(64, self.action_space.n), nn.Linear(64, 1)

    def _forward(self, batch: dict, **_: object) -> dict:
        seen = batch[Columns.OBS]
        logits = self.policy(self.body(seen["observation"].float()))
        logits = logits.masked_fill(seen["action_mask"] == 0, -1e9)
        return {Columns.ACTION_DIST_INPUTS: logits}

    def compute_values(self, batch: dict, embeddings: object = None) -> torch.Tensor:
        return self.value(self.body(batch[Columns.OBS]["observation"].float()))[:, 0]


# By default Ray reports its usage, and asks three cloud providers where it is running.
# This file in the home folder stops those requests, so Ray gets a temporary home.
home = tempfile.mkdtemp()
Path(home, "ray_bootstrap_config.yaml").write_text("{}")
os.environ["PYTHONUSERBASE"] = site.getuserbase()  # where pip --user installs
os.environ.update(HOME=home, USERPROFILE=home, RAY_USAGE_STATS_ENABLED="0")
ray.init("local", include_dashboard=False)
register_env("doudizhu", new_env)
algorithm = (
    PPOConfig()
    .environment("doudizhu")
    .env_runners(num_env_runners=0, batch_mode="complete_episodes")
    .multi_agent(
        policies={"landlord", "peasant"},
        policy_mapping_fn=lambda agent, *_, **__: (
            "landlord" if agent == "player_0" else "peasant"
        ),
    )
    .rl_module(rl_module_spec=RLModuleSpec(Masked))
    .training(train_batch_size_per_learner=256, minibatch_size=64, num_epochs=1)
    .build_algo()
)
for _ in range(3):
    played = algorithm.train()["env_runners"]
    turns, rewards = played["episode_len_mean"], played["agent_episode_returns_mean"]
    print(f"{turns:.0f} turns a deal, rewards {rewards}")
algorithm.stop()
