"""What one seat may know."""

from __future__ import annotations

from collections import Counter
from typing import Any, final

import attrs

from .._base.drawable import Drawable
from .._base.errors import IllegalMoveError, Reason
from .._base.frozen import new
from .._cards import deck as _shuffle
from .._cards.hand import Hand, packed_hand
from .._cards.packing import DECK_COUNTS, DECK_SUITS, JOKERS, one, ranks, size, suited
from .._moves.move import Move
from .._moves.rules import options
from .._play.position import Position
from .._play.role import ROLES, SEATS
from .actions import Action
from .codec import encode_action, encode_cards, format_of
from .public import Phase, Table, Terms, set_action, set_phase, set_terms, set_turn


@final
@attrs.frozen(
    init=False, repr=False, eq=False, getstate_setstate=False, match_args=False
)
class View(Table, Drawable):
    """A game as one seat knows it, from :meth:`Game.view`. It is safe to send.

    It holds no hidden card and no seed, not even privately. The ``legal_…`` methods
    and :meth:`hints` give ``()`` unless it is this seat's turn.

    >>> view = Game.deal(1, first_bidder=0).bid(3).view(1)
    >>> view.counts, len(view.hand), len(view.unseen)
    ((20, 17, 17), 17, 37)
    """

    seat: int
    """The seat that sees this."""
    hand: Hand
    """Its cards."""
    counts: tuple[int, ...]
    """How many cards each seat holds."""
    kitty: Hand | None
    """The kitty; ``None`` while it is hidden."""
    shown_hand: Hand | None
    """The cards that the landlord holds now, if they showed their hand."""
    _history: tuple[Action, ...]
    _last: tuple[Move, int]

    def __init__(self) -> None:
        raise TypeError("get a view from Game.view")

    @property
    def history(self) -> tuple[Action, ...]:
        return self._history

    @property
    def unseen(self) -> Hand:
        """The card counter (记牌器): all cards that are neither held nor played."""
        counts, suits = self.hand._counts, self.hand._suits
        for play in self._plays():
            assert play.cards is not None
            counts += play.cards._counts
            suits |= play.cards._suits
        # If a card that was seen has no suit, the suits that remain are unknown.
        known = suited(suits) == counts & ~JOKERS
        return packed_hand(DECK_COUNTS - counts, DECK_SUITS ^ suits if known else 0)

    @property
    def points(self) -> tuple[int, ...] | None:
        """Each seat's points, as :attr:`Game.points`, but ``None`` after a leaving.

        That penalty counts the bombs in hidden hands, so sending it is the server's
        choice.
        """
        if self.phase is Phase.VOID:
            return (0,) * len(SEATS)
        return None if self.winner is None else self._by_seat(self._score(self.base))

    def sample(self, seed: int | None = None) -> Position:
        """Return a random position that agrees with all that this seat knows.

        It keeps the counts and a shown hand, and leaves the unplayed cards of the
        kitty with the landlord. The other unseen cards are dealt uniformly.

        >>> position = Game.deal(1, first_bidder=0).bid(3).view(1).sample(seed=5)
        >>> [len(hand) for hand in position.hands]
        [20, 17, 17]

        :raises IllegalMoveError: until there is a landlord.
        """
        landlord = self.landlord
        if landlord is None:
            message = "cannot sample a position until there is a landlord"
            raise IllegalMoveError(message, Reason.WRONG_PHASE, phase=self.phase)
        known = [0] * len(SEATS)
        known[landlord] = self._landlords_known_cards()._counts
        known[self.seat] = self.hand._counts
        pool = ranks(self.unseen._counts + self.hand._counts - sum(known))
        _shuffle.shuffle(pool, _shuffle.draw(seed))
        hands = [
            packed_hand(
                cards + sum(one(pool.pop()) for _ in range(count - size(cards)))
            )
            for cards, count in zip(known, self.counts, strict=True)
        ]
        last, passes = self._last
        return Position(
            hands[landlord:] + hands[:landlord],
            turn=ROLES[len(self._plays()) % len(ROLES)],
            last=last,
            passes=passes,
            rules=self.rules,
        )

    def to_dict(self) -> dict[str, Any]:
        """Return the view as JSON values, with cards and actions as in a record.

        >>> Game.deal(1, first_bidder=0).bid(1).view(1).to_dict()["history"]
        [{'seat': 0, 'bid': 1}]
        """
        points = self.points
        return {
            "format": format_of(self.rules),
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

    def _landlords_known_cards(self) -> Hand:
        if self.shown_hand is not None:
            return self.shown_hand
        cards = Counter(self.kitty or ())
        for play in self._plays():
            if play.seat == self.landlord:
                cards.subtract(play.cards or ())
        return Hand(cards.elements())

    def _acting_hand(self, phase: Phase) -> Hand | None:
        return self.hand if self.phase is phase and self.turn == self.seat else None

    def _round(self) -> tuple[Move, int]:
        return self._last

    def __repr__(self) -> str:
        return f"<View from seat {self.seat}: {self.phase}, holding {self.hand}>"

    def __getstate__(self) -> dict[str, Any]:
        state = {name: getattr(self, name) for name in ("phase", "turn", *_SEEN)}
        return (
            state
            | self._terms._asdict()
            | {"last": self._last[0], "passes": self._last[1]}
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        set_phase(self, state["phase"])
        set_turn(self, state["turn"])
        set_terms(self, Terms(**{k: state[k] for k in Terms._fields if k in state}))
        set_action(self, state["history"][-1] if state["history"] else None)
        seen = {name: state[name] for name in _SEEN}
        self.__attrs_init__(**seen, last=(state["last"], state["passes"]))


_SEEN = ("seat", "hand", "counts", "kitty", "shown_hand", "history")


def make_view(
    table: Table,
    seat: int,
    hand: Hand,
    counts: tuple[int, ...],
    kitty: Hand | None,
    shown_hand: Hand | None,
) -> View:
    """Return the public part of *table*, together with what a seat has seen."""
    view = new(View)
    set_phase(view, table.phase)
    set_turn(view, table.turn)
    set_terms(view, table._terms)
    set_action(view, table._action)
    view.__attrs_init__(
        seat, hand, counts, kitty, shown_hand, table.history, table._round()
    )
    return view
