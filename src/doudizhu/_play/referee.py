"""Classifying, comparing, listing and checking plays."""

from .._base.arguments import instance
from .._base.backend import core
from .._base.errors import IllegalMoveError, Reason
from .._cards.hand import Cards, Hand, as_hand, find, lacking, packed_hand, select
from .._cards.packing import holds
from .._cards.text import Selection
from .._moves.catalogue import TABLE, with_shortcut
from .._moves.move import PASS, Move, body_of
from .._moves.patterns import GROUPS
from .._moves.rules import QQ, Rules, forbidden_by
from .near_miss import describe, no_pattern


def readings(cards: Cards, *, rules: Rules = QQ) -> tuple[Move, ...]:
    """Return every move that the cards can be, the default first.

    The default has no kickers if that is possible, and then the highest body. A
    :class:`Move`, or text that spells one as body\\ ``+``\\ kickers, is its own only
    reading. Cards that make no move, and an empty selection, have none.

    >>> readings("333444555666")
    (Move('333444555666'), Move('444555666+333'), Move('333444555+666'))
    """
    forbidden = forbidden_by(rules)
    return tuple([move for move in read(cards)[1] if not move._traits & forbidden])


@with_shortcut(core.quick_classify)
def classify(cards: Cards, *, rules: Rules = QQ) -> Move:
    """Return the default reading of the cards. The result is never ``None``.

    >>> classify("10 J Q K A").kind
    <Kind.STRAIGHT: 'straight'>

    :raises NoPatternError: if they make no move. It says what is nearly right.
    """
    return allowed(*read(cards), rules)[0]


def beats(cards: Cards, last: Cards | None, *, rules: Rules = QQ) -> bool:
    """Return whether some reading of the cards beats ``classify(last)``.

    Every play beats a free lead, and a pass beats nothing.

    >>> beats("999+3", "888+A"), beats("999", "88")
    (True, False)

    :raises NoPatternError: if either side makes no move.
    """
    moves = allowed(*read(cards), rules)
    to_beat = as_last(last, rules)
    return any(move.beats(to_beat) for move in moves)


@with_shortcut(core.quick_legal_moves)
def legal_moves(
    hand: Cards, last: Cards | None = None, *, rules: Rules = QQ
) -> tuple[Move, ...]:
    """Return every legal move, each reading once.

    The order is by kind, chain length, rank and then kickers. *last* is the play to
    beat; ``None``, a pass or no cards mean a free lead. When following, :data:`PASS`
    comes last. ``legal_moves(DECK)`` is every move there is.

    >>> legal_moves("3 99 KKKK", last="88")
    (Move('99'), Move('KK'), Move('KKKK'), PASS)

    :raises NoPatternError: if *last* makes no move.
    """
    counts = select(hand).counts
    return TABLE.scan(counts, as_last(last, rules)._group, forbidden_by(rules))


def check_play(
    cards: Cards,
    *,
    hand: Cards | None = None,
    last: Cards | None = None,
    rules: Rules = QQ,
) -> Move:
    """Return the move that the cards are when played now, or say why they cannot be.

    A lead takes the default reading, and a follower the highest one that beats
    *last*. Without *hand*, the cards are taken to be held.

    >>> check_play("333444555666", last="333444555+789")
    Move('444555666+333')

    :raises NoPatternError: if the cards or *last* make no move.
    :raises IllegalMoveError: if the cards are not held or do not beat *last*, or
        for a pass on a lead.
    """
    instance("rules", rules, Rules)
    wanted, moves = read(cards)
    held = wanted if hand is None else as_hand(hand)
    return referee(wanted, moves, held, as_last(last, rules), rules)[0]


def read(cards: Cards) -> tuple[Hand, tuple[Move, ...]]:
    """Return the cards, and their readings before any rule set has its say."""
    if type(cards) is Move:
        return cards.cards, (cards,)
    return interpret(select(cards))


def interpret(selection: Selection) -> tuple[Hand, tuple[Move, ...]]:
    counts, suits, body, is_pass = selection
    moves = (PASS,) if is_pass else TABLE.match(counts)
    if len(moves) > 1:
        spelt = tuple(move for move in moves if body_of(move) == body != counts)
        moves = spelt or tuple(sorted(moves, key=_preference))
    return packed_hand(counts, suits), moves


def _preference(move: Move) -> tuple[bool, int]:
    group = GROUPS[move._group]
    return group.body != move._counts, -group.rank


def allowed(cards: Hand, moves: tuple[Move, ...], rules: Rules) -> list[Move]:
    """Return those of the cards' readings that *rules* allow: at least one."""
    forbidden = forbidden_by(rules)
    if kept := [move for move in moves if not move._traits & forbidden]:
        return kept
    raise no_pattern(cards, moves, rules)


def as_last(last: Cards | None, rules: Rules) -> Move:
    """Return the play to beat, with PASS for a free lead."""
    if last is None:
        return PASS
    cards, moves = read(last)
    return allowed(cards, moves, rules)[0] if cards._counts else PASS


def is_legal(move: Move, held: int, last: Move, rules: Rules) -> bool:
    """Return whether a hand of *held* counts may play *move* on *last*."""
    if move is PASS:
        return last is not PASS
    return (
        not move._traits & rules._forbidden
        and holds(held, move._counts)
        and move.beats(last)
    )


def referee(
    cards: Hand, moves: tuple[Move, ...], hand: Hand, last: Move, rules: Rules
) -> tuple[Move, Hand]:
    """Judge cards with these readings; return the move and the hand's own cards."""
    found = find(hand, cards)
    if found is not None:
        for move in moves:
            if is_legal(move, hand._counts, last, rules):
                return move, found
    raise _refusal(cards, allowed(cards, moves, rules), hand, last)


def _refusal(
    cards: Hand, moves: list[Move], hand: Hand, last: Move
) -> IllegalMoveError:
    if moves[0] is PASS:
        message = "the leader must play and cannot pass"
        return IllegalMoveError(message, Reason.PASS_ON_LEAD)
    if missing := lacking(hand, cards):
        message = f"cannot play {cards}: the hand is short of {missing}"
        return IllegalMoveError(message, Reason.NOT_HELD, cards=cards, missing=missing)
    if any(last.beats(move) or move._group == last._group for move in moves):
        reason, problem = Reason.TOO_LOW, "it is too low"
    else:
        reason = Reason.WRONG_PATTERN
        problem = f"{describe(moves[0])} cannot follow {describe(last)}"
    return IllegalMoveError(
        f"{moves[0]} does not beat {last}: {problem}", reason, cards=cards, last=last
    )
