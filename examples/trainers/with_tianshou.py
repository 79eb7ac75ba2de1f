"""Q-learning in Tianshou, for a landlord against two random peasants."""

from tianshou.algorithm import DQN
from tianshou.algorithm.modelfree.dqn import DiscreteQLearningPolicy
from tianshou.algorithm.multiagent.marl import MultiAgentOffPolicyAlgorithm
from tianshou.algorithm.optim import AdamOptimizerFactory
from tianshou.algorithm.random import MARLRandomDiscreteMaskedOffPolicyAlgorithm
from tianshou.data import Collector, VectorReplayBuffer
from tianshou.env import DummyVectorEnv, PettingZooEnv
from tianshou.utils.net.common import Net
from tianshou.utils.torch_utils import policy_within_training_step

from doudizhu import rl


def new_env() -> PettingZooEnv:
    return PettingZooEnv(
        rl.env(bidding=False, declarations=False, reward="win", legal_actions=False)
    )


env = new_env()
network = Net(state_shape=657, action_shape=env.action_space.n, hidden_sizes=[64])
landlord = DQN(
    policy=DiscreteQLearningPolicy(
        model=network, action_space=env.action_space, eps_training=0.1
    ),
    optim=AdamOptimizerFactory(lr=1e-3),
    gamma=1.0,
    n_step_return_horizon=162,  # to the end of any deal, whoever ends it
)
peasant = MARLRandomDiscreteMaskedOffPolicyAlgorithm(env.action_space)
seats = MultiAgentOffPolicyAlgorithm(algorithms=[landlord, peasant, peasant], env=env)
buffer = VectorReplayBuffer(2000, 2)
collector = Collector(
    seats, DummyVectorEnv([new_env] * 2), buffer, exploration_noise=True
)
collector.reset()

for _ in range(5):
    with policy_within_training_step(seats.policy):
        played = collector.collect(n_episode=2)
        seats.update(buffer, sample_size=64)
    print(f"{played.n_collected_steps} turns, rewards {played.returns.tolist()}")
