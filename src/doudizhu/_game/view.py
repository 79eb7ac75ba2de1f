"""What a spectator or a seat may know: the public state, and the hands they see."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from typing import Any, cast, final

from .._base.frozen import new
from .._base.json_types import check_json, checked_integer
from .._cards.arithmetic import not_among, rest_of
from .._cards.card import Drawable
from .._cards.hand import Hand
from .._moves.move import PASS, Move
from .._play.hints import ordered_hints
from .._play.legal_moves import legal_moves
from .._play.position import Position
from .._play.sampling import Sampler
from .._play.turns import cards_spared
from .._rules.role import by_role
from .actions import Action, Play
from .bidding import legal_bids
from .dealing import first_state, start_arguments
from .json.migration import upgraded_view_pickle
from .json.view import (
    PublicViewDict,
    ShownHands,
    ViewDict,
    check_agrees,
    decode_view,
    encode_view,
)
from .parse_action import parse_action
from .properties import PublicProperties
from .state import PLAYING, FaceDown, PublicState
from .turn import after_action, legal_actions, wrong_phase


class BaseView(PublicProperties, Drawable):
    """What everyone can see: all of a spectator's view, and most of a seat's."""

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
        """Each seat's points, as :attr:`Game.points`, but ``None`` if a player left.

        A leaver's penalty counts the bombs in hidden hands, so it would reveal them.
        The server decides whether to send it.
        """
        return self._state.points(self._state.score())

    def _compared(self) -> tuple[object, ...]:
        return self._state, self._shown_hands

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self._compared() == other._compared()

    def __hash__(self) -> int:
        return hash(self._compared())

    def __getstate__(self) -> dict[str, Any]:
        names = "rules", "kitty", "wild", "shown_hands", "history"
        state = {name: getattr(self, name) for name in names}
        return state | {"start": start_arguments(self._state)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Replay the history. A pickle has no PublicState, so that class may change."""
        state = upgraded_view_pickle(state)
        face_down = FaceDown(state["kitty"], state["wild"])
        public = first_state(state["rules"], face_down, **state["start"])
        for action in state["history"]:
            public = after_action(public, action, face_down)
        self._state, self._shown_hands = public, public.only_open(state["shown_hands"])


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

    def to_dict(self, *, since: int = 0) -> PublicViewDict:
        """Return it as JSON values, as :meth:`View.to_dict` does."""
        since = checked_integer("since", since, 0)
        data = encode_view(self._state, self._shown_hands, self.unseen, since)
        return cast("PublicViewDict", data)

    def __repr__(self) -> str:
        actions = len(self.history)
        return f"<PublicView: {self.phase}, turn {self.turn}, {actions} actions>"


def make_public_view(state: PublicState, shown_hands: ShownHands) -> PublicView:
    view = new(PublicView)
    view._state, view._shown_hands = state, shown_hands
    return view


@final
class View(BaseView):
    """A game as one seat knows it, from :meth:`Game.view`. It is safe to send.

    It holds no hidden card and no seed, not even privately. The ``legal_…`` methods
    and :meth:`hints` give ``()`` unless it is this seat's turn.

    >>> view = Game.deal(1, first_bidder=0).bid(3).view(1)
    >>> view.counts, len(view.hand), len(view.unseen)
    ((20, 17, 17), 17, 37)
    """

    __slots__ = ("_hand", "_sampler", "_seat")
    _seat: int
    _hand: Hand
    _sampler: Sampler | None  # made when it is first needed

    def __init__(self) -> None:
        raise TypeError("get a view from Game.view")

    @property
    def seat(self) -> int:
        """The seat whose view this is."""
        return self._seat

    @property
    def hand(self) -> Hand:
        """The cards that this seat holds now."""
        return self._hand

    @property
    def unseen(self) -> Hand:
        """The card counter (记牌器): all cards that are neither held nor played.

        With two players, that includes the nine that were not dealt.
        """
        state = self._state
        return rest_of(state.setup.rules._deck, (self._hand, *state.played))

    def legal_bids(self) -> tuple[int, ...]:
        """Return the bids that this seat may make now, 0 (a pass) first."""
        return legal_bids(self._state) if self._is_to_act() else ()

    def legal_moves(self) -> tuple[Move, ...]:
        """Return the moves that this seat may play now, as :func:`legal_moves` does."""
        state = self._state
        if state.phase is not PLAYING or not self._is_to_act():
            return ()
        setup = state.setup
        return legal_moves(self._hand, state.last, rules=setup.rules, wild=setup.wild)

    def legal_actions(self) -> tuple[Action, ...]:
        """Return what this seat may do now, in any phase, except leaving."""
        if not self._is_to_act():
            return ()
        return legal_actions(self._state, self.legal_moves())

    def hints(self) -> tuple[Move, ...]:
        """Return the plays that this seat may make now, as :func:`hints` does."""
        if self.phase is not PLAYING or not self._is_to_act():
            return ()
        hand, last = self._hand, self._state.last
        spared = cards_spared(self._seat == self.landlord, self.handicap)
        return ordered_hints(hand, last, self.rules, self.wild, spared)

    def sample(self, seed: int | None = None) -> Position:
        """Return a random position that agrees with all that this seat knows.

        It keeps the counts and the open hands, and leaves the unplayed cards of the
        kitty with the landlord. The other unseen cards are dealt uniformly.

        >>> position = Game.deal(1, first_bidder=0).bid(3).view(1).sample(seed=5)
        >>> [len(hand) for hand in position.hands]
        [20, 17, 17]

        :raises IllegalMoveError: until there is a landlord.
        """
        return self._get_sampler().draw(seed)

    def _get_sampler(self) -> Sampler:
        if self._sampler is not None:
            return self._sampler
        state, setup = self._state, self._state.setup
        landlord, kitty, players = setup.landlord, setup.kitty, len(state.played)
        if landlord is None or kitty is None:
            raise wrong_phase(state, "sample a position without a landlord")
        known = [*self._shown_hands]
        known[self._seat] = self._hand
        if known[landlord] is None:
            known[landlord] = not_among(kitty, state.played[landlord])
        if state.phase is PLAYING and state.turn is not None:
            turns = state.turn - landlord
        else:
            turns = len([action for action in state.history if type(action) is Play])
        trick = turns % players, state.last, state.passes
        self._sampler = sampler = Sampler(
            by_role(tuple(known), landlord),
            by_role(state.played, landlord),
            (*trick, setup.handicap, setup.rules, setup.wild),
            landlord,
        )
        return sampler

    def parse(self, text: str) -> Action:
        """Return the legal action that :ref:`a player's words <answers>` mean now.

        >>> view = Game.deal(1, first_bidder=0).view(0)
        >>> view.parse("叫两分"), view.parse("不叫")
        (Bid(seat=0, value=2), Bid(seat=0, value=0))

        :raises ParseError: if the words are only chat, or could mean several actions.
        :raises IllegalMoveError: if it is another seat's turn, if the words answer
            another question, or if the action is illegal. Cards raise the errors of
            :func:`check_play`.
        """
        check_json("text", text, str)
        return parse_action(self._state, self._seat, self._hand, text)

    def to_dict(self, *, since: int = 0, plays: int | None = 1000) -> ViewDict:
        """Return the view as :ref:`JSON values <json-views>`.

        *since* leaves that many actions out of the history, for a client that has them.
        ``legal_actions`` has at most *plays* plays, besides the pass. If there are
        more, it has the first :meth:`hints`. With ``None`` it has them all.

        >>> Game.deal(1, first_bidder=0).bid(1).view(1).to_dict()["history"]
        [{'seat': 0, 'bid': 1}]
        """
        state, seat = self._state, self._seat
        since = checked_integer("since", since, 0)
        most = sys.maxsize if plays is None else checked_integer("plays", plays, 0)
        data = encode_view(state, self._shown_hands, self.unseen, since)
        data["seat"], data["hand"] = seat, self._hand._json_text()
        data["legal_actions"], data["plays_left_out"] = [], 0
        if state.turn == seat and state.phase is not PLAYING:
            data["legal_actions"] = [a.to_dict() for a in self.legal_actions()]
        elif state.turn == seat:
            moves = self.legal_moves()
            passes = moves[-1:] if state.last is not PASS else ()
            if (extra := len(moves) - len(passes) - most) > 0:
                moves = (*self.hints()[:most], *passes) if most else passes
                data["plays_left_out"] = extra
            # Making a Play for each would be slow.
            data["legal_actions"] = [{"seat": seat, "play": str(m)} for m in moves]
        return cast("ViewDict", data)

    @staticmethod
    def from_dict(data: Mapping[str, object]) -> View:
        """Return the view that :meth:`to_dict` wrote, after checking all of it.

        Members that it does not know, such as a server's own, are ignored. The plays
        in ``legal_actions`` must be legal, but some legal plays may be missing.

        >>> view = Game.deal(1).bid(3).view(1)
        >>> View.from_dict(view.to_dict()) == view
        True

        :raises DoudizhuError: if it is malformed, lacks part of its history, or cannot
            come from a legal game.
        """
        view = make_view(*decode_view(data))
        check_agrees(data, view.to_dict(plays=0), view.legal_moves())
        return view

    def _is_to_act(self) -> bool:
        return self._state.turn == self._seat

    def _compared(self) -> tuple[object, ...]:
        return self._seat, self._hand, self._state, self._shown_hands

    def __repr__(self) -> str:
        return f"<View from seat {self.seat}: {self.phase}, holding {self.hand}>"

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"seat": self._seat, "hand": self._hand}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._seat, self._hand, self._sampler = state["seat"], state["hand"], None


def make_view(
    state: PublicState, seat: int, hand: Hand, shown_hands: ShownHands
) -> View:
    view = new(View)
    view._state, view._seat, view._sampler = state, seat, None
    view._hand, view._shown_hands = hand, shown_hands
    return view
