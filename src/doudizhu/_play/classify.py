"""Reading cards as moves, and listing the moves of a hand."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

from .._backend import core
from .._cards.hand import Hand, hand_from, packed_hand, select
from .._cards.wild_ranks import Wild
from .._moves.move import PASS, Cards, Move, WildMove, body_of
from .._packed.deck import Deck
from .._patterns import GROUPS
from .._rules.rules import QQ, Rules, prepared
from .._text import result as selection_module
from .._text.result import Selection, confirmed
from . import wild_text as wild_claims
from .diagnose import no_pattern, wrong_body
from .fastpath import with_shortcut
from .wild import all_readings, listable, table_of, wild_under
from .wild_miss import not_a_reading, untrue_talk, wild_problem


class Offer(NamedTuple):
    """Cards that are meant as a play."""

    cards: Hand
    moves: tuple[Move, ...]  # their readings, before any rule set has its say
    selection: Selection  # how they were written
    wild: Wild = ()
    refused: Move | None = None  # the Move that they came as, if it is no reading


_UNWRITTEN = Selection(0)


def readings(
    cards: Cards, *, rules: Rules = QQ, wild: Cards | None = None
) -> tuple[Move, ...]:
    """Return every move that the cards can be, the default first.

    The default has no kickers if that is possible, and then the highest body. A
    :class:`Move`, or text that spells one as body\\ ``+``\\ kickers, is its own only
    reading, and a word such as 飞机 keeps only the readings of that kind. Cards that
    make no move, and an empty selection, have none.

    Here and elsewhere, *wild* is one or two :doc:`wild ranks <games/wild>`. Rules that
    have wild ranks require it, with no more than they have. ``()`` says there are none.

    >>> readings("333444555666")
    (Move('333444555666'), Move('444555666+333'), Move('333444555+666'))
    >>> readings("45677", wild="7")
    (Move('45678=45677'), Move('34567=45677'))
    """
    moves = read_play(cards, rules, wild_under(wild, rules)).moves
    return tuple([move for move in moves if not move._traits & rules._forbidden])


def best_readings(
    cards: Cards,
    last: Cards | None = None,
    *,
    rules: Rules = QQ,
    wild: Cards | None = None,
) -> tuple[Move, ...]:
    """Return the readings that are worth offering to a player who chose these cards.

    They are the strongest of each kind that beats *last*, in the order of
    :func:`readings`. When following, a bomb comes after the others.

    >>> len(readings("7779", wild="7")), best_readings("7779", wild="7")
    (14, (Move('9999=7779'), Move('222+9=7779')))

    :raises NoPatternError: if *last* makes no move.
    """
    ranks = wild_under(wild, rules)
    moves, to_beat = (
        readings(cards, rules=rules, wild=ranks),
        as_last(last, rules, ranks),
    )
    return tuple(
        move
        for move in in_order_for(to_beat, moves)
        if move.beats(to_beat)
        and not any(other.kind is move.kind and other.beats(move) for other in moves)
    )


def in_order_for(last: Move, moves: Sequence[Move]) -> Sequence[Move]:
    """Order the readings of some cards for a turn. A follower prefers not to bomb."""
    return moves if last is PASS else sorted(moves, key=lambda move: move.is_bomb)


@with_shortcut(core.fast_classify)
def classify(cards: Cards, *, rules: Rules = QQ, wild: Cards | None = None) -> Move:
    """Return the default reading of the cards. The result is never ``None``.

    >>> classify("10 J Q K A").kind
    <Kind.STRAIGHT: 'straight'>

    :raises NoPatternError: if they make no move. It says what is nearly right.
    """
    return allowed(read_play(cards, rules, wild_under(wild, rules)), rules)[0]


def beats(
    cards: Cards, last: Cards | None, *, rules: Rules = QQ, wild: Cards | None = None
) -> bool:
    """Return whether some reading of the cards beats ``classify(last)``.

    Every play beats a free lead, and a pass beats nothing.

    >>> beats("999+3", "888+A"), beats("999", "88")
    (True, False)

    :raises NoPatternError: if either side makes no move.
    """
    ranks = wild_under(wild, rules)
    moves = allowed(read_play(cards, rules, ranks), rules)
    to_beat = as_last(last, rules, ranks)
    return any(move.beats(to_beat) for move in moves)


@with_shortcut(core.fast_legal_moves)
def legal_moves(
    hand: Cards,
    last: Cards | None = None,
    *,
    rules: Rules = QQ,
    wild: Cards | None = None,
) -> tuple[Move, ...]:
    """Return every legal move, each reading once.

    The order is by kind, chain length, rank and then kickers. *last* is the play to
    beat; ``None``, a pass or no cards mean a free lead. When following, :data:`PASS`
    comes last. The moves of :attr:`Rules.deck` are all the moves there are, but for
    :ref:`those of wild cards <wild-order>`.

    >>> legal_moves("3 99 KKKK", last="88")
    (Move('99'), Move('KK'), Move('KKKK'), PASS)

    :raises NoPatternError: if *last* makes no move.
    :raises DoudizhuError: for a hand of over 22 cards that has a wild one.
    """
    ranks, deck = wild_under(wild, rules), rules._deck
    counts = listable(confirmed(select(hand, deck), deck).counts, ranks)
    to_beat = as_last(last, rules, ranks)
    return table_of(rules, ranks).scan(counts, to_beat._group, rules._forbidden)


def read_play(cards: Cards, rules: Rules, wild: Wild = ()) -> Offer:
    """Read cards by the deck of the rules, which this checks and prepares."""
    deck = prepared(rules)._deck
    if type(cards) is WildMove or (wild and type(cards) is Move and cards):
        return _read_under_wild(cards, rules, wild)
    if type(cards) is not Move:
        if wild and isinstance(cards, str):
            cards = wild_claims.by_rank(cards, wild)
        return interpret(select(cards, deck), rules, wild)
    if cards._traits & rules._forbidden:
        select(cards, deck)  # which refuses cards that the deck does not have
    return Offer(packed_hand(cards._counts, 0, deck.copies), (cards,), _UNWRITTEN)


def _read_under_wild(move: Move, rules: Rules, wild: Wild) -> Offer:
    """Take a Move only if it is a reading of its cards."""
    hand = hand_from(move, rules._deck)
    if wild and move in all_readings(move._counts, rules, wild):
        return Offer(hand, (move,), _UNWRITTEN, wild)
    if type(move) is Move and move._traits & rules._forbidden:
        return Offer(hand, (move,), _UNWRITTEN)
    return Offer(hand, (), _UNWRITTEN, wild, move)


def interpret(selection: Selection, rules: Rules, wild: Wild = ()) -> Offer:
    counts, suits, body, is_pass, kinds, _, wild_talk, kickers = selection
    moves: tuple[Move, ...]
    if wild_talk:
        (counts, suits, *_), moves = wild_claims.as_claimed(selection, rules, wild)
    elif wild and not is_pass:
        moves = all_readings(counts, rules, wild)
        moves = wild_claims.as_written(moves, selection, wild) if body else moves
    elif kickers:
        moves = tuple(m for m in rules._table.match(counts) if body_of(m) == body)
    elif len(moves := (PASS,) if is_pass else rules._table.match(counts)) > 1:
        spelt = tuple(move for move in moves if body_of(move) == body != counts)
        moves = spelt or tuple(sorted(moves, key=_preference))
    if kinds:
        moves = tuple(move for move in moves if move.kind in kinds)
    return Offer(packed_hand(counts, suits, rules._deck.copies), moves, selection, wild)


def _preference(move: Move) -> tuple[bool, int]:
    group = GROUPS[move._group]
    return group.body != move._counts, -group.rank


def allowed(offer: Offer, rules: Rules) -> list[Move]:
    """Return those of the cards' readings that *rules* allow: at least one."""
    forbidden = rules._forbidden
    if kept := [move for move in offer.moves if not move._traits & forbidden]:
        return kept
    cards, moves, selection, wild, refused = offer
    if refused:
        raise not_a_reading(cards, refused.wilds._counts, wild)
    if selection.wild_talk and not moves:
        raise untrue_talk(cards, selection.wild_talk, wild)
    unsplit = selection._replace(body=0, kickers=0)
    if selection.kickers and not moves and interpret(unsplit, rules, wild).moves:
        raise wrong_body(cards, selection)
    problem = wild_problem(selection, rules, wild) if wild and not moves else None
    raise no_pattern(cards, moves, selection, rules, problem)


def as_last(last: Cards | None, rules: Rules, wild: Wild = ()) -> Move:
    """Return the play to beat, with PASS for a free lead."""
    if last is None:
        return PASS
    offer = read_play(last, rules, wild)
    return allowed(offer, rules)[0] if offer.cards._counts else PASS


@functools.cache
def widest_rules(deck: Deck) -> Rules:
    """Return rules that allow every move that a deck has."""
    return prepared(Rules(players=deck.players))


def _check_words(selection: Selection, deck: Deck) -> None:
    if selection.wild_talk:
        wild_claims.refuse_unless_spelt(selection)
        return
    rules = widest_rules(deck)
    allowed(interpret(selection, rules), rules)


selection_module.check_words = _check_words
