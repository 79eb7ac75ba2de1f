"""Reading cards as moves, and listing the moves of a hand."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

from .._backend import core
from .._cards.hand import Hand, hand_from_input, packed_hand, parse_cards
from .._cards.wild_ranks import Wild
from .._moves.move import PASS, Cards, Move, WildMove, body_of
from .._packed.deck import Deck
from .._patterns import GROUPS
from .._rules.rules import QQ, Rules, prepared
from .._text import result as selection_module
from .._text.result import ParsedCards, confirmed
from . import wild_text as wild_claims
from .diagnose import no_pattern, wrong_body
from .fastpath import with_shortcut
from .wild import all_readings, check_listable, checked_wild, table_of
from .wild_miss import not_a_reading, untrue_talk, wild_problem


class Attempt(NamedTuple):
    """Cards that are meant as a play."""

    cards: Hand
    moves: tuple[Move, ...]  # their readings, before any rule set has its say
    parsed: ParsedCards  # how they were written
    wild: Wild = ()
    refused: Move | None = None  # the Move that they came as, if it is no reading


_UNWRITTEN = ParsedCards(0)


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
    moves = parse_play(cards, rules, checked_wild(wild, rules)).moves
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
    ranks = checked_wild(wild, rules)
    moves, to_beat = (
        readings(cards, rules=rules, wild=ranks),
        parse_last(last, rules, ranks),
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
    return allowed(parse_play(cards, rules, checked_wild(wild, rules)), rules)[0]


def beats(
    cards: Cards, last: Cards | None, *, rules: Rules = QQ, wild: Cards | None = None
) -> bool:
    """Return whether some reading of the cards beats ``classify(last)``.

    Every play beats a free lead, and a pass beats nothing.

    >>> beats("999+3", "888+A"), beats("999", "88")
    (True, False)

    :raises NoPatternError: if either side makes no move.
    """
    ranks = checked_wild(wild, rules)
    moves = allowed(parse_play(cards, rules, ranks), rules)
    to_beat = parse_last(last, rules, ranks)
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
    ranks, deck = checked_wild(wild, rules), rules._deck
    counts = check_listable(confirmed(parse_cards(hand, deck), deck).counts, ranks)
    to_beat = parse_last(last, rules, ranks)
    return table_of(rules, ranks).scan(counts, to_beat._group, rules._forbidden)


def parse_play(cards: Cards, rules: Rules, wild: Wild = ()) -> Attempt:
    """Read cards by the deck of the rules, which this checks and prepares."""
    deck = prepared(rules)._deck
    if type(cards) is WildMove or (wild and type(cards) is Move and cards):
        return _read_under_wild(cards, rules, wild)
    if type(cards) is not Move:
        if wild and isinstance(cards, str):
            cards = wild_claims.by_rank(cards, wild)
        return interpret(parse_cards(cards, deck), rules, wild)
    if cards._traits & rules._forbidden:
        parse_cards(cards, deck)  # which refuses cards that the deck does not have
    return Attempt(packed_hand(cards._counts, 0, deck.copies), (cards,), _UNWRITTEN)


def _read_under_wild(move: Move, rules: Rules, wild: Wild) -> Attempt:
    """Take a Move only if it is a reading of its cards."""
    hand = hand_from_input(move, rules._deck)
    if wild and move in all_readings(move._counts, rules, wild):
        return Attempt(hand, (move,), _UNWRITTEN, wild)
    if type(move) is Move and move._traits & rules._forbidden:
        return Attempt(hand, (move,), _UNWRITTEN)
    return Attempt(hand, (), _UNWRITTEN, wild, move)


def interpret(parsed: ParsedCards, rules: Rules, wild: Wild = ()) -> Attempt:
    counts, suits, body, is_pass, kinds, _, wild_text, kickers = parsed
    moves: tuple[Move, ...]
    if wild_text:
        (counts, suits, *_), moves = wild_claims.as_claimed(parsed, rules, wild)
    elif wild and not is_pass:
        moves = all_readings(counts, rules, wild)
        moves = wild_claims.as_written(moves, parsed, wild) if body else moves
    elif kickers:
        moves = tuple(m for m in rules._table.match(counts) if body_of(m) == body)
    elif len(moves := (PASS,) if is_pass else rules._table.match(counts)) > 1:
        spelled = tuple(move for move in moves if body_of(move) == body != counts)
        moves = spelled or tuple(sorted(moves, key=_preference))
    if kinds:
        moves = tuple(move for move in moves if move.kind in kinds)
    return Attempt(packed_hand(counts, suits, rules._deck.copies), moves, parsed, wild)


def _preference(move: Move) -> tuple[bool, int]:
    group = GROUPS[move._group]
    return group.body != move._counts, -group.rank


def allowed(attempt: Attempt, rules: Rules) -> list[Move]:
    """Return those of the cards' readings that *rules* allow: at least one."""
    forbidden = rules._forbidden
    if kept := [move for move in attempt.moves if not move._traits & forbidden]:
        return kept
    cards, moves, parsed, wild, refused = attempt
    if refused:
        raise not_a_reading(cards, refused.wilds._counts, wild)
    if parsed.wild_text and not moves:
        raise untrue_talk(cards, parsed.wild_text, wild)
    unsplit = parsed._replace(body=0, kickers=0)
    if parsed.kickers and not moves and interpret(unsplit, rules, wild).moves:
        raise wrong_body(cards, parsed)
    problem = wild_problem(parsed, rules, wild) if wild and not moves else None
    raise no_pattern(cards, moves, parsed, rules, problem)


def parse_last(last: Cards | None, rules: Rules, wild: Wild = ()) -> Move:
    """Return the play to beat, with PASS for a free lead."""
    if last is None:
        return PASS
    attempt = parse_play(last, rules, wild)
    return allowed(attempt, rules)[0] if attempt.cards._counts else PASS


@functools.cache
def widest_rules(deck: Deck) -> Rules:
    """Return rules that allow every move that a deck has."""
    return prepared(Rules(players=deck.players))


def _check_words(parsed: ParsedCards, deck: Deck) -> None:
    if parsed.wild_text:
        wild_claims.refuse_unless_spelt(parsed)
        return
    rules = widest_rules(deck)
    allowed(interpret(parsed, rules), rules)


selection_module.check_words = _check_words
