"""Learn the card play by Deep Monte Carlo, as DouZero does, but with a small network.

    pip install . numpy torch tqdm
    python examples/selfplay.py selfplay.pt

An actor plays many tables with the network's best moves. When a deal ends, the network
learns to expect its reward from each move that was made in it. Run the same command
again to resume from the checkpoint. With `--ray ADDRESS`, the actors are on a cluster.
"""

import argparse
import importlib.util
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from doudizhu import Action, Play, Rules, View, bots, rl

RULES = Rules.DOUZERO
STATE, MOVE, WIDTH = 3 + 430 + 5 * 162, 54, 128  # a state starts with the role
HAND = slice(3, 3 + MOVE)  # where the hand is in a state
LONGEST_DEAL = 3 * 54  # turns
# The steps between updates of an actor's weights, and the share of random moves.
STEPS, EXPLORATION = 32, 0.02
MINIBATCH, LEARNING_RATE = 1024, 1e-3
DECAY_TURNS = 3_000_000  # the learning rate is divided by 1 + turns / DECAY_TURNS

# For each index in a vector of cards: its rank, and which copy of that rank it is.
RANK = torch.tensor([*sorted([*range(13)] * 4), 13, 14])
SAME_RANK = (RANK[:, None] == RANK).float()
COPY = torch.tensor([1, 2, 3, 4] * 13 + [1, 1])

Weights = dict[str, Tensor]
# States and moves as packed bits, their rewards, and the CPU seconds that they took.
Samples = tuple[np.ndarray, np.ndarray, float]


def states_of(role: Any, observation: np.ndarray, history: np.ndarray) -> np.ndarray:
    roles = np.eye(3, dtype=np.int8)[role]
    return np.hstack([roles, observation, history.reshape(len(history), -1)])


class Network(nn.Module):
    """Rates moves. A state goes through its layer once, however many moves it has."""

    def __init__(self) -> None:
        super().__init__()
        self.by_role = nn.ModuleList(nn.Linear(STATE, WIDTH) for _ in range(3))
        self.move = nn.Linear(2 * MOVE, WIDTH)
        self.rest = nn.Sequential(
            *(nn.ReLU(), nn.Linear(WIDTH, WIDTH)),
            *(nn.ReLU(), nn.Linear(WIDTH, WIDTH)),
            *(nn.ReLU(), nn.Linear(WIDTH, 1)),
        )

    def forward(self, states: np.ndarray, moves: np.ndarray, counts: Any = 1) -> Tensor:
        hidden = torch.empty(len(states), WIDTH)
        for role, layer in enumerate(self.by_role):  # each role has its own layout
            if len(rows := np.flatnonzero(states[:, role])):
                hidden[rows] = layer(torch.from_numpy(states[rows]).float())
        hidden = hidden.repeat_interleave(torch.as_tensor(counts), dim=0)
        # The network learns much faster if it also sees the cards left after the move.
        cards = torch.from_numpy(moves).float()
        hands = torch.from_numpy(states[:, HAND].repeat(counts, axis=0))
        left = (hands - cards) @ SAME_RANK >= COPY
        return self.rest(hidden + self.move(torch.hstack([cards, left])))[:, 0]

    @torch.inference_mode()
    def play(self, view: View) -> Action:
        """Choose a move in a game: this method is a bot."""
        moves = view.legal_moves()
        if len(moves) == 1:
            return Play(view.seat, moves[0])
        observation, history = rl.observe(view)
        role = (view.seat - view.landlord) % 3
        states = states_of([role], observation[None], history[None])
        values = self(states, rl.encode_many(moves), len(moves))
        return Play(view.seat, moves[values.argmax()])


def load_bot(checkpoint: Path | str) -> bots.Bot:
    network = Network()
    network.load_state_dict(torch.load(checkpoint)[0])
    return network.play


class Actor:
    """Plays a batch of tables, and keeps each turn until its reward is known."""

    def __init__(self, tables: int, seed: list[int]) -> None:
        self.network, self.random = Network(), np.random.default_rng(seed)
        seed = self.random.integers(2**63)
        self.batch = rl.Batch(
            tables, rules=RULES, reward="win", seed=seed, skip_forced=True
        )
        self.step = self.batch.reset()
        self.bits = np.zeros((tables, LONGEST_DEAL, (STATE + MOVE + 7) // 8), np.uint8)
        self.roles = np.zeros((tables, LONGEST_DEAL), np.int8)
        self.turns = np.zeros(tables, int)

    def play(self, weights: Weights) -> Samples:
        start = time.process_time()
        self.network.load_state_dict(weights)
        bits, rewards = zip(*(self.take_turn() for _ in range(STEPS)), strict=True)
        return np.vstack(bits), np.hstack(rewards), time.process_time() - start

    @torch.inference_mode()
    def take_turn(self) -> tuple[np.ndarray, np.ndarray]:
        """Move at every table, and return the turns of the deals that this ends."""
        step, counts = self.step, np.diff(self.step.offsets)
        states = states_of(step.role, step.observation, step.history)
        choices = rl.best(self.network(states, step.moves, counts), step.offsets)
        exploring = self.random.random(len(counts)) < EXPLORATION
        choices[exploring] = self.random.integers(counts[exploring])

        moves = step.moves[step.offsets[:-1] + choices]
        now = np.arange(len(counts)), self.turns
        self.bits[now] = np.packbits(np.hstack([states, moves]), axis=1)
        self.roles[now] = step.role
        self.turns += 1
        self.step = step = self.batch.step(choices)

        ended = np.nonzero(np.arange(LONGEST_DEAL) < (self.turns * step.done)[:, None])
        self.turns[step.done] = 0
        return self.bits[ended], step.rewards[ended[0], self.roles[ended]]


class Learner:
    """The network, and everything else that a checkpoint holds."""

    def __init__(self, path: Path) -> None:
        self.path, self.network = path, Network()
        self.optimizer = torch.optim.Adam(self.network.parameters(), fused=True)
        self.turns, self.seconds = 0, 0.0
        if path.exists():
            try:
                weights, optimizer, self.turns, self.seconds = torch.load(path)
                self.network.load_state_dict(weights)
                self.optimizer.load_state_dict(optimizer)
            except Exception as error:  # PyTorch raises many types for a bad file
                sys.exit(f"{path} is not a checkpoint of this network: {error!r}")

    def save(self) -> None:
        states = self.network.state_dict(), self.optimizer.state_dict()
        temporary = self.path.with_name(f"{self.path.name}.part")
        torch.save((*states, self.turns, self.seconds), temporary)
        temporary.replace(self.path)  # a crash cannot damage the last checkpoint

    def learn(self, bits: np.ndarray, rewards: np.ndarray, seconds: float) -> None:
        start, order = time.process_time(), torch.randperm(len(bits)).numpy()
        (group,) = self.optimizer.param_groups
        group["lr"] = LEARNING_RATE / (1 + self.turns / DECAY_TURNS)
        for first in range(0, len(order), MINIBATCH):
            rows = order[first : first + MINIBATCH]
            inputs = np.unpackbits(bits[rows], axis=1, count=STATE + MOVE)
            values = self.network(inputs[:, :STATE], inputs[:, STATE:])
            self.optimizer.zero_grad()
            nn.functional.mse_loss(values, torch.from_numpy(rewards[rows])).backward()
            self.optimizer.step()
        self.turns += len(bits)
        self.seconds += seconds + time.process_time() - start

    def evaluate(self, deals: int, executor: Executor | None) -> str:
        """Return a line of the learning curve."""
        line = f"{self.turns:>12,} turns {self.seconds:6.0f} s"
        for name, opponent in opponents():
            result = bots.duel(self.network.play, opponent, deals, executor=executor)
            line += f"   {name} {result.wp:.3f}"
        return line


def opponents() -> Iterator[tuple[str, bots.Bot]]:
    yield "Basic", bots.Basic()
    if importlib.util.find_spec("rlcard"):
        import rlcard.models

        agent = rlcard.models.load("doudizhu-rule-v1").agents[0]
        yield "RLCard", bots.from_rlcard(agent)


def local_samples(
    new_actor: Callable[[int], Actor], weights: Callable[[], Weights]
) -> Iterator[Samples]:
    actor = new_actor(0)
    while True:
        yield actor.play(weights())


def train(options: argparse.Namespace) -> None:
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)  # with more, one busy core slows training many times over
    torch.set_flush_denormal(True)  # otherwise rare inputs make Adam slow
    learner, source, executor = Learner(options.checkpoint), local_samples, None
    if options.ray:
        from on_ray import Cluster

        executor = Cluster(options.ray)
        source = executor.samples
    seed = [torch.initial_seed(), learner.turns]  # a resumed run gets new deals
    samples = source(
        lambda number: Actor(options.tables, [*seed, number]),
        learner.network.state_dict,
    )
    learner.save()  # a bad path fails now, and not after the work
    bar = tqdm(total=options.turns, initial=learner.turns, unit="turn", unit_scale=True)
    try:
        while (start := learner.turns) < options.turns:
            goal = min(options.turns, (start // options.every + 1) * options.every)
            while learner.turns < goal:
                learner.learn(*next(samples))
                bar.update(min(learner.turns, options.turns) - bar.n)
            learner.save()
            bar.write(learner.evaluate(options.deals, executor))
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(f"\nSaved {learner.turns:,} turns. Run this again to go on.")
    finally:  # save after any error too, such as a cluster that keeps losing actors
        bar.close()
        learner.save()


def positive(text: str) -> int:
    if (number := int(text)) < 1:
        raise argparse.ArgumentTypeError("it must be at least 1")
    return number


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("checkpoint", type=Path, help="a file to save, and resume from")
    for flag, default, meaning in [
        ("--turns", 30_000_000, "how many to learn from, in all"),
        ("--every", 3_000_000, "the turns between checkpoints"),
        ("--deals", 1000, "the length of each duel at a checkpoint"),
        ("--tables", 512, "how many an actor plays"),
    ]:
        text = f"{meaning} ({default:,})"
        parser.add_argument(flag, type=positive, default=default, help=text)
    parser.add_argument("--seed", type=int, default=1, help="of weights and deals (1)")
    parser.add_argument("--ray", metavar="ADDRESS", help="take actors from a cluster")
    train(parser.parse_args())


if __name__ == "__main__":
    main()
