"""Fast paths for the commonest calls of ``classify`` and ``legal_moves``.

Each takes the full *function*, and passes on to it every call that it cannot answer. It
also takes the *classes* Hand, Move, Rules, Card and Rank, and the *default* rules,
which must allow every move of their table.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from .._packed.packing import EIGHTS, holds
from .._packed.suits import SECOND_COPY, counts_of_suits
from .move_table import LEAD
from .packer import Packer, has_two_copies

F = TypeVar("F", bound=Callable[..., object])
Classes: TypeAlias = tuple[type[Any], type[Any], type[Any], type[Any], type[Any]]
_NO_WILD = ()


def _counts(cards: Any, deck: int, packer: Packer, classes: Classes) -> int:
    """Return the counts of a hand, of simple text or of cards, if the deck has them."""
    counts: int = 0
    if type(cards) is str:
        counts = packer.pack(cards, deck)
        return counts or counts_of_suits(packer.pack_suited(cards, deck))
    hand_class, _, _, card_class, _ = classes
    if type(cards) is hand_class and (cards._decks == 1 or has_two_copies(deck)):
        counts = cards._counts
    elif type(cards) is list or type(cards) is tuple:
        suits = 0
        for card in cards:
            if type(card) is not card_class or counts & EIGHTS:
                return 0
            suit = card._suits
            if suits & suit:
                suit <<= SECOND_COPY
                if suits & suit or not has_two_copies(deck):
                    return 0
            counts += card._counts
            suits |= suit
    return counts if holds(deck, counts) else 0


def fast_classify(
    function: Callable[..., object], packer: Packer, classes: Classes, default: Any, /
) -> Callable[..., object]:
    """Answer for a hand or simple text that has a single reading, if it is allowed."""
    _, _, rules_class, _, _ = classes
    weights, known = packer._safe_weights, default._table._matches

    def classify(cards: Any, *, rules: Any = default, wild: Any = None) -> object:
        if wild is not None and wild is not _NO_WILD:
            return function(cards, rules=rules, wild=wild)
        if rules is default and type(cards) is str and len(cards) < 16:
            # This saves three calls. No digit can overflow in such a short text, and
            # impossible counts are not among the known moves.
            try:
                counts = 0
                for character in cards:
                    counts += weights[character]
                (move,) = known[counts]
                return move
            except (KeyError, ValueError):
                pass
        is_plain = type(rules) is rules_class and not rules.wild_ranks
        if is_plain and (table := rules._table):
            counts = _counts(cards, table._deck, packer, classes)
            moves: tuple[Any, ...] = table.match(counts) if counts else ()
            if len(moves) == 1 and not moves[0]._traits & rules._forbidden:
                return moves[0]
        return function(cards, rules=rules, wild=wild)

    return classify


def fast_legal_moves(
    function: Callable[..., object], packer: Packer, classes: Classes, default: Any, /
) -> Callable[..., object]:
    """Answer for a hand or simple text that leads, or follows an allowed move."""
    hand_class, move_class, rules_class, _, _ = classes
    default_table = default._table

    def legal_moves(
        hand: Any, last: Any = None, *, rules: Any = default, wild: Any = None
    ) -> object:
        if wild is not None and wild is not _NO_WILD:  # wild cards are slow anyway
            return function(hand, last, rules=rules, wild=wild)
        is_plain = rules is default or (
            type(rules) is rules_class and not rules.wild_ranks
        )
        table = rules._table if is_plain else None
        if table is default_table and type(hand) is hand_class and hand._decks == 1:
            counts = hand._counts  # the default deck has any one-deck hand
        else:
            counts = table and _counts(hand, table._deck, packer, classes)
        if counts and table:
            if last is None:
                return table.scan(counts, LEAD, rules._forbidden)
            move = last
            if type(last) is not move_class:
                to_beat = packer.pack(last, table._deck)
                readings: tuple[Any, ...] = table.match(to_beat) if to_beat else ()
                move = readings[0] if len(readings) == 1 else None
            if move is not None and not move._traits & rules._forbidden:
                return table.scan(counts, move._group, rules._forbidden)
        return function(hand, last, rules=rules, wild=wild)

    return legal_moves


# The other fast paths help only in C, so here they return the function unchanged.


def fast_position_moves(
    function: F, packer: Packer, classes: Classes, default: Any, /
) -> F:
    return function


fast_position_play = fast_position_moves


def fast_subtract(function: F, hand_class: type, /) -> F:
    return function


def fast_constructor(function: F, cls: type, slots: tuple[str, ...], /) -> F:
    return function
