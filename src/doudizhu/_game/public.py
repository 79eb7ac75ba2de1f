"""What everyone at the table knows. A Game and each View of it share one of these.

It holds no hidden card, and follows from the terms and the history alone. Each phase
has a file that says who acts, what they may do and what state comes next: ``auction``,
``declaring`` and ``card_play``.
"""

from typing import Any, NamedTuple

from .._cards.deck import HAND_SIZE
from .._cards.hand import Hand
from .._cards.piles import NO_CARDS
from .._moves.move import PASS, Move
from .._moves.rules import Rules
from .._play.role import SEATS
from .actions import Action
from .phase import Phase
from .scoring import Factor


class Terms(NamedTuple):
    """The facts that are settled before the first lead."""

    rules: Rules
    first_bidder: int
    base: int = 0
    landlord: int | None = None
    appointed: bool = False  # whether the landlord came with the deal, and did not bid
    kitty: Hand | None = None  # until there is a landlord, it is hidden
    shown: bool = False
    doubled: frozenset[int] = frozenset()


class PublicState(NamedTuple):
    """One moment of a game. Whatever is a tuple of three is by seat."""

    terms: Terms
    phase: Phase
    turn: int | None
    history: tuple[Action, ...] = ()
    ledger: tuple[Factor, ...] = ()  # the multipliers so far, as they came
    counts: tuple[int, ...] = (HAND_SIZE,) * len(SEATS)
    played: tuple[Hand, ...] = (NO_CARDS,) * len(SEATS)
    kitty_left: Hand = NO_CARDS  # what the landlord has not yet played of the kitty
    last: Move = PASS  # the play to beat, or PASS on a lead
    passes: int = 0  # since that play
    latest_seat: int | None = None  # of the latest play that was not a pass

    def after(self, action: Action, **changes: Any) -> "PublicState":
        """Return this state with one more action in its history, and other changes."""
        return self._replace(history=(*self.history, action), **changes)


def with_item(items: tuple[Any, ...], seat: int, item: object) -> tuple[Any, ...]:
    """Return a tuple by seat, with another item for one seat."""
    changed = [*items]
    changed[seat] = item
    return tuple(changed)
