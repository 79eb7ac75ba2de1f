"""The one judge of whether a play may be made, and of why not."""

from .._base.details import refusal
from .._base.errors import DoudizhuError
from .._cards.hand import Hand, hand_from, lacking, matches
from .._cards.wild_ranks import Wild
from .._moves.move import PASS, Cards, Move
from .._packed.packing import at_least, holds, size
from .._patterns import GROUPS, Kind
from .._rules.rules import QQ, Rules
from .classify import Offer, allowed, as_last, classify, in_order_for, read_play
from .diagnose import kind_in_words
from .wild import wild_under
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

    A lead takes the default reading. A follower takes the first of *last*'s kind that
    beats it, or else a bomb. Without *hand*, the cards are taken to be held.

    >>> check_play("333444555666", last="333444555+789")
    Move('444555666+333')

    :raises NoPatternError: if the cards or *last* make no move.
    :raises IllegalMoveError: if the cards are not held or do not beat *last*, or
        for a pass on a lead.
    """
    ranks = wild_under(wild, rules)
    offer = read_play(cards, rules, ranks)
    held = offer.cards if hand is None else hand_from(hand, rules._deck)
    return referee(offer, held, as_last(last, rules, ranks), rules)


def judge_cards(
    cards: Cards,
    reading: Move | str | None,
    hand: Hand,
    last: Move,
    rules: Rules,
    wild: Wild,
) -> tuple[Move, Hand]:
    """Judge cards, which may be meant as one *reading*. Return the move and them."""
    offer = read_play(cards, rules, wild)
    if reading is not None:
        as_ordinary = wild and meant_as(offer.moves, reading, rules, wild)
        offer = _only(offer, as_ordinary or classify(reading, rules=rules, wild=wild))
    return referee(offer, hand, last, rules), offer.cards


def judge_move(
    cards: Cards, move: Move, hand: Hand, last: Move, rules: Rules, wild: Wild
) -> None:
    """Refuse cards unless they may be played as this very move."""
    offer = _only(read_play(cards, rules, wild), classify(move, rules=rules, wild=wild))
    referee(offer, hand, last, rules)


def _only(offer: Offer, meant: Move) -> Offer:
    if meant not in offer.moves:
        message = f"{offer.cards or 'no cards'} cannot be played as {meant}"
        raise refusal("not_that_move", message, cards=offer.cards, move=meant)
    return offer._replace(moves=(meant,))


def is_legal(move: Move, held: int, last: Move, rules: Rules) -> bool:
    """Return whether a hand of *held* counts may play a reading on *last*."""
    if move is PASS:
        return last is not PASS
    return (
        not move._traits & rules._forbidden
        and holds(held, move._counts)
        and move.beats(last)
    )


def referee(offer: Offer, hand: Hand, last: Move, rules: Rules) -> Move:
    """Judge some cards, and return the first of their readings that is legal."""
    if matches(hand, offer.cards):
        for move in in_order_for(last, offer.moves) if offer.wild else offer.moves:
            if is_legal(move, hand._counts, last, rules):
                return move
    moves = allowed(offer, rules)
    if moves[0] is PASS:
        raise refusal("leader_cannot_pass", "the leader must play and cannot pass")
    if missing := lacking(hand, offer.cards):
        instead = offer.wild and made_with_wilds(
            moves[0], hand._counts, rules, offer.wild
        )
        if instead and instead != moves[0] and instead.beats(last):
            message = f"the hand is short of {missing}: with wild cards, play {instead}"
            facts = {"cards": offer.cards, "move": instead, "missing": missing}
            raise refusal("wilds_not_named", message, **facts)
        raise _not_held(offer.cards, moves[0], missing)
    raise _does_not_beat(offer.cards, moves, last)


def _not_held(cards: Hand, move: Move, missing: Hand) -> DoudizhuError:
    # Where there is one rank, or nothing is held, naming what is missing adds nothing.
    obvious = missing == cards or size(at_least(cards._counts, 1)) == 1
    detail = "move_not_held" if obvious and not cards._suits else "cards_missing"
    message = f"cannot play {cards}: the hand is short of {missing}"
    return refusal(detail, message, cards=cards, move=move, missing=missing)


def _does_not_beat(cards: Hand, moves: list[Move], last: Move) -> DoudizhuError:
    def error(detail: str, move: Move, problem: str, **facts: object) -> DoudizhuError:
        message = f"{move} does not beat {last}: {problem}"
        return refusal(detail, message, cards=cards, move=move, last=last, **facts)

    for move in moves:
        if move.kind is last.kind is Kind.BOMB and last.beats(move):
            if len(move) < len(last):
                return error("bomb_too_short", move, "it has fewer cards")
            if GROUPS[move._group].power < GROUPS[last._group].power:
                return error("bomb_too_weak", move, "what it is made of is weaker")
        if last.beats(move) or move._group == last._group:
            return error("play_too_low", move, "it is too low")
    move = next((move for move in moves if move.kind is last.kind), moves[0])
    problem = f"{kind_in_words(move)} cannot follow {kind_in_words(last)}"
    if move.kind is last.kind:
        return error("other_length", move, problem, kind=last.kind, count=len(last))
    return error("other_kind", move, problem, kind=last.kind)
