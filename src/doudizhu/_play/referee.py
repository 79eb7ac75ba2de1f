"""The one judge of whether a play may be made, and of why not."""

from .._base.arguments import instance
from .._base.errors import IllegalMoveError, Reason
from .._cards.hand import Hand, as_hand, lacking, matches
from .._cards.packing import holds
from .._moves.move import PASS, Cards, Move
from .._moves.rules import QQ, Rules
from .near_miss import kind_in_words
from .plays import allowed, as_last, classify, read_play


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
    wanted, moves = read_play(cards)
    held = wanted if hand is None else as_hand(hand)
    return referee(wanted, moves, held, as_last(last, rules), rules)


def judge_cards(
    cards: Cards, reading: Move | str | None, hand: Hand, last: Move, rules: Rules
) -> tuple[Move, Hand]:
    """Judge cards, which may be meant as one *reading*. Return the move and them."""
    if (
        type(cards) is Hand
        and type(reading) is Move
        and cards._counts == reading._counts != 0
        and matches(hand, cards)
        and is_legal(reading, hand._counts, last, rules)
    ):
        return reading, cards  # as in a record, where looking up readings is wasted
    wanted, moves = read_play(cards)
    if reading is not None:
        meant = classify(reading, rules=rules)
        if meant not in moves:
            message = f"{wanted or 'no cards'} cannot be played as {meant}"
            raise IllegalMoveError(message, Reason.WRONG_READING, cards=wanted)
        moves = (meant,)
    return referee(wanted, moves, hand, last, rules), wanted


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
) -> Move:
    """Judge cards with these readings, and return the first that is legal."""
    if matches(hand, cards):
        for move in moves:
            if is_legal(move, hand._counts, last, rules):
                return move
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
        problem = f"{kind_in_words(moves[0])} cannot follow {kind_in_words(last)}"
    return IllegalMoveError(
        f"{moves[0]} does not beat {last}: {problem}", reason, cards=cards, last=last
    )
