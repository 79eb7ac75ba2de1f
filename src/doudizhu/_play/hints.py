"""The order in which a hint button offers plays."""

from .._backend import MAX_MEMORY, core, never_stop
from .._cards.hand import Hand, hand_from_input
from .._cards.wild_ranks import Wild, wild_mask
from .._moves.move import PASS, Cards, Move
from .._packed.deck import JOKERS
from .._packed.packing import at_least, holds, one, ranks, size, whole_digits
from .._patterns import GROUPS, PATTERNS, Kind
from .._rules.rules import QQ, Rules
from .classify import parse_last, readings
from .legal_moves import legal_moves
from .turns import checked_handicap
from .wild import checked_wild, table_of

# The five steps that ``hints`` describes.
_ROCKET_THEN_OUT, _GOES_OUT, _ORDINARY, _BOMB, _BREAKS_A_BOMB = range(5)


def hints(
    hand: Cards,
    last: Cards | None = None,
    *,
    rules: Rules = QQ,
    wild: Cards | None = None,
    handicap: int | None = None,
) -> tuple[Move, ...]:
    """Return the legal moves without the pass, best suggestion (提示) first.

    1. The rocket, if one more play then empties the hand: nothing can stop that.
    2. A play that empties the hand, as a bomb if it can be.
    3. Plays that keep bombs and the rocket whole.
    4. Bombs and the rocket.
    5. Plays that split one of those, or spend it in another pattern.

    Within each step, a play is better if the rest of the hand can be played in fewer
    moves without splitting a bomb. For more cards than a landlord gets, the number of
    ranks is used instead. Ties go to the weaker bomb, the body that starts lowest, the
    longer play and then the order of :func:`legal_moves`. Each body of each kind is
    offered once, before any comes again with other kickers.

    With *wild* ranks, plays within each of the five steps are ordered first by how few
    wild cards they spend. A body with more wild cards than it needs, and a weaker
    reading of the same cards and kind, come last.

    A hand counts as empty once it has only *handicap* cards (让牌). The default is the
    peasant's handicap under the rules, so give 0 for a landlord's hand.

    >>> [str(move) for move in hints("45678 K", last="3")]
    ['K', '4', '5', '6', '7', '8']

    :raises NoPatternError: if *last* makes no move.
    """
    wild_ranks = checked_wild(wild, rules)
    held = hand_from_input(hand, rules._deck)
    to_beat = parse_last(last, rules, wild_ranks)
    spared = checked_handicap(handicap, rules)
    return ordered_hints(held, to_beat, rules, wild_ranks, spared)


def ordered_hints(
    hand: Hand, last: Move, rules: Rules, wild: Wild, spared: int
) -> tuple[Move, ...]:
    """Return the hints for a hand that is out once it has only *spared* cards."""
    moves = [*legal_moves(hand, last, rules=rules, wild=wild)]
    if last is not PASS:
        moves.pop()
    if len(moves) < 2:
        return tuple(moves)
    held, rocket = hand._counts, JOKERS * rules._deck.copies
    wilds = held & wild_mask(wild) if wild else 0
    bombs = [bomb._counts for bomb in bombs_in(hand, rules) if not bomb._counts & wilds]
    bomb_digits, wild_digits = whole_digits(sum(bombs)), whole_digits(wilds)
    moves, needless = _without_needless(moves, wild_digits) if wilds else (moves, [])

    def step_of(move: Move) -> int:
        cards = move._counts
        if cards == held or (spared and size(held - cards) <= spared):
            return _GOES_OUT
        if not cards & bomb_digits:
            return _BOMB if wilds and move.is_bomb else _ORDINARY
        if cards == rocket and readings(hand - move, rules=rules, wild=wild):
            return _ROCKET_THEN_OUT
        # A soft bomb can split a hard one, by using only some of its cards.
        splits = wilds and (held - cards) & bomb_digits & whole_digits(cards)
        return _BOMB if move.is_bomb and not splits else _BREAKS_A_BOMB

    def place(move: Move) -> tuple[int, ...]:
        step, group = step_of(move), GROUPS[move._group]
        power = -group.power if step == _GOES_OUT else group.power  # a bomb scores more
        spent = wilds and size(move._counts & wild_digits)
        lowest = group.rank - group.chain_length
        return step, spent, plays_left.get(move, 0), power, lowest, -group.size

    planned = moves
    if wilds:  # There may be thousands, so plan only those that spend the fewest wilds.
        costs = {m: (step_of(m), size(m._counts & wild_digits)) for m in moves}
        fewest = dict(sorted(costs.values(), reverse=True))  # for each step
        planned = [m for m, (step, spent) in costs.items() if spent == fewest[step]]
    plays_left = _plays_left(held, planned, bombs, rules, wild)
    # The sort is stable, and legal_moves already lists lower kickers first.
    return *_each_body_first(sorted(moves, key=place)), *needless


def _without_needless(moves: list[Move], mask: int) -> tuple[list[Move], list[Move]]:
    """Split off the moves that waste a wild card, or that have a stronger reading."""
    spent = {move._counts: size(move._counts & mask) for move in moves}
    # legal_moves lists weaker groups first, and starts each with its cheapest move.
    fewest = {move._group: spent[move._counts] for move in reversed(moves)}
    strongest = {(move._counts, move.kind): move._group for move in moves}
    worthwhile: list[Move] = []
    needless: list[Move] = []
    for move in moves:
        cards, group = move._counts, move._group
        is_best = spent[cards] == fewest[group] and strongest[cards, move.kind] == group
        (worthwhile if is_best else needless).append(move)
    return worthwhile, sorted(needless, key=lambda move: spent[move._counts])


def bombs_in(hand: Hand, rules: Rules) -> list[Move]:
    """Return a hand's bombs, each with all the cards of its rank, and its rocket."""
    held, rocket = hand._counts, JOKERS * rules._deck.copies
    fours = ranks(at_least(held, PATTERNS[Kind.BOMB].width))
    bombs = [held & whole_digits(one(rank)) for rank in fours]
    if holds(held, rocket):
        bombs.append(rocket)
    return [
        move
        for cards in bombs
        for move in rules._table.match(cards)
        if not move._traits & rules._forbidden
    ]


def _plays_left(
    held: int, moves: list[Move], bombs: list[int], rules: Rules, wild: Wild
) -> dict[Move, int]:
    """Return how many more plays each move leaves, if no bomb is split."""
    if size(held) > rules._deck.largest_hand:  # an exact answer would take too long
        return {move: len({*ranks(held - move._counts)}) for move in moves}
    whole, loose = [], []
    for move in moves:
        left = held - move._counts
        kept = [bomb for bomb in bombs if holds(left, bomb)]
        whole.append(len(kept))
        loose.append(left - sum(kept))
    limits = rules._forbidden, never_stop, MAX_MEMORY
    planned = core.plan_lengths(table_of(rules, wild), held, tuple(loose), *limits)
    return {m: a + b for m, a, b in zip(moves, whole, planned, strict=True)}


def _each_body_first(moves: list[Move]) -> tuple[Move, ...]:
    """Put the first move of each kind and body before those with other kickers."""
    firsts: dict[int, Move] = {}
    for move in moves:
        firsts.setdefault(move._group, move)
    return tuple(dict.fromkeys([*firsts.values(), *moves]))
