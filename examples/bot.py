"""A Monte Carlo bot, and its win rate against random play.

    python examples/bot.py [GAMES [PRESET]]

For each legal move it imagines some deals that agree with what it knows, plays
random games from there, and takes the move after which its side won most often.
"""

import random
import sys

from doudizhu import Game, Move, Role, Rules, View, search

SAMPLES = 12
PLAYOUTS = 15


def choose(view: View, rng: random.Random) -> Move:
    """Pick a move, knowing only what the view shows."""
    moves = view.legal_moves()
    if len(moves) == 1:
        return moves[0]
    positions = [view.sample(rng.getrandbits(64)) for _ in range(SAMPLES)]

    def wins(move: Move) -> int:
        by_landlord = 0
        for position in positions:
            seed = rng.getrandbits(64)
            results = search.playouts(position.play(move), PLAYOUTS, seed=seed)
            by_landlord += results[Role.LANDLORD]
        return by_landlord if view.seat == view.landlord else -by_landlord

    return max(moves, key=wins)


def landlord_wins(seed: int, bots: set[int], rules: Rules) -> bool:
    """Play one deal. Seat 0 is the landlord, and other seats than *bots* guess."""
    game = Game.deal(seed, landlord=0, rules=rules.replace(declarations=False))
    rng = random.Random(seed)
    while game.turn is not None:
        view = game.view(game.turn)
        move = (
            choose(view, rng) if view.seat in bots else rng.choice(view.legal_moves())
        )
        game = game.play(move)
    return game.winner == 0


def main(games: int | str = 100, preset: str = "QQ") -> None:
    rules = getattr(Rules, preset.upper())
    for who, bots in [
        ("nobody", set()),
        ("the landlord", {0}),
        ("every peasant", set(range(1, rules.players))),
    ]:
        won = sum(landlord_wins(seed, bots, rules) for seed in range(int(games)))
        print(f"with the bot as {who}, the landlord won {won} of {games}")


if __name__ == "__main__":
    main(*sys.argv[1:])
