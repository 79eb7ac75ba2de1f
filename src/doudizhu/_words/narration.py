"""Games in plain ASCII words, for terminals and logs."""

from .._game.actions import Action, Bid, Double, Play, Show
from .._game.game import Game


def describe_action(action: Action) -> str:
    """Say what a player does, such as "bids 2"."""
    match action:
        case Bid(_, value):
            return f"bids {value}" if value else "does not bid"
        case Show(_, yes):
            return "shows their hand" if yes else "does not show"
        case Double(_, yes):
            return "doubles" if yes else "does not double"
        case Play(_, move, _):
            return f"plays {move}" if move else "passes"
    return "leaves"


def describe_state(game: Game) -> str:
    """Say who is to act, or how the game ended."""
    if game.points is None:
        to_beat = f", to beat {game.last}" if game.last else ""
        return f"{game.phase}: seat {game.turn} is to act{to_beat}"
    points = ", ".join(f"seat {seat} {n:+}" for seat, n in enumerate(game.points))
    return f"{game.phase}: {points}"


def describe_table(game: Game) -> str:
    """List all the cards, hidden ones too, and the state."""
    lines = [
        f"seat {seat}: {hand.without_suits() or '-'}"
        + " (landlord)" * (seat == game.landlord)
        for seat, hand in enumerate(game.hands)
    ]
    return "\n".join(
        [*lines, f"kitty:  {game.kitty.without_suits()}", describe_state(game)]
    )
