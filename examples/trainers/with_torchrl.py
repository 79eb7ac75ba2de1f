"""REINFORCE in TorchRL, with one policy for all three seats."""

import torch
from tensordict.nn import TensorDictModule
from torch import nn
from torchrl.envs import PettingZooWrapper
from torchrl.envs.utils import check_env_specs
from torchrl.modules import MLP, MaskedCategorical, ProbabilisticActor

from doudizhu import rl

table = rl.env(bidding=False, declarations=False, reward="win", legal_actions=False)
env = PettingZooWrapper(
    table,
    group_map={"seats": table.possible_agents},
    categorical_actions=True,
    use_mask=True,
    return_state=True,
)
check_env_specs(env)

network = MLP(
    657, table.action_space("player_0").n, num_cells=[64], activation_class=nn.ReLU
)
seen, logits = ("seats", "observation", "observation"), ("seats", "logits")
rate = TensorDictModule(lambda x: network(x.float()), [seen], [logits])
masks = {"logits": logits, "mask": ("seats", "action_mask")}
policy = ProbabilisticActor(
    rate,
    in_keys=masks,
    out_keys=[("seats", "action")],
    distribution_class=MaskedCategorical,
    default_interaction_type="random",
)
optimizer = torch.optim.Adam(network.parameters(), 1e-3)

for deal in range(10):
    with torch.no_grad():
        turns = env.rollout(200, policy)
    rewards = turns["next", "seats", "reward"].sum(0)[:, 0]  # by seat
    log_probs = policy.get_dist(turns).log_prob(turns["seats", "action"])
    loss = -(log_probs * rewards)[turns["seats", "mask"]].mean()  # only the acting seat
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    print(f"deal {deal}: {len(turns)} turns, rewards {rewards.tolist()}")
