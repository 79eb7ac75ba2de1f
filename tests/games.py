"""Games to test with."""

import functools
import random

from doudizhu import Game, Rules

# With the kitty the first hand is 333444555666777+89TJQ. The others hold four bombs
# between them, the rocket included.
HANDS = ["33344455566677789", "3456TTTJJJQQQKKKK", "7888999AAAA2222BR"]
KITTY = "TJQ"


def random_game(seed, rules=Rules.QQ):
    """Play a seeded deal to its end with random actions."""
    game, pick = Game.deal(seed, rules=rules), random.Random(seed)
    while actions := game.legal_actions():
        game = game.apply(pick.choice(actions))
    return game


def moments(game):
    """Return a game at each step, from the deal on."""
    return [*moments(game.previous), game] if game.previous else [game]


def played(game, plays):
    return functools.reduce(Game.play, plays.split(), game)


def given_deal(landlord=0, **options):
    """Return the deal above, with its first hand at the first bidder's seat."""
    hands = HANDS[-landlord:] + HANDS[:-landlord]
    return Game.from_deal(hands, KITTY, first_bidder=landlord, **options)


def declared(landlord=0, base=3, shown=False, down=False, up=False):
    game = given_deal(landlord).bid(base)
    if base < 3:
        game = game.bid(0).bid(0)
    return game.show(shown).double(down).double(up)
