"""A game with all its cards open, for logs and replays. Players must not see this."""

from collections.abc import Iterable

from .._cards.card import Card
from .._cards.hand import any_hand
from .._game.game import Game
from .._moves.move import Move
from .describe import points_words
from .translator import Translator


class Narrator(Translator):
    """In English, it spells cards and moves as programs and records do: 888+6."""

    def move(self, move: Move) -> str:
        return str(move) if self.lang == "en" else super().move(move)

    def hand(self, cards: Iterable[Card]) -> str:
        return str(any_hand(cards) or "-") if self.lang == "en" else super().hand(cards)

    def all_cards(self, game: Game) -> str:
        lines = [
            self.say(
                "log_landlord" if seat == game.landlord else "log_hand",
                seat=seat,
                cards=hand.without_suits(),
            )
            for seat, hand in enumerate(game.hands)
        ]
        lines.append(self.say("log_kitty", cards=game.kitty.without_suits()))
        if game._deal.wild:
            lines.append(self.say("log_wild", ranks=game._deal.wild))
        return "\n".join(lines)

    def latest_state(self, game: Game) -> str:
        """Say who is to act, or how the game ended."""
        if game.points is not None:
            points = points_words(self, game.points)
            return self.say("log_end", phase=game.phase, points=points)
        phrase = "log_to_beat" if game.last else "log_to_act"
        return self.say(phrase, phase=game.phase, turn=game.turn, last=game.last)

    def whole_game(self, game: Game) -> str:
        return f"{self.all_cards(game)}\n{self.latest_state(game)}"
