"""What is public in a game, and so is the same in a Game and in every View of it."""

from __future__ import annotations

from enum import StrEnum, auto
from typing import Any, NamedTuple

from .._base.frozen import setters
from .._cards.hand import Hand
from .._moves.move import PASS, Move
from .._moves.patterns import BOMB_KINDS
from .._moves.rules import Rules
from .._play.hints import hints
from .._play.referee import legal_moves
from .._play.role import ROLES, SEATS, Role, as_seat
from .actions import Action, Bid, Double, Play, Show, known_play
from .scoring import Score, score

TOP_BID = 3


class Phase(StrEnum):
    """How far a game has come."""

    BIDDING = auto()
    DECLARING = auto()  #: Showing and doubling.
    PLAYING = auto()
    OVER = auto()  #: Someone went out, or left after the bidding.
    VOID = auto()  #: All passed, or someone left during the bidding.


# Reading a member off its enum is slow, and this one is needed on every turn.
PLAYING = Phase.PLAYING


class Terms(NamedTuple):
    """The facts that are settled before the first lead."""

    rules: Rules
    first_bidder: int
    base: int = 0
    landlord: int | None = None
    shown: bool = False
    doubled: frozenset[int] = frozenset()


class Table:
    """The base of Game and View."""

    __slots__ = ("_action", "_terms", "phase", "turn")

    phase: Phase
    """How far the game has come."""
    turn: int | None
    """The seat that is to act; ``None`` once the game has ended."""
    _terms: Terms
    _action: Action | None  # the last of the history

    @property
    def history(self) -> tuple[Action, ...]:
        """Every action so far, with the actual cards of each play."""
        raise NotImplementedError

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._terms.rules

    @property
    def first_bidder(self) -> int:
        """The seat that bids first."""
        return self._terms.first_bidder

    @property
    def base(self) -> int:
        """The highest bid so far; 0 before there is one."""
        return self._terms.base

    @property
    def landlord(self) -> int | None:
        """The landlord's seat, once the bidding has ended."""
        return self._terms.landlord

    @property
    def shown(self) -> bool:
        """Whether the landlord showed their hand."""
        return self._terms.shown

    @property
    def doubled(self) -> frozenset[int]:
        """The seats that doubled."""
        return self._terms.doubled

    @property
    def bombs(self) -> int:
        """How many bombs have been played, the rocket included."""
        return _bombs(self._plays())

    @property
    def last(self) -> Move | None:
        """The play to beat; ``None`` on a lead and before the play."""
        return self._round()[0] or None

    @property
    def last_seat(self) -> int | None:
        """The seat that played :attr:`last`."""
        last, passes = self._round()
        return self._plays()[-1 - passes].seat if last else None

    @property
    def winner(self) -> int | None:
        """The seat that went out, if one has. A peasant wins for both peasants."""
        if self.turn is None and isinstance(self._action, Play):
            return self._action.seat
        return None

    def role(self, seat: int) -> Role | None:
        """Return a seat's role; ``None`` until there is a landlord."""
        seat = as_seat(seat)
        return None if self.landlord is None else ROLES[self._after_landlord(seat)]

    def multiplier(self, seat: int) -> int:
        """Return what a seat wins or loses for each point of the base, so far.

        The landlord's is the sum of the peasants'. Until there is a landlord it is
        1, and a spring counts only once the game is over.
        """
        role = self.role(seat)
        return 1 if role is None else abs(self._score(base=1)[role])

    def legal_bids(self) -> tuple[int, ...]:
        """Return the bids that may be made now, 0 (a pass) first."""
        if self._acting_hand(Phase.BIDDING) is None:
            return ()
        return (0, *range(self.base + 1, TOP_BID + 1))

    def legal_moves(self) -> tuple[Move, ...]:
        """Return the moves that may be played now, as :func:`legal_moves` does."""
        hand = self._acting_hand(PLAYING)
        if hand is None:
            return ()
        return legal_moves(hand, self._round()[0], rules=self._terms.rules)

    def hints(self) -> tuple[Move, ...]:
        """Return the plays that may be made now, as :func:`hints` does."""
        hand = self._acting_hand(PLAYING)
        return () if hand is None else hints(hand, self.last, rules=self.rules)

    def legal_actions(self) -> tuple[Action, ...]:
        """Return the actions that may be taken now, in any phase, except leaving."""
        seat = self.turn
        if seat is None:
            return ()
        if moves := self.legal_moves():
            return tuple([known_play(seat, move, None) for move in moves])
        if self._acting_hand(Phase.DECLARING) is not None:
            declaration = Show if seat == self.landlord else Double
            return declaration(seat, False), declaration(seat, True)
        return tuple(Bid(seat, value) for value in self.legal_bids())

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash(tuple(self.__getstate__().values()))

    def __getstate__(self) -> dict[str, Any]:
        """Return all that makes this what it is, under public names."""
        raise NotImplementedError

    def _acting_hand(self, phase: Phase) -> Hand | None:
        """Return the hand of the seat to act, if it is known and this is the phase."""
        raise NotImplementedError

    def _round(self) -> tuple[Move, int]:
        """Return the play to beat (PASS if there is none), and the passes since."""
        raise NotImplementedError

    def _plays(self) -> list[Play]:
        return [action for action in self.history if type(action) is Play]

    def _after_landlord(self, seat: int) -> int:
        assert self.landlord is not None
        return (seat - self.landlord) % len(SEATS)

    def _doubled_roles(self) -> list[Role]:
        return [ROLES[self._after_landlord(seat)] for seat in self.doubled]

    def _score(self, base: int) -> Score:
        """Score the game as it stands; the signs mean something only at the end."""
        winner, landlord = self.winner, self.landlord
        plays = [play for play in self._plays() if play.move is not PASS]
        by_landlord = len([play for play in plays if play.seat == landlord])
        spring = by_landlord == (len(plays) if winner == landlord else 1)
        return score(
            base=base,
            landlord_won=winner == landlord,
            bombs=_bombs(plays),
            spring=spring and winner is not None,
            shown=self.shown,
            doubled=self._doubled_roles(),
        )

    def _by_seat(self, result: Score) -> tuple[int, ...]:
        by_role = result.landlord, result.down, result.up
        return tuple([by_role[self._after_landlord(seat)] for seat in SEATS])


def _bombs(plays: list[Play]) -> int:
    return len([play for play in plays if play.move.kind in BOMB_KINDS])


set_phase, set_turn, set_terms, set_action = setters(
    Table, "phase", "turn", "_terms", "_action"
)
