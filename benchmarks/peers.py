"""The other engines, which are all optional."""

import functools
import importlib.util
import random
from collections.abc import Sequence
from typing import Any

from doudizhu import Move, Position, Rules, notation, readings

MODULES = "rlcard", "douzero", "pyspiel", "pettingzoo"  # the last is for our own env()


@functools.cache
def installed(name: str) -> bool:
    found = importlib.util.find_spec(name) is not None
    if not found:
        print(f"\n({name} is not installed, so its rows are left out)")
    return found


def is_legal_in_rlcard(move: Move) -> bool:
    return bool(readings(move, rules=Rules.RLCARD))


@functools.cache
def _douzero_generator() -> Any:
    from douzero.env.move_generator import MovesGener

    return MovesGener


def douzero_leads(hand: list[int]) -> object:
    return _douzero_generator()(hand).gen_moves()


@functools.cache
def _open_spiel_game() -> Any:
    import pyspiel

    return pyspiel.load_game("dou_dizhu")


def open_spiel_deal(cards: Sequence[int]) -> Any:
    """Deal 51 card actions round the table, and make player 0 the landlord."""
    state = _open_spiel_game().new_initial_state()
    state.apply_action(0)
    for card in cards:
        state.apply_action(card)
    state.apply_action(3)
    return state


def open_spiel_state(deal: Position) -> Any:
    """Return the same deal in OpenSpiel, or None if that is not installed."""
    if not installed("pyspiel"):
        return None
    undealt = {
        rank: [48 + rank + 13 * suit for suit in range(4)] for rank in range(3, 16)
    }
    undealt |= {16: [103], 17: [104]}
    rounds = zip(*deal.hands, strict=False)  # the landlord's last three are the kitty
    return open_spiel_deal(
        [undealt[card.rank].pop() for cards in rounds for card in cards]
    )


def open_spiel_actions(state: Any) -> dict[Move, int]:
    parse = notation.OPEN_SPIEL.parse_move
    return {parse(state.action_to_string(a)): a for a in state.legal_actions()}


def open_spiel_game(_: int) -> None:
    """Play one random game as quickly as Python can drive it, with no bidding."""
    state = open_spiel_deal(random.sample(range(51, 105), 51))
    while actions := state.legal_actions():
        state.apply_action(random.choice(actions))
