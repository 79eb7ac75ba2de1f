"""What all parts of the bots' policy use. ``src/c/bots`` describes the policy."""

from typing import Any, Generic, TypeAlias, TypeVar

from .move_table import LEAD
from .plan import Plan, planner_for
from .search import AnyTable, Check, State, after, winner
from .wild_table import WildTable

M = TypeVar("M")

# The table, a state, the cards that are not yet played, the forbidden traits, a check,
# and two arrays of int16: four values for each group (see Shape), and the weights.
Turn: TypeAlias = tuple[AnyTable[M], State, int, int, Check, bytes, bytes]
Option: TypeAlias = tuple[int, int]  # a move's cards and group; 0 and LEAD for the pass


class Bot(Generic[M]):
    """The arguments of one call to the policy, and a count of the work that it does."""

    def __init__(self, turn: Turn[M]) -> None:
        self.moves, self.state, self.live, self.forbidden, self.check, *data = turn
        moves, (shapes, self.weights) = self.moves, data
        self.table = moves._table if isinstance(moves, WildTable) else moves
        self.wild = moves._wild if isinstance(moves, WildTable) else 0
        self.planner = planner_for(self.table, shapes)
        self.shapes = self.planner.shapes  # the pass and wild bombs have no shape
        self.work = 0  # a measure of time that is the same on every machine

    def plan(self, hand: int) -> Plan:
        """Return the best plan for a hand, ignoring its wild cards."""
        return self.planner.plan(hand & ~self.wild)

    def is_bomb(self, option: Option) -> bool:
        cards, group = option
        return bool(self.shapes[group].is_bomb if group in self.shapes else cards)


def option_of(move: Any) -> Option:
    return move._counts, move._group


def goes_out(state: State, cards: int) -> bool:
    return winner(after(state, cards, LEAD)) is not None
