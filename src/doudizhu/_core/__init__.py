"""The Python twin of the C core: the same names, with the same contracts.

The top of ``src/c/core/core.h`` says which rules of the game both repeat. Most files
here have a namesake under ``src/c``.
"""

from .fewest import fewest_moves, plan_lengths
from .packer import Packer
from .perft import perft
from .playouts import playouts
from .shortcuts import (
    quick_classify,
    quick_legal_moves,
    quick_maker,
    quick_position_moves,
    quick_position_play,
)
from .solve import Solver
from .table import Table
from .wild_table import WildTable

__all__ = [
    "Packer",
    "Solver",
    "Table",
    "WildTable",
    "fewest_moves",
    "perft",
    "plan_lengths",
    "playouts",
    "quick_classify",
    "quick_legal_moves",
    "quick_maker",
    "quick_position_moves",
    "quick_position_play",
]
