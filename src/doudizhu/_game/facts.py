"""The questions that a Game and its views all answer, from the public state alone."""

from .._cards.hand import Hand
from .._moves.move import PASS, Move
from .._moves.rules import Rules
from .._play.role import SEATS, Role, as_seat, by_seat, role_of, same_side
from .actions import Action
from .phase import Phase
from .public import PublicState
from .scoring import Event, Score, multiplier_of, settle

_BOMB = Event.BOMB  # reading a member off its enum is slow


class PublicFacts:
    __slots__ = ("__weakref__", "_state")
    _state: PublicState

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._state.terms.rules

    @property
    def phase(self) -> Phase:
        """How far the game has come."""
        return self._state.phase

    @property
    def turn(self) -> int | None:
        """The seat that is to act; ``None`` once the game has ended."""
        return self._state.turn

    @property
    def history(self) -> tuple[Action, ...]:
        """Every action so far, with the actual cards of each play."""
        return self._state.history

    @property
    def first_bidder(self) -> int:
        """The seat that bids first."""
        return self._state.terms.first_bidder

    @property
    def base(self) -> int:
        """The highest bid so far, or the base that came with the deal; else 0."""
        return self._state.terms.base

    @property
    def landlord(self) -> int | None:
        """The landlord's seat, once the bidding has ended."""
        return self._state.terms.landlord

    @property
    def shown(self) -> bool:
        """Whether the landlord showed their hand."""
        return self._state.terms.shown

    @property
    def doubled(self) -> frozenset[int]:
        """The seats that doubled."""
        return self._state.terms.doubled

    @property
    def bombs(self) -> int:
        """How many bombs have been played, the rocket included."""
        return len([f for f in self._state.ledger if f.event is _BOMB])

    @property
    def last(self) -> Move | None:
        """The play to beat; ``None`` on a lead and before the play."""
        last = self._state.last
        return None if last is PASS else last

    @property
    def last_seat(self) -> int | None:
        """The seat that played :attr:`last`."""
        return None if self._state.last is PASS else self._state.latest_seat

    @property
    def winner(self) -> int | None:
        """The seat that went out, if one has. A peasant wins for both peasants."""
        return self._state.winner

    @property
    def winners(self) -> frozenset[int]:
        """The seats of the side that won. It is empty until a seat has gone out."""
        winner = self.winner
        if winner is None:
            return frozenset()
        return frozenset(seat for seat in SEATS if self.allies(seat, winner))

    def role(self, seat: int) -> Role | None:
        """Return a seat's role; ``None`` until there is a landlord."""
        seat, landlord = as_seat(seat), self.landlord
        return None if landlord is None else role_of(seat, landlord)

    def allies(self, a: int, b: int) -> bool:
        """Return whether two seats are on one side.

        A seat is always its own ally, and has no other until there is a landlord.

        >>> game = Game.deal(1, landlord=0)
        >>> game.allies(1, 2), game.allies(0, 1)
        (True, False)
        """
        one, other = self.role(a), self.role(b)
        if one is None or other is None:
            return as_seat(a) == as_seat(b)
        return same_side(one, other)

    def played(self, seat: int) -> Hand:
        """Return all the cards that a seat has played.

        >>> Game.deal(1, landlord=0, rules=Rules.DOUZERO).play("♠3 ♣3").played(0)
        Hand('♠3 ♣3')
        """
        return self._state.played[as_seat(seat)]

    def multiplier(self, seat: int) -> int:
        """Return what a seat wins or loses for each point of the base, so far.

        The landlord's is the sum of the peasants'. Until there is a landlord it is
        1, and a spring counts only once the game is over.
        """
        role = self.role(seat)
        return 1 if role is None else multiplier_of(role, self._state.ledger)

    def _score(self) -> Score:
        """Score a game in which a seat went out."""
        landlord_won = self.winner == self.landlord
        return settle(self.base, landlord_won, self._state.ledger)

    def _points(self, result: Score | None) -> tuple[int, ...] | None:
        """Return a score by seat. If there is none, a void deal has zeros."""
        landlord = self.landlord
        if result is not None and landlord is not None:
            return by_seat((result.landlord, result.down, result.up), landlord)
        return (0,) * len(SEATS) if self.phase is Phase.VOID else None
