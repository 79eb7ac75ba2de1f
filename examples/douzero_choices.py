"""DouZero's three networks, unchanged, choosing the moves at every table of a batch."""

from collections.abc import Sequence

import numpy as np
import torch

from doudizhu import rl


@torch.inference_mode()
def choose(networks: Sequence[torch.nn.Module], step: rl.Step) -> np.ndarray:
    """*networks* are those of the landlord, landlord_down and landlord_up."""
    tables = np.arange(len(step.role)).repeat(np.diff(step.offsets))  # one per move
    values = np.empty(len(tables), np.float32)
    for role, network in enumerate(networks):
        if len(moves := np.flatnonzero(step.role[tables] == role)):
            seen = step.observation[tables[moves], : 430 if role else 319]
            x = torch.from_numpy(np.hstack([seen, step.moves[moves]])).float()
            z = torch.from_numpy(step.history[tables[moves]]).float()
            values[moves] = network(z, x, return_value=True)["values"][:, 0]
    return rl.best(values, step.offsets)
