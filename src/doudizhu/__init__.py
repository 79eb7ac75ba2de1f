"""The rules of Dou Dizhu (斗地主), as QQ Games plays it.

>>> move = classify("8 8 6 8")
>>> [str(m) for m in legal_moves("3 999 BR", last=move)]
['999+3', '999+B', '999+R', 'BR', 'pass']
"""

from ._actions import Action, Bid, Double, Flee, Play, Show
from ._backend import BACKEND
from ._cards import DECK, Card, Rank, Suit
from ._errors import (
    DoudizhuError,
    IllegalMoveError,
    InvalidCardsError,
    NoPatternError,
    ParseError,
    Reason,
    RecordError,
)
from ._game import Game
from ._hand import Cards, Hand
from ._hints import hints
from ._move import PASS, Move
from ._patterns import Kind
from ._plays import beats, check_play, classify, legal_moves, readings
from ._position import Position
from ._role import Role
from ._rules import Rules
from ._scoring import Event, Factor, Score, flee_penalty, score
from ._table import Phase
from ._view import View

__version__ = "1.0.0"

__all__ = [
    "BACKEND",
    "DECK",
    "PASS",
    "Action",
    "Bid",
    "Card",
    "Cards",
    "Double",
    "DoudizhuError",
    "Event",
    "Factor",
    "Flee",
    "Game",
    "Hand",
    "IllegalMoveError",
    "InvalidCardsError",
    "Kind",
    "Move",
    "NoPatternError",
    "ParseError",
    "Phase",
    "Play",
    "Position",
    "Rank",
    "Reason",
    "RecordError",
    "Role",
    "Rules",
    "Score",
    "Show",
    "Suit",
    "View",
    "beats",
    "check_play",
    "classify",
    "flee_penalty",
    "hints",
    "legal_moves",
    "readings",
    "score",
]

# Pickles name a class by its module, and must outlive the private ones.
for _value in [globals()[_name] for _name in __all__]:
    if callable(_value) and _value.__module__.startswith(__name__):
        _value.__module__ = __name__
del _value
