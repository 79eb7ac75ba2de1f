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


def describe_cards(game: Game) -> str:
    """List all the cards, hidden ones too."""
    lines = []
    for seat, hand in enumerate(game.hands):
        note = " (landlord)" if seat == game.landlord else ""
        lines.append(f"seat {seat}: {hand.without_suits() or '-'}{note}")
    return "\n".join([*lines, f"kitty:  {game.kitty.without_suits()}"])


def describe_game(game: Game) -> str:
    return f"{describe_cards(game)}\n{describe_state(game)}"
