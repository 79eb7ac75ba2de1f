"""What everyone can see: all of a spectator's view, and most of a seat's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias, TypeVar, cast, final

from .._base.drawable import Drawable
from .._base.frozen import new
from .._base.shapes import record
from .._cards.arithmetic import rest_of
from .._cards.hand import Hand
from .._cards.wild_ranks import wild_letters
from .._rules.role import ROLES
from .._rules.rules import options, uses_later_option
from . import turn as course
from .actions import encode_history
from .dealing import arrangements, first_state
from .json.actions import decode_integer, format_of
from .multipliers import encode_factor
from .properties import PublicProperties
from .state import FaceDown, PublicState

T = TypeVar("T")

ShownHands: TypeAlias = tuple[Hand | None, ...]
_ALL_HIDDEN = {players: (None,) * players for players in ROLES}

# The state that was last written as JSON, and what all its views have in common: a
# server writes them one after another. The pair is replaced whole, so threads are safe.
_latest: list[tuple[PublicState | None, dict[str, Any]]] = [(None, {})]


def only_open(hands: Sequence[T], state: PublicState) -> tuple[T | None, ...]:
    """Return something about each seat's hand, but None for each that is hidden."""
    setup = state.setup
    if not setup.shown and not setup.open_hands:
        return _ALL_HIDDEN[len(hands)]
    seats = (*setup.open_hands, setup.landlord if setup.shown else None)
    return tuple([hand if seat in seats else None for seat, hand in enumerate(hands)])


class BaseView(PublicProperties, Drawable):
    __slots__ = ("_shown_hands",)
    _shown_hands: ShownHands

    @property
    def counts(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return self._state.counts()

    @property
    def kitty(self) -> Hand | None:
        """The kitty; ``None`` while it is hidden."""
        return self._state.setup.kitty

    @property
    def shown_hand(self) -> Hand | None:
        """The cards that the landlord holds now, if their hand is open."""
        landlord = self._state.setup.landlord
        return None if landlord is None else self._shown_hands[landlord]

    @property
    def shown_hands(self) -> tuple[Hand | None, ...]:
        """The cards that each seat holds now, or ``None`` if its hand is not open."""
        return self._shown_hands

    @property
    def unseen(self) -> Hand:
        """The card counter (记牌器): all cards that have not been played."""
        return rest_of(self.rules._deck, self._state.played)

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
        state, setup = self._state, self._state.setup
        encoded_state, common = _latest[0]
        if encoded_state is not state:
            common = self._common_json()
            _latest[0] = state, common
        data = common.copy()
        data["rules"] = options(setup.rules)
        data["doubled"] = sorted(setup.doubled)
        data["multipliers"] = [*common["multipliers"]]
        data["counts"] = [*common["counts"]]
        if common["points"] is not None:
            data["points"] = [*common["points"]]
        data["shown_hand"] = _text(self.shown_hand) if setup.shown else None
        if common["format"] > 1 and uses_later_option(setup.rules):
            data["open_hands"] = list(setup.open_hands)
            data["shown_hands"] = [_text(hand) for hand in self._shown_hands]
            data["handicap"] = setup.handicap
            data["factors"] = [encode_factor(factor) for factor in self.factors]
            if setup.rules.wild_ranks:
                data["wild"] = wild_letters(setup.wild)
        data["unseen"] = self.unseen._json_text()
        data["history"] = encode_history(state.history[since:])
        return data

    def _common_json(self) -> dict[str, Any]:
        state, setup, last = self._state, self._state.setup, self.last
        return {
            "format": format_of(state),
            "phase": str(state.phase),
            "turn": state.turn,
            "first_bidder": setup.first_bidder,
            "landlord": setup.landlord,
            "base": setup.base,
            "shown": setup.shown,
            "bombs": self.bombs,
            "multipliers": self._multipliers(),
            "last": None if last is None else str(last),
            "last_seat": self.last_seat,
            "winner": state.winner,
            "points": self.points if state.turn is None else None,
            "counts": state.counts(),
            "kitty": _text(setup.kitty),
            "history_length": len(state.history),
        }

    def __getstate__(self) -> dict[str, Any]:
        names = "rules", "first_bidder", "kitty", "shown_hand", "history"
        state = {name: getattr(self, name) for name in names}
        if given := arrangements(self._state):
            state |= {"arrangements": given, "shown_hands": self._shown_hands}
        return state | {"wild": self.wild} if self.wild else state

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Replay the history, so that the public state is free to gain fields."""
        face_down = FaceDown(state["kitty"], state.get("wild", ()))
        given = state.get("arrangements", {})
        public = first_state(state["rules"], face_down, state["first_bidder"], **given)
        for action in state["history"]:
            public = course.after_action(public, action, face_down)
        # Without any arrangements, only the landlord's hand can be open.
        hands = state.get("shown_hands", [state["shown_hand"]] * len(public.played))
        self._state, self._shown_hands = public, only_open(hands, public)


def _text(cards: Hand | None) -> str | None:
    return None if cards is None else cards._json_text()


@final
class PublicView(BaseView):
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
        return self._state == other._state and self._shown_hands == other._shown_hands

    def __hash__(self) -> int:
        return hash(self._state)

    def __repr__(self) -> str:
        actions = len(self.history)
        return f"<PublicView: {self.phase}, turn {self.turn}, {actions} actions>"


def make_public_view(state: PublicState, shown_hands: ShownHands) -> PublicView:
    view = new(PublicView)
    view._state, view._shown_hands = state, shown_hands
    return view
