"""The rules of Dou Dizhu (斗地主), as QQ Games plays it.

>>> move = classify("8 8 6 8")
>>> [str(m) for m in legal_moves("3 999 BR", last=move)]
['999+3', '999+B', '999+R', 'BR', 'pass']
"""

import sys as _sys
import typing as _typing

from . import _game as _game
from ._backend import BACKEND
from ._base import old_paths as _old_paths
from ._base import publishing as _publishing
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
from ._moves.bidding import Bidding
from ._moves.move import PASS, Cards, Move
from ._patterns import Kind
from ._play.classify import beats, best_readings, classify, legal_moves, readings
from ._play.hints import hints
from ._play.position import Position
from ._play.referee import check_play
from ._rules.role import Role
from ._rules.rules import Rules
from ._rules.stakes import Stakes

if _typing.TYPE_CHECKING:
    from ._on_demand import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import _on_demand

        globals().update({n: getattr(_on_demand, n) for n in _on_demand.__all__})
        # This function slows every look-up in its module. Without the GIL, another
        # thread could be just about to look for it.
        if getattr(_sys, "_is_gil_enabled", lambda: True)():
            globals().pop("__getattr__", None)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__version__ = "2.0.0"

__all__ = [
    "BACKEND",
    "DECK",
    "PASS",
    "Action",
    "Bid",
    "Bidding",
    "Card",
    "Cards",
    "Double",
    "DoudizhuError",
    "Event",
    "Factor",
    "Flee",
    "Game",
    "Grab",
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
    "Stakes",
    "Suit",
    "View",
    "beats",
    "best_readings",
    "check_play",
    "classify",
    "describe",
    "flee_penalty",
    "flee_score",
    "hints",
    "legal_moves",
    "readings",
    "score",
]

_publishing.publish(globals(), __name__)

for _path, _name in [
    ("_cards", "Card"),
    ("_game", "Game"),
    ("_hand", "Hand"),
    ("_move", "Move"),
    ("_position", "Position"),
    ("_view", "View"),
]:
    _old_paths.keep_path_on_demand(f"doudizhu.{_path}", _name)
_old_paths.keep_path("doudizhu._table", Table=_old_paths.SharedMethods())
