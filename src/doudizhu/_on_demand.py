"""The public names of games and words, which ``doudizhu`` loads when one is first used.

They are half of the package, and a program that only lists moves needs none of them.
Import this before handing a user any of these, as it gives them their public paths.
"""

from ._base import publishing
from ._game.actions import Action, Bid, Double, Flee, Grab, Play, Show
from ._game.game import Game
from ._game.multipliers import Event, Factor
from ._game.phase import Phase
from ._game.public_view import PublicView
from ._game.scoring import flee_penalty, flee_score, score
from ._game.settlement import Score
from ._game.view import View
from ._words.describe import describe

__all__ = [
    "Action",
    "Bid",
    "Double",
    "Event",
    "Factor",
    "Flee",
    "Game",
    "Grab",
    "Phase",
    "Play",
    "PublicView",
    "Score",
    "Show",
    "View",
    "describe",
    "flee_penalty",
    "flee_score",
    "score",
]

publishing.publish(globals(), "doudizhu")
