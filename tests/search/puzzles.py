"""Small positions that give the cuts much to get wrong, and plain minimax for them."""

import random
from collections import Counter

from doudizhu import Kind, Position, Role, Rules, legal_moves

from ..reference import ORDER, deck_of

# The cards of each rank, and the number of ranks.
SHAPES = [(1, 1)] * 6 + [(2, 1)] * 3 + [(3, 1)] * 2 + [(4, 1), (1, 5), (1, 6)]
SHAPES += [(2, 3), (3, 2)]
MOST_PARTS = 40_000  # ways to choose a part of every hand
MOST_LATER = 300


def mixed_rules(pick):
    if pick.random() < 0.3:
        return pick.choice([Rules.QQ, Rules.DOUZERO, Rules.TWO_PLAYER])
    return Rules(
        kicker_repeats=pick.randint(1, 4),
        both_jokers_as_kickers=pick.random() < 0.5,
        adjacent_trio_as_kickers=pick.random() < 0.5,
        bomb_as_two_pairs=pick.random() < 0.5,
        banned=pick.sample(list(Kind)[1:-1], pick.choice([0, 0, 1, 3])),
    )


def parts_of(hands):
    parts = 1
    for hand in hands:
        for count in hand.values():
            parts *= count + 1
    return parts


def puzzle(pick, most_parts=MOST_PARTS):
    """Deal whole shapes, so that chains, bombs and kickers are common."""
    rules = mixed_rules(pick)
    count = min(rules.players, pick.choice([2, 3, 3, 3, 3]))
    deck, hands = Counter(deck_of(rules)), [Counter() for _ in range(count)]
    ranks = ORDER[pick.choice([0, 0, 3, 6]) :]
    sizes = [pick.choice([1, 2, 4, *[12] * 7]) for _ in hands]  # some need feeding
    # One shape is common, so that plays have answers. Often it is the single.
    shapes = SHAPES + pick.choice([[pick.choice(SHAPES)] * 6, [(1, 1)] * 60])
    for _ in range(30):
        hand, most = min(
            pick.sample([*zip(hands, sizes, strict=True)], 2),
            key=lambda both: len(both[0]),
        )
        width, length = pick.choice(shapes)
        start = pick.randrange(len(ranks) - length + 1)
        cards = Counter(ranks[start : start + length] * width)
        cards = Counter("BR") if pick.random() < 0.02 else cards
        if cards <= deck and hand.total() + cards.total() <= most:
            hand += cards
            if parts_of(hands) > most_parts:
                hand -= cards
            else:
                deck -= cards
    if not all(hands):
        return puzzle(pick, most_parts)
    on_table = sorted(deck.elements(), key=ORDER.index)[:9]
    last = pick.choice([None, *pick.choices(legal_moves(on_table, rules=rules), k=1)])
    return Position(
        [list(hand.elements()) for hand in hands],
        turn=pick.choice(rules.roles[:count]),
        last=last,
        passes=pick.randrange(count - 1) if last else 0,
        handicap=0,
        rules=rules,
    )


class Minimax(dict):
    """Whether the landlord wins each position, with no cut at all."""

    def __missing__(self, position):
        if position.winner is not None:
            return position.winner is Role.LANDLORD
        choose = any if position.turn is Role.LANDLORD else all
        moves = sorted(position.legal_moves(), key=len, reverse=True)
        self[position] = choose(self[position.play(move)] for move in moves)
        return self[position]


def puzzles(seed, most_parts=MOST_PARTS):
    """Return a puzzle and some positions that follow from it, and their answers."""
    pick, answers = random.Random(seed), Minimax()
    root = puzzle(pick, most_parts)
    for move in root.legal_moves():
        answers[root.play(move)]
    choices = [position for position in answers if len(position.legal_moves()) > 1]
    return [root, *pick.sample(choices, min(len(choices), MOST_LATER))], answers
