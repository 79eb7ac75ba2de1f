"""What a player can do in a game."""

from __future__ import annotations

from typing import TypeAlias

import attrs

from .._base.arguments import instance, integer
from .._base.frozen import new, setters
from .._base.stored import Stored
from .._cards.hand import Hand, as_hand
from .._moves.move import Cards, Move
from .._play.role import as_seat


def _bid(value: int) -> int:
    return integer("a bid", value)


def _yes(yes: bool) -> bool:
    return instance("yes", yes, bool)


def _as_move(move: Move | str) -> Move:
    return Move(move) if isinstance(move, str) else instance("move", move, Move)


def _as_cards(cards: Cards | None) -> Hand | None:
    return None if cards is None else as_hand(cards)


@attrs.frozen(getstate_setstate=False)
class Bid(Stored):
    """A bid (叫分) of 1, 2 or 3, or 0 to pass."""

    seat: int = attrs.field(converter=as_seat)
    value: int = attrs.field(converter=_bid)


@attrs.frozen(getstate_setstate=False)
class Show(Stored):
    """The landlord's choice whether to show their hand (亮牌)."""

    seat: int = attrs.field(converter=as_seat)
    yes: bool = attrs.field(default=True, converter=_yes)


@attrs.frozen(getstate_setstate=False)
class Double(Stored):
    """A peasant's choice whether to double (加棒)."""

    seat: int = attrs.field(converter=as_seat)
    yes: bool = attrs.field(default=True, converter=_yes)


@attrs.frozen(getstate_setstate=False)
class Play(Stored):
    """A play (出牌) or a pass.

    >>> Play(0, "888+6")
    Play(seat=0, move=Move('888+6'), cards=None)
    """

    seat: int = attrs.field(converter=as_seat)
    move: Move = attrs.field(converter=_as_move)
    cards: Hand | None = attrs.field(default=None, converter=_as_cards)
    """The actual cards, which a history always has. ``None`` means any that match."""


@attrs.frozen(getstate_setstate=False)
class Flee(Stored):
    """Leaving the game (逃跑)."""

    seat: int = attrs.field(converter=as_seat)


Action: TypeAlias = Bid | Show | Double | Play | Flee

_set_seat, _set_move, _set_cards = setters(Play, "seat", "move", "cards")


def known_play(seat: int, move: Move, cards: Hand | None) -> Play:
    """Return a Play of values that need no checking."""
    play = new(Play)
    _set_seat(play, seat)
    _set_move(play, move)
    _set_cards(play, cards)
    return play
