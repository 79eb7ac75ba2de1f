"""The rules of Dou Dizhu (斗地主), as QQ Games plays it.

>>> move = classify("8 8 6 8")
>>> [str(m) for m in legal_moves("3 999 BR", last=move)]
['999+3', '999+B', '999+R', 'BR', 'pass']
"""

from ._base import old_paths as _old_paths
from ._base import publishing as _publishing
from ._base.backend import BACKEND
from ._base.errors import (
    DoudizhuError,
    IllegalMoveError,
    InvalidCardsError,
    MalformedError,
    NoPatternError,
    ParseError,
    Reason,
    RecordError,
)
from ._cards.card import DECK, Card, Rank, Suit
from ._cards.hand import Hand
from ._game.actions import Action, Bid, Double, Flee, Play, Show
from ._game.game import Game
from ._game.phase import Phase
from ._game.scoring import Event, Factor, Score, flee_penalty, score
from ._game.seen import PublicView
from ._game.view import View
from ._moves.move import PASS, Cards, Move
from ._moves.patterns import Kind
from ._moves.rules import Rules
from ._play.hints import hints
from ._play.plays import beats, classify, legal_moves, readings
from ._play.position import Position
from ._play.referee import check_play
from ._play.role import Role
from ._words.describing import describe

__version__ = "1.1.0"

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
    "MalformedError",
    "Move",
    "NoPatternError",
    "ParseError",
    "Phase",
    "Play",
    "Position",
    "PublicView",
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
    "describe",
    "flee_penalty",
    "hints",
    "legal_moves",
    "readings",
    "score",
]

_publishing.publish(globals())

_old_paths.keep_path("doudizhu._cards", Card=Card)
_old_paths.keep_path("doudizhu._game", Game=Game)
_old_paths.keep_path("doudizhu._hand", Hand=Hand)
_old_paths.keep_path("doudizhu._move", Move=Move)
_old_paths.keep_path("doudizhu._position", Position=Position)
_old_paths.keep_path("doudizhu._table", Table=_old_paths.SharedMethods())
_old_paths.keep_path("doudizhu._view", View=View)
