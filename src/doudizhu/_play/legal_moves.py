"""Listing the legal moves of a hand."""

from .._backend import core
from .._cards.hand import check_words, parse_cards
from .._moves.move import Cards, Move
from .._rules.rules import QQ, Rules
from .classify import parse_last
from .fastpath import fast
from .wild import check_listable, checked_wild, table_of


@fast(core.fast_legal_moves)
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
    comes last. With :attr:`Rules.deck` as the hand, you get every move of the game,
    except :ref:`the moves that use wild cards <wild-order>`.

    >>> legal_moves("3 99 KKKK", last="88")
    (Move('99'), Move('KK'), Move('KKKK'), PASS)

    :raises NoPatternError: if *last* makes no move.
    :raises DoudizhuError: for a hand of over 22 cards that has a wild one.
    """
    ranks, deck = checked_wild(wild, rules), rules._deck
    counts = check_listable(check_words(parse_cards(hand, deck), deck).counts, ranks)
    to_beat = parse_last(last, rules, ranks)
    return table_of(rules, ranks).scan(counts, to_beat._group, rules._forbidden)
