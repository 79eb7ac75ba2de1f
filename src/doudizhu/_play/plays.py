"""Reading cards as moves, and listing the moves of a hand."""

import functools
from typing import NamedTuple

from .._base.backend import core
from .._cards import text
from .._cards.deck import Deck
from .._cards.hand import Hand, packed_hand, select
from .._cards.text import Selection, confirmed
from .._moves.move import PASS, Cards, Move, body_of
from .._moves.patterns import GROUPS
from .._moves.rules import QQ, Rules, prepared
from .._moves.shortcuts import with_shortcut
from .near_miss import no_pattern


class Offer(NamedTuple):
    """Cards that are meant as a play."""

    cards: Hand
    moves: tuple[Move, ...]  # their readings, before any rule set has its say
    selection: Selection  # how they were written


_UNWRITTEN = Selection(0)


def readings(cards: Cards, *, rules: Rules = QQ) -> tuple[Move, ...]:
    """Return every move that the cards can be, the default first.

    The default has no kickers if that is possible, and then the highest body. A
    :class:`Move`, or text that spells one as body\\ ``+``\\ kickers, is its own only
    reading, and a word such as 飞机 keeps only the readings of that kind. Cards that
    make no move, and an empty selection, have none.

    >>> readings("333444555666")
    (Move('333444555666'), Move('444555666+333'), Move('333444555+666'))
    """
    moves = read_play(cards, rules).moves
    return tuple([move for move in moves if not move._traits & rules._forbidden])


@with_shortcut(core.quick_classify)
def classify(cards: Cards, *, rules: Rules = QQ) -> Move:
    """Return the default reading of the cards. The result is never ``None``.

    >>> classify("10 J Q K A").kind
    <Kind.STRAIGHT: 'straight'>

    :raises NoPatternError: if they make no move. It says what is nearly right.
    """
    return allowed(read_play(cards, rules), rules)[0]


def beats(cards: Cards, last: Cards | None, *, rules: Rules = QQ) -> bool:
    """Return whether some reading of the cards beats ``classify(last)``.

    Every play beats a free lead, and a pass beats nothing.

    >>> beats("999+3", "888+A"), beats("999", "88")
    (True, False)

    :raises NoPatternError: if either side makes no move.
    """
    moves = allowed(read_play(cards, rules), rules)
    to_beat = as_last(last, rules)
    return any(move.beats(to_beat) for move in moves)


@with_shortcut(core.quick_legal_moves)
def legal_moves(
    hand: Cards, last: Cards | None = None, *, rules: Rules = QQ
) -> tuple[Move, ...]:
    """Return every legal move, each reading once.

    The order is by kind, chain length, rank and then kickers. *last* is the play to
    beat; ``None``, a pass or no cards mean a free lead. When following, :data:`PASS`
    comes last. The moves of :attr:`Rules.deck` are all the moves there are.

    >>> legal_moves("3 99 KKKK", last="88")
    (Move('99'), Move('KK'), Move('KKKK'), PASS)

    :raises NoPatternError: if *last* makes no move.
    """
    deck = prepared(rules)._deck
    counts = confirmed(select(hand, deck), deck).counts
    return rules._table.scan(counts, as_last(last, rules)._group, rules._forbidden)


def read_play(cards: Cards, rules: Rules) -> Offer:
    """Read cards by the deck of the rules, which this checks and prepares."""
    deck = prepared(rules)._deck
    if type(cards) is not Move:
        return interpret(select(cards, deck), rules)
    if cards._traits & rules._forbidden:
        select(cards, deck)  # which refuses cards that the deck does not have
    return Offer(packed_hand(cards._counts, 0, deck.copies), (cards,), _UNWRITTEN)


def interpret(selection: Selection, rules: Rules) -> Offer:
    counts, suits, body, is_pass, kinds, _ = selection
    moves = (PASS,) if is_pass else rules._table.match(counts)
    if len(moves) > 1:
        spelt = tuple(move for move in moves if body_of(move) == body != counts)
        moves = spelt or tuple(sorted(moves, key=_preference))
    if kinds:
        moves = tuple(move for move in moves if move.kind in kinds)
    return Offer(packed_hand(counts, suits, rules._deck.copies), moves, selection)


def _preference(move: Move) -> tuple[bool, int]:
    group = GROUPS[move._group]
    return group.body != move._counts, -group.rank


def allowed(offer: Offer, rules: Rules) -> list[Move]:
    """Return those of the cards' readings that *rules* allow: at least one."""
    forbidden = rules._forbidden
    if kept := [move for move in offer.moves if not move._traits & forbidden]:
        return kept
    raise no_pattern(*offer, rules)


def as_last(last: Cards | None, rules: Rules) -> Move:
    """Return the play to beat, with PASS for a free lead."""
    if last is None:
        return PASS
    offer = read_play(last, rules)
    return allowed(offer, rules)[0] if offer.cards._counts else PASS


@functools.cache
def widest_rules(deck: Deck) -> Rules:
    """Return rules that allow every move that a deck has."""
    return prepared(Rules(players=deck.players))


def _check_kinds(selection: Selection, deck: Deck) -> None:
    rules = widest_rules(deck)
    allowed(interpret(selection, rules), rules)


text.check_kinds = _check_kinds
