"""Judging whether a play may be made, and saying why not."""

from .._base.details import make_error
from .._base.errors import DoudizhuError
from .._cards.diagnose import with_article
from .._cards.hand import Hand, hand_from_input, lacking, matches
from .._cards.wild_ranks import Wild
from .._moves.move import PASS, Cards, Move
from .._packed.packing import at_least, holds, size
from .._patterns import GROUPS, Kind
from .._rules.rules import QQ, Rules
from .classify import Attempt, allowed, classify, in_order_for, parse_last, parse_play
from .wild import checked_wild
from .wild_text import made_with_wilds, meant_as


def check_play(
    cards: Cards,
    *,
    hand: Cards | None = None,
    last: Cards | None = None,
    rules: Rules = QQ,
    wild: Cards | None = None,
) -> Move:
    """Return the move that the cards are when played now, or say why they cannot be.

    A lead uses the default reading. A follower uses the first reading of *last*'s kind
    that beats it, or else a bomb. Without *hand*, the player is assumed to hold them.

    >>> check_play("333444555666", last="333444555+789")
    Move('444555666+333')

    :raises NoPatternError: if the cards or *last* make no move.
    :raises IllegalMoveError: if the cards are not held or do not beat *last*, or
        for a pass on a lead.
    """
    ranks = checked_wild(wild, rules)
    attempt = parse_play(cards, rules, ranks)
    held = attempt.cards if hand is None else hand_from_input(hand, rules._deck)
    return judge(attempt, held, parse_last(last, rules, ranks), rules)


def with_reading(
    attempt: Attempt, reading: Move | str, rules: Rules, wild: Wild
) -> Attempt:
    """Keep one reading. With wild cards, "34567" is enough to name 34567=34679."""
    meant = wild and meant_as(attempt.moves, reading, rules, wild)
    return as_exactly(attempt, meant or reading, rules, wild)


def as_exactly(attempt: Attempt, move: Move | str, rules: Rules, wild: Wild) -> Attempt:
    """Keep only this reading, or raise if the cards do not have it."""
    meant = classify(move, rules=rules, wild=wild)
    if meant not in attempt.moves:
        message = f"{attempt.cards or 'no cards'} cannot be played as {meant}"
        raise make_error("not_that_move", message, cards=attempt.cards, move=meant)
    return attempt._replace(moves=(meant,))


def is_legal(move: Move, held: int, last: Move, rules: Rules) -> bool:
    """Return whether a hand of *held* counts may play a reading on *last*."""
    if move is PASS:
        return last is not PASS
    return (
        not move._traits & rules._forbidden
        and holds(held, move._counts)
        and move.beats(last)
    )


def judge(attempt: Attempt, hand: Hand, last: Move, rules: Rules) -> Move:
    """Judge some cards, and return the first of their readings that is legal."""
    if matches(hand, attempt.cards):
        ordered = in_order_for(last, attempt.moves) if attempt.wild else attempt.moves
        for move in ordered:
            if is_legal(move, hand._counts, last, rules):
                return move
    moves = allowed(attempt, rules)
    if moves[0] is PASS:
        raise make_error("leader_cannot_pass", "the leader must play and cannot pass")
    if missing := lacking(hand, attempt.cards):
        raise _not_held(attempt, moves[0], missing, hand, last, rules)
    raise _does_not_beat(attempt.cards, moves, last)


def _not_held(
    attempt: Attempt, move: Move, missing: Hand, hand: Hand, last: Move, rules: Rules
) -> DoudizhuError:
    cards, wild, short = attempt.cards, attempt.wild, f"the hand is short of {missing}"
    facts = {"cards": cards, "missing": missing}
    instead = wild and made_with_wilds(move, hand._counts, rules, wild)
    if instead and instead != move and instead.beats(last):
        message = f"{short}: with wild cards, play {instead}"
        return make_error("wilds_not_named", message, move=instead, **facts)
    # A player need not be told what is missing if it is everything, or the only rank.
    is_obvious = missing == cards or size(at_least(cards._counts, 1)) == 1
    detail = "move_not_held" if is_obvious and not cards._suits else "cards_missing"
    return make_error(detail, f"cannot play {cards}: {short}", move=move, **facts)


def _does_not_beat(cards: Hand, moves: list[Move], last: Move) -> DoudizhuError:
    def error(detail: str, move: Move, problem: str, **facts: object) -> DoudizhuError:
        message = f"{move} does not beat {last}: {problem}"
        return make_error(detail, message, cards=cards, move=move, last=last, **facts)

    for move in moves:
        if move.kind is last.kind is Kind.BOMB and last.beats(move):
            if len(move) < len(last):
                return error("bomb_too_short", move, "it has fewer cards")
            if GROUPS[move._group].power < GROUPS[last._group].power:
                return error("bomb_too_weak", move, "it is a weaker type of bomb")
        if last.beats(move) or move._group == last._group:
            return error("play_too_low", move, "it is too low")
    move = next((move for move in moves if move.kind is last.kind), moves[0])
    problem = f"{_kind_in_words(move)} cannot follow {_kind_in_words(last)}"
    if move.kind is last.kind:
        return error("other_length", move, problem, kind=last.kind, count=len(last))
    return error("other_kind", move, problem, kind=last.kind)


def _kind_in_words(move: Move) -> str:
    """Return "a pair", "a straight of 5 cards" and so on."""
    length = f" of {len(move)} cards" if move.chain_length > 1 else ""
    return with_article(move.kind) + length
