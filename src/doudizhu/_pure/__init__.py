"""The Python twin of the C core: the same names, doing the same things.

Neither knows a rule of the game. Each file here has a namesake in ``src/c``.
"""

from .packer import Packer
from .shortcuts import (
    quick_classify,
    quick_legal_moves,
    quick_position_moves,
    quick_position_play,
)
from .table import Table

__all__ = [
    "Packer",
    "Table",
    "quick_classify",
    "quick_legal_moves",
    "quick_position_moves",
    "quick_position_play",
]
