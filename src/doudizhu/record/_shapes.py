"""The types of all the JSON that the library writes. The schema is made from them."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, Literal, NotRequired, TypeAlias

import attrs

from .._base.details import DETAILS
from .._base.errors import Reason
from .._game.auction import TOP_BID
from .._game.codec import NEWEST_FORMAT
from .._game.phase import Phase
from .._game.scoring import Event
from .._moves.patterns import REPEATS, Kind
from .._play.role import PLAYERS, ROLES

if TYPE_CHECKING or sys.version_info >= (3, 12):
    from typing import TypedDict
else:
    # On 3.11 pydantic takes only this kind, and wherever pydantic is, so is this.
    try:
        from typing_extensions import TypedDict
    except ImportError:
        from typing import TypedDict


@attrs.frozen(init=False)
class Limits:
    """Keywords of JSON Schema, which narrow an annotated type."""

    keywords: tuple[tuple[str, object], ...]

    def __init__(self, **keywords: object) -> None:
        object.__setattr__(self, "keywords", tuple(keywords.items()))


def _among(values: Iterable[str]) -> Limits:
    return Limits(enum=tuple(map(str, values)))


_Seat: TypeAlias = Annotated[int, Limits(minimum=0, maximum=PLAYERS - 1)]
_Count: TypeAlias = Annotated[int, Limits(minimum=0)]
_Format: TypeAlias = Annotated[int, Limits(minimum=1, maximum=NEWEST_FORMAT)]
_EACH_SEAT = Limits(minItems=PLAYERS, maxItems=PLAYERS)
_BySeat: TypeAlias = Annotated[list[int], _EACH_SEAT]


class RulesDict(TypedDict, total=False):
    """The options of some rules. One that is missing has its default."""

    kicker_repeats: Annotated[int, Limits(minimum=1, maximum=max(REPEATS))]
    both_jokers_as_kickers: bool
    adjacent_trio_as_kickers: bool
    bomb_as_two_pairs: bool
    banned: list[Annotated[str, _among(Kind)]]
    declarations: bool


class ActionDict(TypedDict, total=False):
    """A seat and one action. Only a client may leave the seat out."""

    seat: _Seat
    bid: Annotated[int, Limits(minimum=0, maximum=TOP_BID)]
    show: bool
    double: bool
    play: str
    cards: str
    flee: Literal[True]


class RecordDict(TypedDict):
    """A whole game, with its hidden cards."""

    format: _Format
    rules: RulesDict
    first_bidder: _Seat
    landlord: NotRequired[_Seat]
    base: NotRequired[Annotated[int, Limits(minimum=1)]]
    hands: Annotated[list[str], _EACH_SEAT]
    kitty: str
    actions: list[ActionDict]
    meta: NotRequired[dict[str, Any]]


class PublicViewDict(TypedDict):
    """What a spectator may know."""

    format: _Format
    rules: RulesDict
    phase: Annotated[str, _among(Phase)]
    turn: _Seat | None
    first_bidder: _Seat
    landlord: _Seat | None
    base: _Count
    shown: bool
    doubled: list[_Seat]
    bombs: _Count
    multipliers: _BySeat
    last: str | None
    last_seat: _Seat | None
    winner: _Seat | None
    points: _BySeat | None
    counts: _BySeat
    kitty: str | None
    shown_hand: str | None
    unseen: str
    history_length: NotRequired[_Count]  # release 1.0 did not write it
    history: list[ActionDict]


class ViewDict(PublicViewDict):
    """What one seat may know."""

    seat: _Seat
    hand: str
    legal_actions: list[ActionDict]


class FactorDict(TypedDict):
    """One multiplier in a score."""

    event: Annotated[str, _among(Event)]
    times: _Count
    roles: list[Annotated[str, _among(ROLES)]]


class ScoreDict(TypedDict):
    """Each role's points, and how they came about."""

    landlord: int
    down: int
    up: int
    base: _Count
    factors: list[FactorDict]


class ErrorDict(TypedDict):
    """Why something was refused."""

    reason: Annotated[str, _among(Reason)]
    detail: Annotated[str, _among([*DETAILS, *Reason])]
    message: str
    facts: dict[str, Any]
