"""The order in which a hint button offers plays."""

from .._cards.hand import as_hand
from .._cards.packing import at_least, ranks, whole_digits
from .._moves.move import PASS, Cards, Move, body_of
from .._moves.rules import QQ, Rules
from .plays import as_last, legal_moves


def hints(
    hand: Cards, last: Cards | None = None, *, rules: Rules = QQ
) -> tuple[Move, ...]:
    """Return the legal moves without the pass, best suggestion (提示) first.

    1. A play that empties the hand.
    2. Plays that split no pair, trio, bomb or rocket.
    3. Plays that split a pair or a trio.
    4. Bombs and the rocket.
    5. Plays that split a bomb or the rocket, or spend one in another pattern.

    When following, ties go to the lower rank and then the lower kickers. When
    leading, they go to the body that starts lowest and then to the longer play.

    >>> [str(move) for move in hints("55 9 KKKK", last="4")]
    ['9', '5', 'KKKK', 'K']

    :raises NoPatternError: if *last* makes no move.
    """
    hand, to_beat = as_hand(hand), as_last(last, rules)
    explosive = whole_digits(sum(bomb._counts for bomb in bombs_in(hand, rules)))

    def cost(move: Move) -> int:
        left = hand._counts - move._counts
        if not left:
            return 1
        if move.is_bomb:
            return 4
        if move._counts & explosive:
            return 5
        return 3 if at_least(left, 1) & at_least(move._counts, 1) else 2

    def order(move: Move) -> tuple[int, ...]:
        lowest = ranks(body_of(move))[0]
        return cost(move), lowest, -len(move) if to_beat is PASS else 0

    # The sort is stable, and legal_moves already lists lower kickers first.
    return tuple(
        sorted(filter(None, legal_moves(hand, to_beat, rules=rules)), key=order)
    )


def bombs_in(hand: Cards, rules: Rules) -> list[Move]:
    """Return the bombs that a hand holds, the rocket included."""
    return [move for move in legal_moves(hand, rules=rules) if move.is_bomb]
