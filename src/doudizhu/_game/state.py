"""What everyone at the table knows. A Game and each view of it share one of these.

It holds no hidden card, and follows from the terms and the history alone. Each phase
has a file that says who acts, what they may do and what state comes next: ``auction``
or ``grabbing``, ``declaring`` and ``card_play``.
"""

import operator
from typing import Any, NamedTuple

import attrs

from .._base.frozen import fills
from .._cards.hand import Hand
from .._cards.wild_ranks import Wild
from .._moves.move import PASS, Move
from .._rules.rules import Rules
from .actions import Action
from .multipliers import Factor
from .phase import Phase


class FaceDown(NamedTuple):
    """What lies face down until there is a landlord. A view has only what was shown."""

    kitty: Hand | None
    wild: Wild


class Setup(NamedTuple):
    """The facts that are settled before the first lead."""

    rules: Rules
    first_bidder: int
    base: int = 0
    landlord: int | None = None
    appointed: bool = False  # whether the landlord came with the deal, and did not bid
    kitty: Hand | None = None  # until there is a landlord, it is hidden
    open_hands: tuple[int, ...] = ()  # the seats that showed before the deal
    handicap: int = 0
    shown: bool = False  # whether the landlord's hand is open, since whenever
    doubled: frozenset[int] = frozenset()
    wild: Wild = ()  # those that have been shown


# Nothing ever changes one. It is not frozen because every turn makes one, and a frozen
# one takes several times as long to make.
@attrs.define(unsafe_hash=True, weakref_slot=False, on_setattr=attrs.setters.NO_OP)
class PublicState:
    """One moment of a game."""

    setup: Setup
    phase: Phase
    turn: int | None
    played: tuple[Hand, ...]  # by seat
    history: tuple[Action, ...] = ()
    ledger: tuple[Factor, ...] = ()  # the multipliers so far, as they came
    last: Move = PASS  # the play to beat, or PASS on a lead
    passes: int = 0  # since that play
    latest_seat: int | None = None  # of the latest play that was not a pass
    winner: int | None = None

    def counts(self) -> tuple[int, ...]:
        """Return how many cards each seat holds."""
        deck = self.setup.rules._deck
        counts = [deck.hand_size - len(cards) for cards in self.played]
        if self.setup.landlord is not None:
            counts[self.setup.landlord] += deck.kitty_size
        return tuple(counts)

    def replace(self, **changes: Any) -> "PublicState":
        state = make_state(*_fields_of(self))
        for name, value in changes.items():
            setattr(state, name, value)
        return state

    def after(self, action: Action, **changes: Any) -> "PublicState":
        """Return this state with one more action in its history, and other changes."""
        return self.replace(history=(*self.history, action), **changes)


_FIELDS = [*attrs.fields_dict(PublicState)]
_fields_of = operator.attrgetter(*_FIELDS)
make_state = fills(PublicState, *_FIELDS)(PublicState)  # which takes every field
