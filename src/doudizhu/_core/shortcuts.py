"""Answers to the commonest calls of the hottest functions.

Each takes the full *function*, to which it hands every other call, the *classes*
of hands, moves, rules and cards, and the *default* rules, which forbid nothing.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from .packer import GUARDS, Packer
from .table import LEAD, Table

Classes: TypeAlias = tuple[type[Any], type[Any], type[Any], type[Any]]
_ONES = GUARDS // 8


def _suited_counts(cards: Any, packer: Packer, card_class: type[Any]) -> int:
    """Return the counts of text with suits or of a list or tuple of cards, or 0."""
    if type(cards) is not list and type(cards) is not tuple:
        bits = packer.pack_suited(cards)
        pairs = bits - (bits >> 1 & 5 * _ONES)  # add up the four bits of each digit
        return (pairs & 3 * _ONES) + (pairs >> 2 & 3 * _ONES)
    counts = suits = 0
    for card in cards:
        if type(card) is not card_class or suits & card._suits or counts & GUARDS:
            return 0
        counts += card._counts
        suits |= card._suits
    fits = not counts & GUARDS and (packer._room - counts) & GUARDS == GUARDS
    return counts if fits else 0


def quick_classify(
    function: Callable[..., object],
    table: Table[Any],
    packer: Packer,
    classes: Classes,
    default: object,
    /,
) -> Callable[..., object]:
    """Answer for a hand or simple text that has a single reading, if it is allowed."""
    hand_class, _, rules_class, card_class = classes
    pack, match = packer.pack, table.match
    weights, known = packer._safe_weights, table._matches

    def classify(cards: Any, *, rules: Any = default) -> object:
        if rules is default and type(cards) is str and len(cards) < 16:
            # Two calls less than the general way. No digit can carry in so short a
            # text, and impossible counts are not among the known moves.
            try:
                counts = 0
                for character in cards:
                    counts += weights[character]
                (move,) = known[counts]
                return move
            except (KeyError, ValueError):
                pass
        counts = cards._counts if type(cards) is hand_class else pack(cards)
        counts = counts or _suited_counts(cards, packer, card_class)
        moves = match(counts) if counts else ()
        if (
            len(moves) == 1
            and type(rules) is rules_class
            and not moves[0]._traits & rules._forbidden
        ):
            return moves[0]
        return function(cards, rules=rules)

    return classify


def quick_legal_moves(
    function: Callable[..., object],
    table: Table[Any],
    packer: Packer,
    classes: Classes,
    default: object,
    /,
) -> Callable[..., object]:
    """Answer for a hand or simple text that leads, or follows an allowed move."""
    hand_class, move_class, rules_class, card_class = classes
    pack, match, scan = packer.pack, table.match, table.scan

    def legal_moves(hand: Any, last: Any = None, *, rules: Any = default) -> object:
        counts = hand._counts if type(hand) is hand_class else pack(hand)
        counts = counts or _suited_counts(hand, packer, card_class)
        if counts and type(rules) is rules_class:
            if last is None:
                return scan(counts, LEAD, rules._forbidden)
            move = last
            if type(last) is not move_class:
                readings = match(to_beat) if (to_beat := pack(last)) else ()
                move = readings[0] if len(readings) == 1 else None
            if move is not None and not move._traits & rules._forbidden:
                return scan(counts, move._group, rules._forbidden)
        return function(hand, last, rules=rules)

    return legal_moves


def quick_position_moves(
    function: Callable[..., object],
    table: Table[Any],
    packer: Packer,
    classes: Classes,
    default: object,
    /,
) -> Callable[..., object]:
    """Return *function*: only C gains by standing in for a position's methods."""
    return function


quick_position_play = quick_position_moves
