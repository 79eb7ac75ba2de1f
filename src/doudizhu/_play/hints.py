"""The order in which a hint button offers plays."""

from .._cards.hand import Hand, hand_from
from .._cards.packing import JOKERS, at_least, holds, one, ranks, size, whole_digits
from .._moves.move import PASS, Cards, Move, body_of
from .._moves.patterns import GROUPS, PATTERNS, Kind
from .._moves.rules import QQ, Rules, prepared
from .plays import as_last, legal_moves
from .searching import fewest_plays

_ROCKET_THEN_OUT, _GOES_OUT, _ORDINARY, _BOMB, _BREAKS_A_BOMB = range(5)


def hints(
    hand: Cards, last: Cards | None = None, *, rules: Rules = QQ
) -> tuple[Move, ...]:
    """Return the legal moves without the pass, best suggestion (提示) first.

    1. The rocket, if one more play then empties the hand: nothing can stop that.
    2. A play that empties the hand.
    3. Plays that keep bombs and the rocket whole.
    4. Bombs and the rocket.
    5. Plays that split one of those, or spend it in another pattern.

    Within each, the fewer plays the rest of the hand takes with its bombs whole, the
    better. For more cards than a landlord gets, that is guessed from the number of
    ranks. Ties go to the weaker bomb, the body that starts lowest, the longer play and
    then by :func:`legal_moves`. Each body of each kind is offered once, before any
    comes again with other kickers.

    >>> [str(move) for move in hints("45678 K", last="3")]
    ['K', '4', '5', '6', '7', '8']

    :raises NoPatternError: if *last* makes no move.
    """
    held = hand_from(hand, prepared(rules)._deck)
    return suggestions(held, as_last(last, rules), rules, spared=0)


def suggestions(hand: Hand, last: Move, rules: Rules, spared: int) -> tuple[Move, ...]:
    """Return the hints for a hand that is out once it has only *spared* cards."""
    moves = [m for m in legal_moves(hand, last, rules=rules) if m is not PASS]
    if len(moves) < 2:
        return tuple(moves)
    held, bombs = hand._counts, [bomb._counts for bomb in bombs_in(hand, rules)]
    explosive, rocket = whole_digits(sum(bombs)), JOKERS * rules._deck.copies

    def tier(move: Move) -> int:
        if move._counts == held or (spared and size(held - move._counts) <= spared):
            return _GOES_OUT
        if not move._counts & explosive:
            return _ORDINARY
        if move._counts == rocket and _is_one_play(held - rocket, rules):
            return _ROCKET_THEN_OUT
        return _BOMB if move.is_bomb else _BREAKS_A_BOMB

    plays_left = _plays_left(held, moves, bombs, rules)
    order = {
        move: (
            tier(move),
            left,
            GROUPS[move._group].power,
            ranks(body_of(move))[0],
            -len(move),
        )
        for move, left in zip(moves, plays_left, strict=True)
    }
    # The sort is stable, and legal_moves already lists lower kickers first.
    return _each_body_first(sorted(moves, key=order.__getitem__))


def bombs_in(hand: Hand, rules: Rules) -> list[Move]:
    """Return a hand's bombs, each with all the cards of its rank, and its rocket."""
    held, rocket = hand._counts, JOKERS * rules._deck.copies
    fours = ranks(at_least(held, PATTERNS[Kind.BOMB].width))
    lots = [held & whole_digits(one(rank)) for rank in fours]
    if holds(held, rocket):
        lots.append(rocket)
    return [
        move
        for cards in lots
        for move in rules._table.match(cards)
        if not move._traits & rules._forbidden
    ]


def _is_one_play(counts: int, rules: Rules) -> bool:
    return any(
        not move._traits & rules._forbidden for move in rules._table.match(counts)
    )


def _plays_left(
    held: int, moves: list[Move], bombs: list[int], rules: Rules
) -> list[int]:
    """Return how few plays use up what each move leaves, if its bombs stay whole."""
    if size(held) > rules._deck.largest_hand:  # planning so many takes long
        return [len({*ranks(held - move._counts)}) for move in moves]
    whole, loose = [], []
    for move in moves:
        left = held - move._counts
        kept = [bomb for bomb in bombs if holds(left, bomb)]
        whole.append(len(kept))
        loose.append(left - sum(kept))
    planned = fewest_plays(held, tuple(loose), rules)
    return [a + b for a, b in zip(whole, planned, strict=True)]


def _each_body_first(moves: list[Move]) -> tuple[Move, ...]:
    """Put the first move of each kind and body before those with other kickers."""
    firsts: dict[int, Move] = {}
    for move in moves:
        firsts.setdefault(move._group, move)
    return tuple(dict.fromkeys([*firsts.values(), *moves]))
