"""What everyone can see: all of a spectator's view, and most of a seat's."""

from __future__ import annotations

from typing import Any, cast, final

from .._base.drawable import Drawable
from .._base.frozen import new
from .._base.shapes import record
from .._cards.hand import Hand
from .._cards.piles import rest_of_deck
from .._moves.rules import options
from .._play.role import PLAYERS, by_seat
from . import course
from .actions import encode_history
from .codec import decode_integer, format_of
from .dealing import appointment, first_state
from .facts import PublicFacts
from .public import PublicState
from .scoring import multipliers

# The state that was last written as JSON, and what all its views have in common: a
# server writes them one after another. The pair is replaced whole, so threads are safe.
_latest: list[tuple[PublicState | None, dict[str, Any]]] = [(None, {})]


class Seen(PublicFacts, Drawable):
    __slots__ = ("_shown_hand",)
    _shown_hand: Hand | None

    @property
    def counts(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return self._state.counts()

    @property
    def kitty(self) -> Hand | None:
        """The kitty; ``None`` while it is hidden."""
        return self._state.terms.kitty

    @property
    def shown_hand(self) -> Hand | None:
        """The cards that the landlord holds now, if they showed their hand."""
        return self._shown_hand

    @property
    def unseen(self) -> Hand:
        """The card counter (记牌器): all cards that have not been played."""
        return rest_of_deck(self._state.played)

    @property
    def points(self) -> tuple[int, ...] | None:
        """Each seat's points, as :attr:`Game.points`, but ``None`` after a leaving.

        That penalty counts the bombs in hidden hands, so sending it is the server's
        choice.
        """
        return self._points(None if self.winner is None else self._score())

    def _encoded(self, since: int) -> dict[str, Any]:
        """Return the JSON that every view has. It shares nothing that can change."""
        if type(since) is not int or since < 0:
            since = decode_integer("since", since, 0)
        state, shown_hand = self._state, self._shown_hand
        encoded_state, common = _latest[0]
        if encoded_state is not state:
            common = self._common_json()
            _latest[0] = state, common
        data = common.copy()
        data["rules"] = options(state.terms.rules)
        data["doubled"] = sorted(state.terms.doubled)
        data["multipliers"] = [*common["multipliers"]]
        data["counts"] = [*common["counts"]]
        if common["points"] is not None:
            data["points"] = [*common["points"]]
        data["shown_hand"] = None if shown_hand is None else shown_hand._json_text()
        data["unseen"] = self.unseen._json_text()
        data["history"] = encode_history(state.history[since:])
        return data

    def _common_json(self) -> dict[str, Any]:
        state, last = self._state, self.last
        terms, stakes = state.terms, (1,) * PLAYERS
        if terms.landlord is not None:
            stakes = by_seat(multipliers(state.ledger), terms.landlord)
        return {
            "format": format_of(state),
            "phase": str(state.phase),
            "turn": state.turn,
            "first_bidder": terms.first_bidder,
            "landlord": terms.landlord,
            "base": terms.base,
            "shown": terms.shown,
            "bombs": self.bombs,
            "multipliers": stakes,
            "last": None if last is None else str(last),
            "last_seat": self.last_seat,
            "winner": state.winner,
            "points": self.points if state.turn is None else None,
            "counts": state.counts(),
            "kitty": None if terms.kitty is None else terms.kitty._json_text(),
            "history_length": len(state.history),
        }

    def __getstate__(self) -> dict[str, Any]:
        names = "rules", "first_bidder", "kitty", "shown_hand", "history"
        state = {name: getattr(self, name) for name in names}
        if appointed := appointment(self._state):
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
        self._state, self._shown_hand = public, state["shown_hand"]


@final
class PublicView(Seen):
    """A game as a spectator knows it, from :attr:`Game.public`. It is safe to send.

    It is a :class:`View` without a seat, and so without a hand or any choices.

    >>> public = Game.deal(1, first_bidder=0).bid(3).public
    >>> public.landlord, public.counts, len(public.kitty)
    (0, (20, 17, 17), 3)
    """

    __slots__ = ()

    def __init__(self) -> None:
        raise TypeError("get a public view from Game.public")

    def to_dict(self, *, since: int = 0) -> record.PublicViewDict:
        """Return it as JSON values, as :meth:`View.to_dict` does."""
        return cast("record.PublicViewDict", self._encoded(since))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PublicView):
            return NotImplemented
        return self._state == other._state and self._shown_hand == other._shown_hand

    def __hash__(self) -> int:
        return hash(self._state)

    def __repr__(self) -> str:
        actions = len(self.history)
        return f"<PublicView: {self.phase}, turn {self.turn}, {actions} actions>"


def make_public_view(state: PublicState, shown_hand: Hand | None) -> PublicView:
    view = new(PublicView)
    view._state, view._shown_hand = state, shown_hand
    return view
