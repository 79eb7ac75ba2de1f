"""The rules of Dou Dizhu (斗地主), as QQ Games plays it.

>>> move = classify("8 8 6 8")
>>> [str(m) for m in legal_moves("3 999 BR", last=move)]
['999+3', '999+B', '999+R', 'BR', 'pass']
"""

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
from ._hand import Cards, Hand
from ._move import PASS, Move
from ._patterns import Kind
from ._plays import beats, check_play, classify, legal_moves, readings
from ._role import Role
from ._rules import Rules
from ._scoring import Event, Factor, Score, flee_penalty, score

__version__ = "1.0.0"

__all__ = [
    "BACKEND",
    "DECK",
    "PASS",
    "Card",
    "Cards",
    "DoudizhuError",
    "Event",
    "Factor",
    "Hand",
    "IllegalMoveError",
    "InvalidCardsError",
    "Kind",
    "Move",
    "NoPatternError",
    "ParseError",
    "Rank",
    "Reason",
    "RecordError",
    "Role",
    "Rules",
    "Score",
    "Suit",
    "beats",
    "check_play",
    "classify",
    "flee_penalty",
    "legal_moves",
    "readings",
    "score",
]

# Pickles name a class by its module, and must outlive the private ones.
for _value in [globals()[_name] for _name in __all__]:
    if callable(_value) and _value.__module__.startswith(__name__):
        _value.__module__ = __name__
del _value
