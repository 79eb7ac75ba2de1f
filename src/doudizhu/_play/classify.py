"""Classifying cards: finding the moves that they can be, which are their readings."""

from collections.abc import Sequence
from typing import NamedTuple

from .._backend import core
from .._base.details import make_error
from .._cards.hand import (
    Hand,
    hand_from_input,
    hand_from_packed,
    not_a_move,
    parse_cards,
)
from .._cards.wild_ranks import Wild
from .._moves.move import PASS, Cards, Move, WildMove, body_of
from .._rules.rules import QQ, Rules, prepared
from .._text.result import ParsedCards
from .diagnose import diagnose_play, not_a_reading
from .fastpath import fast
from .wild import all_readings, checked_wild, default_first
from .wild_text import choose_meaning, replace_wild_word, with_written_body


class Attempt(NamedTuple):
    """Cards that a player wants to play, before they are judged."""

    cards: Hand
    moves: tuple[Move, ...]  # their readings, including any that the rules forbid
    parsed: ParsedCards  # how they were written
    wild: Wild = ()
    refused: Move | None = None  # a Move that was given, but is not a reading


_NO_TEXT = ParsedCards(0)


def readings(
    cards: Cards, *, rules: Rules = QQ, wild: Cards | None = None
) -> tuple[Move, ...]:
    """Return every move that the cards can be, the default first.

    The default has no kickers if that is possible, and then the highest body. A
    :class:`Move` has only itself as a reading, and so does text that spells one as
    body\\ ``+``\\ kickers. A word such as 飞机 keeps only the readings of that kind.
    Cards that make no move have no readings, and nor does an empty selection.

    In every function, *wild* is one or two :doc:`wild ranks <games/wild>`, or ``()``
    for none. If the rules have ``wild_ranks``, it is required and may not have more.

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
    moves = readings(cards, rules=rules, wild=ranks)
    to_beat = parse_last(last, rules, ranks)
    return tuple(
        move
        for move in in_order_for(to_beat, moves)
        if move.beats(to_beat)
        and not any(other.kind is move.kind and other.beats(move) for other in moves)
    )


def in_order_for(last: Move, moves: Sequence[Move]) -> Sequence[Move]:
    """Order the readings of some cards for a turn. When following, bombs come last."""
    return moves if last is PASS else sorted(moves, key=lambda move: move.is_bomb)


@fast(core.fast_classify)
def classify(cards: Cards, *, rules: Rules = QQ, wild: Cards | None = None) -> Move:
    """Return the default reading of the cards. The result is never ``None``.

    >>> classify("10 J Q K A").kind
    <Kind.STRAIGHT: 'straight'>

    :raises NoPatternError: if they make no move. It explains what is wrong.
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


def parse_play(cards: Cards, rules: Rules, wild: Wild = ()) -> Attempt:
    """Read cards and find their readings. This also checks and prepares the rules."""
    deck = prepared(rules)._deck
    if type(cards) is WildMove or (wild and type(cards) is Move and cards):
        return _read_under_wild(cards, rules, wild)
    if type(cards) is not Move:
        if wild and isinstance(cards, str):
            cards = replace_wild_word(cards, wild)
        return interpret(parse_cards(cards, deck), rules, wild)
    if cards._traits & rules._forbidden:
        parse_cards(cards, deck)  # raises if the deck does not have the cards
    return Attempt(hand_from_packed(cards._counts, 0, deck.copies), (cards,), _NO_TEXT)


def _read_under_wild(move: Move, rules: Rules, wild: Wild) -> Attempt:
    """Accept a Move only if it is a reading of its cards under these wild ranks."""
    hand = hand_from_input(move, rules._deck)
    if wild and move in all_readings(move._counts, rules, wild):
        return Attempt(hand, (move,), _NO_TEXT, wild)
    if type(move) is Move and move._traits & rules._forbidden:
        return Attempt(hand, (move,), _NO_TEXT)
    return Attempt(hand, (), _NO_TEXT, wild, move)


def interpret(parsed: ParsedCards, rules: Rules, wild: Wild = ()) -> Attempt:
    """Find the readings of some cards that agree with their text, the default first."""
    counts, suits, body, is_pass, kinds, _, wild_text, kickers = parsed
    moves: tuple[Move, ...]
    if wild_text:
        (counts, suits, *_), moves = choose_meaning(parsed, rules, wild)
    elif wild and not is_pass:
        moves = all_readings(counts, rules, wild)
        moves = with_written_body(moves, parsed, wild) if body else moves
    elif kickers:
        moves = tuple(m for m in rules._table.match(counts) if body_of(m) == body)
    elif len(moves := (PASS,) if is_pass else rules._table.match(counts)) > 1:
        spelled = tuple(move for move in moves if body_of(move) == body != counts)
        moves = spelled or tuple(sorted(moves, key=default_first))
    if kinds:
        moves = tuple(move for move in moves if move.kind in kinds)
    cards = hand_from_packed(counts, suits, rules._deck.copies)
    return Attempt(cards, moves, parsed, wild)


def allowed(attempt: Attempt, rules: Rules) -> list[Move]:
    """Return the readings that the rules allow, or raise an error that says why not."""
    forbidden = rules._forbidden
    if kept := [move for move in attempt.moves if not move._traits & forbidden]:
        return kept
    cards, moves, parsed, wild, refused = attempt
    if refused:
        raise not_a_move(cards, not_a_reading(refused.wilds._counts, wild))
    if not cards:
        message = "no cards were given; to pass, play PASS or 'pass'"
        raise make_error("nothing_selected", message, cards=cards)
    raise not_a_move(cards, diagnose_play(cards, moves, parsed, rules, wild))


def parse_last(last: Cards | None, rules: Rules, wild: Wild = ()) -> Move:
    """Return the play to beat, with PASS for a free lead."""
    if last is None:
        return PASS
    attempt = parse_play(last, rules, wild)
    return allowed(attempt, rules)[0] if attempt.cards._counts else PASS
