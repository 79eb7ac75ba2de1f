"""Random games driven from a Python loop, with the deal included."""

import functools
import random
from typing import Any

from doudizhu import Game, Position

from . import peers
from .harness import each, race, report


def through_position(seed: int) -> None:
    position = Position.deal(seed)
    while moves := position.legal_moves():
        position = position.play(random.choice(moves))


def through_game(seed: int) -> Game:
    game = Game.deal(seed).bid(3).show(False).double(False).double(False)
    while moves := game.legal_moves():
        game = game.play(random.choice(moves))
    assert game.points
    return game


def through_actions(seed: int) -> None:
    game = Game.deal(seed)
    while actions := game.legal_actions():
        game = game.apply(random.choice(actions))
    assert game.points


def through_rlcard(game: Any, seed: int) -> None:
    state, _ = game.init_game()
    while not game.is_over():
        state, _ = game.step(random.choice(state["actions"]))


def run() -> None:
    seeds = range(1000)
    works = {"doudizhu": each(through_position, seeds)}
    if peers.installed("pyspiel"):
        works["OpenSpiel"] = each(peers.open_spiel_game, seeds)
    times = race(works, len(seeds))
    report("Play a game, cards only", times, [("c", "OpenSpiel", 1.2)])

    seeds = range(200)
    works = {"doudizhu": each(through_game, seeds)}
    if peers.installed("rlcard"):
        from rlcard.games.doudizhu.game import DoudizhuGame

        works["RLCard"] = each(functools.partial(through_rlcard, DoudizhuGame()), seeds)
    works["doudizhu, by legal_actions and apply"] = each(through_actions, seeds)
    times = race(works, len(seeds))
    report("Play a game, with its history", times, [("c", "RLCard", 15)])
