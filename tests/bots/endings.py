"""Endgames that a game of Rules.DOUZERO really reaches."""

import collections

from doudizhu import DECK, Game, Hand, Rules


def ending(*hands):
    """Return a game with these hands left, by role, and the landlord at seat 0 to lead.

    The other cards have been played as singles, so that each seat has the lead in turn.
    A seat takes the lead when its highest card beats the previous seat's lowest card.
    """
    gone = collections.deque(Hand(DECK).without_suits() - "".join(hands))
    sizes = [dealt - len(hand) for dealt, hand in zip((20, 17, 17), hands, strict=True)]
    lows = [gone.popleft() for _ in range(3)]
    highs = [gone.pop() for _ in range(3)]
    runs = [
        [highs[seat], *[gone.pop() for _ in range(size - 2)], lows[seat]]
        for seat, size in enumerate(sizes)
    ]
    first, *others = [[*run, *Hand(h)] for run, h in zip(runs, hands, strict=True)]
    game = Game.from_deal(
        [first[3:], *others], first[:3], landlord=0, rules=Rules.DOUZERO
    )
    for seat, run in [(0, runs[0][1:]), (1, runs[1]), (2, runs[2]), (0, runs[0][:1])]:
        for card in run:
            while game.turn != seat:
                game = game.play("pass")
            game = game.play([card])
    return game.play("pass").play("pass")
