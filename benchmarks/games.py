"""Random games driven from a Python loop, with the deal included."""

import functools
import random
from collections.abc import Callable
from types import ModuleType
from typing import Any

import doudizhu

from . import peers
from .harness import each, race, report

# Each takes the package, so that the released one can play the same games.


def through_position(d: ModuleType, seed: int) -> None:
    position = d.Position.deal(seed)
    while moves := position.legal_moves():
        position = position.play(random.choice(moves))


def through_game(
    d: ModuleType, seed: int, form: Callable[[Any], Any] | None = None
) -> Any:
    game = d.Game.deal(seed).bid(3).show(False).double(False).double(False)
    while moves := game.legal_moves():
        move = random.choice(moves)
        game = game.play(form(move) if form else move)
    assert game.points
    return game


def through_actions(d: ModuleType, seed: int) -> None:
    game = d.Game.deal(seed)
    while actions := game.legal_actions():
        game = game.apply(random.choice(actions))
    assert game.points


def through_rlcard(game: Any, seed: int) -> None:
    state, _ = game.init_game()
    while not game.is_over():
        state, _ = game.step(random.choice(state["actions"]))


def run() -> None:
    seeds = range(1000)
    works = {"Position": each(functools.partial(through_position, doudizhu), seeds)}
    if peers.installed("pyspiel"):
        works["OpenSpiel"] = each(peers.open_spiel_game, seeds)
    report("A game of card play", race(works, len(seeds)), [("c", "OpenSpiel", 1.2)])

    seeds = range(200)
    works = {
        "Game, by legal_moves and play": each(
            functools.partial(through_game, doudizhu), seeds
        )
    }
    if peers.installed("rlcard"):
        from rlcard.games.doudizhu.game import DoudizhuGame

        works["RLCard"] = each(functools.partial(through_rlcard, DoudizhuGame()), seeds)
    works["Game, by legal_actions and apply"] = each(
        functools.partial(through_actions, doudizhu), seeds
    )
    report("A whole game, scored", race(works, len(seeds)), [("c", "RLCard", 15)])
