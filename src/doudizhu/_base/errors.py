"""The exceptions, and the reasons that they carry."""

from __future__ import annotations

from enum import StrEnum, auto
from typing import Any


class Reason(StrEnum):
    """Why something was refused: a stable code that a server can translate.

    >>> try:
    ...     check_play("55", last="KK")
    ... except DoudizhuError as error:
    ...     print(error.reason)
    too_low
    """

    BAD_VALUE = auto()  #: An argument is out of range.
    UNREADABLE = auto()  #: The text is not cards.
    AMBIGUOUS = auto()  #: The text could mean different cards.
    TOO_LONG = auto()  #: The text or record is over its size limit.
    NOT_ONE_DECK = auto()  #: One deck does not have these cards.
    NOT_HELD = auto()  #: The hand does not have these cards.
    NO_CARDS = auto()  #: Nothing was selected.
    NO_PATTERN = auto()  #: The cards make no move under any rules.
    FORBIDDEN = auto()  #: The cards make a move that these rules leave out.
    WRONG_READING = auto()  #: The cards are not the move that they were said to be.
    WRONG_PATTERN = auto()  #: The play differs in kind or length from the last one.
    TOO_LOW = auto()  #: The play or bid does not top the last one.
    PASS_ON_LEAD = auto()  #: The leader tried to pass.
    OUT_OF_TURN = auto()  #: Another seat is to act.
    WRONG_PHASE = auto()  #: The game is not at that step, or has ended.
    BAD_RECORD = auto()  #: The record is malformed.
    NEWER_FORMAT = auto()  #: A later release wrote the record.


class DoudizhuError(ValueError):
    """A bad value; also the base of the other errors.

    The facts of an error are its attributes. One that does not apply is ``None``.
    """

    reason: Reason
    """What went wrong."""

    def __init__(
        self, message: str, reason: Reason = Reason.BAD_VALUE, **facts: object
    ) -> None:
        super().__init__(message)
        vars(self).update(facts, reason=reason)


class ParseError(DoudizhuError):
    """Text that is unreadable, ambiguous or too long."""

    text: str | None = None
    """The text, cut off at the length limit."""
    index: int | None = None
    """Where the trouble starts, counting from 0."""


class InvalidCardsError(DoudizhuError):
    """Cards that do not come from one deck, or from the hand they are taken from."""

    cards: str | None = None
    """The cards at fault. They are text, because five 3s make no :class:`Hand`."""


# The facts below are Hands, Moves and Phases, which this lowest layer cannot name.


class NoPatternError(DoudizhuError):
    """Good cards that make no move, or an empty selection."""

    cards: Any = None
    """The cards, as a :class:`Hand`."""


class IllegalMoveError(DoudizhuError):
    """An action that is not allowed now."""

    cards: Any = None
    """The :class:`Hand` that was played."""
    missing: Any = None
    """The part of it that is not held."""
    last: Any = None
    """The :class:`Move` that it had to beat."""
    seat: int | None = None
    """The seat that tried to act."""
    turn: int | None = None
    """The seat that is to act."""
    phase: Any = None
    """The :class:`Phase` that the game is in."""
    base: int | None = None
    """The bid that had to be topped."""


class RecordError(DoudizhuError):
    """A game record that cannot be read or replayed."""

    line: int | None = None
    """The line of the file or text, counting from 1."""
    action: int | None = None
    """The action that could not be replayed, counting from 1."""
