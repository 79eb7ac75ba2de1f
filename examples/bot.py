"""A Monte Carlo bot of your own, and how it does against the library's.

    python examples/bot.py [DEALS [PRESET]]

For each legal move it samples some deals that agree with what it knows, plays
random games from there, and takes the move after which its side won most often.
"""

import sys

from doudizhu import Action, Move, Phase, Play, Role, Rules, View, bots, search

SAMPLES = 12
PLAYOUTS = 15


def choose(view: View) -> Action:
    """Pick an action, knowing only what the view shows."""
    moves = view.legal_moves()
    if view.phase is not Phase.PLAYING or len(moves) == 1:
        return bots.Basic()(view)
    positions = [view.sample(seed) for seed in range(SAMPLES)]

    def wins(move: Move) -> int:
        by_landlord = sum(
            search.playouts(position.play(move), PLAYOUTS, seed=seed)[Role.LANDLORD]
            for seed, position in enumerate(positions)
        )
        return by_landlord if view.seat == view.landlord else -by_landlord

    return Play(view.seat, max(moves, key=wins))


def main(deals: int | str = 100, preset: str = "DOUZERO") -> None:
    rules = getattr(Rules, preset.upper())
    for opponent in (bots.Random(), bots.Basic()):
        result = bots.duel(choose, opponent, int(deals), rules=rules)
        low, high = result.wp_interval
        name = type(opponent).__name__
        print(f"against {name} it won {result.wp:.0%} ({low:.0%} to {high:.0%})")


if __name__ == "__main__":
    main(*sys.argv[1:])
