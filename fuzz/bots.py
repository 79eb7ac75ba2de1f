"""Fuzz the bots' policy: both back ends must give the same results at any turn."""

import itertools
from types import ModuleType

from .native import pick
from .twins import PRESETS, Twins


def bots(twins: Twins, data: bytes) -> None:
    source = itertools.chain(data, itertools.repeat(0))
    preset, seed = pick(source, PRESETS), next(source) << 8 | next(source)
    penalty = next(source), next(source), next(source)
    shown, steps = next(source) % 2, [next(source) for _ in range(next(source) % 64)]

    def run_policy(d: ModuleType) -> object:
        game = d.Game.deal(seed, landlord=0, rules=getattr(d.Rules, preset))
        while game.phase is d.Phase.DECLARING:
            game = game.apply(game.legal_actions()[shown])
        for step in steps:
            moves = game.legal_moves()
            after = game.play(moves[step % len(moves)])
            game = game if after.turn is None else after
        view = game.view(game.turn)
        history = [action.move for action in view.history if type(action) is d.Play]
        turn = d.bots._engine.Policy(view._get_sampler(), seed)
        options = turn.options()
        assert {*options} <= {*view.legal_moves()}
        deals = turn.deals(history, penalty, seed, 1, 4)
        totals = turn.rollouts(options[-1:], deals)
        return options, turn.ratings(options), deals, totals, turn.work

    twins.agree(run_policy)
