"""The Python twin of the C core: the same names, with the same contracts.

The top of ``src/c/core/core.h`` says which rules of the game both repeat. Most files
here have a namesake under ``src/c``.
"""

from .batch import Hall
from .deals import bot_deals
from .encoding import encode_cards, encode_turn
from .fastpath import (
    quick_classify,
    quick_legal_moves,
    quick_maker,
    quick_position_moves,
    quick_position_play,
    quick_subtract,
)
from .fewest import fewest_moves, plan_lengths
from .move_table import Table
from .options import bot_options
from .packer import Packer
from .perft import perft
from .playouts import playouts
from .rate import bot_ratings
from .rollouts import bot_rollouts
from .shuffle import share_out
from .solve import Solver
from .wild_table import WildTable

__all__ = [
    "Hall",
    "Packer",
    "Solver",
    "Table",
    "WildTable",
    "bot_deals",
    "bot_options",
    "bot_ratings",
    "bot_rollouts",
    "encode_cards",
    "encode_turn",
    "fewest_moves",
    "perft",
    "plan_lengths",
    "playouts",
    "quick_classify",
    "quick_legal_moves",
    "quick_maker",
    "quick_position_moves",
    "quick_position_play",
    "quick_subtract",
    "share_out",
]
