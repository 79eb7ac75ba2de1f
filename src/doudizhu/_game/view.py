"""What one seat may know: the public state, and the hands that it can see."""

from __future__ import annotations

from typing import Any, final

from .._base.drawable import Drawable
from .._base.frozen import new
from .._cards.deck import share_out
from .._cards.hand import Hand
from .._cards.piles import NO_CARDS, not_among, rest_of_deck, together
from .._moves.move import Move
from .._moves.rules import options
from .._play.hints import hints
from .._play.plays import legal_moves
from .._play.position import Position
from .._play.role import PLAYERS, ROLES, SEATS, by_role
from . import auction, course
from .actions import Action, Play
from .codec import encode_action, encode_cards, format_of
from .dealing import appointment, first_state
from .facts import PublicFacts
from .phase import PLAYING
from .public import PublicState


@final
class View(PublicFacts, Drawable):
    """A game as one seat knows it, from :meth:`Game.view`. It is safe to send.

    It holds no hidden card and no seed, not even privately. The ``legal_…`` methods
    and :meth:`hints` give ``()`` unless it is this seat's turn.

    >>> view = Game.deal(1, first_bidder=0).bid(3).view(1)
    >>> view.counts, len(view.hand), len(view.unseen)
    ((20, 17, 17), 17, 37)
    """

    __slots__ = ("_hand", "_seat", "_shown_hand")
    _seat: int
    _hand: Hand
    _shown_hand: Hand | None

    def __init__(self) -> None:
        raise TypeError("get a view from Game.view")

    @property
    def seat(self) -> int:
        """The seat that sees this."""
        return self._seat

    @property
    def hand(self) -> Hand:
        """Its cards."""
        return self._hand

    @property
    def counts(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return self._public.counts()

    @property
    def kitty(self) -> Hand | None:
        """The kitty; ``None`` while it is hidden."""
        return self._public.terms.kitty

    @property
    def shown_hand(self) -> Hand | None:
        """The cards that the landlord holds now, if they showed their hand."""
        return self._shown_hand

    @property
    def unseen(self) -> Hand:
        """The card counter (记牌器): all cards that are neither held nor played."""
        return rest_of_deck((self._hand, *self._public.played))

    @property
    def points(self) -> tuple[int, ...] | None:
        """Each seat's points, as :attr:`Game.points`, but ``None`` after a leaving.

        That penalty counts the bombs in hidden hands, so sending it is the server's
        choice.
        """
        return self._points(None if self.winner is None else self._score())

    def legal_bids(self) -> tuple[int, ...]:
        """Return the bids that this seat may make now, 0 (a pass) first."""
        return auction.legal_bids(self._public) if self._acts() else ()

    def legal_moves(self) -> tuple[Move, ...]:
        """Return the moves that this seat may play now, as :func:`legal_moves` does."""
        state = self._public
        if state.phase is not PLAYING or not self._acts():
            return ()
        return legal_moves(self._hand, state.last, rules=state.terms.rules)

    def legal_actions(self) -> tuple[Action, ...]:
        """Return what this seat may do now, in any phase, except leaving."""
        return course.choices(self._public, self.legal_moves()) if self._acts() else ()

    def hints(self) -> tuple[Move, ...]:
        """Return the plays that this seat may make now, as :func:`hints` does."""
        if self.phase is not PLAYING or not self._acts():
            return ()
        return hints(self._hand, self.last, rules=self.rules)

    def sample(self, seed: int | None = None) -> Position:
        """Return a random position that agrees with all that this seat knows.

        It keeps the counts and a shown hand, and leaves the unplayed cards of the
        kitty with the landlord. The other unseen cards are dealt uniformly.

        >>> position = Game.deal(1, first_bidder=0).bid(3).view(1).sample(seed=5)
        >>> [len(hand) for hand in position.hands]
        [20, 17, 17]

        :raises IllegalMoveError: until there is a landlord.
        """
        state, landlord, kitty = self._public, self.landlord, self.kitty
        if landlord is None or kitty is None:
            raise course.wrong_phase(state, "sample a position without a landlord")
        known = [NO_CARDS] * PLAYERS
        known[landlord] = self._shown_hand or not_among(kitty, state.played[landlord])
        known[self._seat] = self._hand
        missing = [n - len(cards) for n, cards in zip(self.counts, known, strict=True)]
        drawn = share_out(rest_of_deck((*known, *state.played)), missing, seed)
        turns = len([action for action in state.history if type(action) is Play])
        return Position(
            by_role(tuple(map(together, known, drawn)), landlord),
            turn=ROLES[turns % PLAYERS],
            last=state.last,
            passes=state.passes,
            rules=self.rules,
        )

    def to_dict(self) -> dict[str, Any]:
        """Return the view as JSON values, with cards and actions as in a record.

        >>> Game.deal(1, first_bidder=0).bid(1).view(1).to_dict()["history"]
        [{'seat': 0, 'bid': 1}]
        """
        points = self.points
        return {
            "format": format_of(self._public),
            "rules": options(self.rules),
            "seat": self.seat,
            "phase": self.phase.value,
            "turn": self.turn,
            "first_bidder": self.first_bidder,
            "landlord": self.landlord,
            "base": self.base,
            "shown": self.shown,
            "doubled": sorted(self.doubled),
            "bombs": self.bombs,
            "multipliers": [self.multiplier(seat) for seat in SEATS],
            "last": str(self.last) if self.last else None,
            "last_seat": self.last_seat,
            "winner": self.winner,
            "points": None if points is None else list(points),
            "counts": list(self.counts),
            "hand": encode_cards(self.hand),
            "kitty": encode_cards(self.kitty),
            "shown_hand": encode_cards(self.shown_hand),
            "unseen": encode_cards(self.unseen),
            "history": [encode_action(action) for action in self.history],
            "legal_actions": [encode_action(action) for action in self.legal_actions()],
        }

    def _acts(self) -> bool:
        return self._public.turn == self._seat

    def _known(self) -> tuple[object, ...]:
        return self._seat, self._hand, self._shown_hand, self._public

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return self._known() == other._known()

    def __hash__(self) -> int:
        return hash(self._known())

    def __repr__(self) -> str:
        return f"<View from seat {self.seat}: {self.phase}, holding {self.hand}>"

    def __getstate__(self) -> dict[str, Any]:
        state = {name: getattr(self, name) for name in _PICKLED}
        state |= {"last": self._public.last, "passes": self._public.passes}
        if appointed := appointment(self._public):
            state["appointment"] = appointed
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Replay the history, so that the public state is free to gain fields."""
        appointed, kitty = state.get("appointment", {}), state["kitty"]
        landlord, base = appointed.get("landlord"), appointed.get("base", 1)
        public = first_state(
            state["rules"], state["first_bidder"], landlord, base, kitty
        )
        for action in state["history"]:
            public = course.after_action(public, action, kitty)
        self._public, self._seat = public, state["seat"]
        self._hand, self._shown_hand = state["hand"], state["shown_hand"]


# More than is read back here, because release 1.0.0 needs all of it.
_PICKLED = (
    "phase", "turn", "rules", "first_bidder", "base", "landlord", "shown", "doubled",
    "seat", "hand", "counts", "kitty", "shown_hand", "history",
)  # fmt: skip


def make_view(
    state: PublicState, seat: int, hand: Hand, shown_hand: Hand | None
) -> View:
    view = new(View)
    view._public, view._seat = state, seat
    view._hand, view._shown_hand = hand, shown_hand
    return view
