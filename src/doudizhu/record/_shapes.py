"""The types of all the JSON that the library writes. The schema is made from them."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, Literal, NotRequired, TypeAlias

import attrs

from .._base.details import DETAILS
from .._base.errors import Reason
from .._cards.wild_ranks import MOST_WILD_RANKS
from .._game.auction import TOP_BID
from .._game.json.actions import NEWEST_FORMAT
from .._game.multipliers import Event
from .._game.phase import Phase
from .._moves.bidding import Bidding
from .._packed.deck import FEWEST_PLAYERS, MOST_PLAYERS
from .._patterns import REPEATS, Kind
from .._rules.role import ALL_ROLES
from .._rules.rules import MAX_HANDICAP
from .._rules.stakes import KITTY_BONUSES, MAX_FACTOR, MAX_STAKE, MOST_CHOICES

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


_Seat: TypeAlias = Annotated[int, Limits(minimum=0, maximum=MOST_PLAYERS - 1)]
_Count: TypeAlias = Annotated[int, Limits(minimum=0)]
_Format: TypeAlias = Annotated[int, Limits(minimum=1, maximum=NEWEST_FORMAT)]
_EACH_SEAT = Limits(minItems=FEWEST_PLAYERS, maxItems=MOST_PLAYERS)
_BySeat: TypeAlias = Annotated[list[int], _EACH_SEAT]
_Players: TypeAlias = Annotated[
    int, Limits(minimum=FEWEST_PLAYERS, maximum=MOST_PLAYERS)
]
_Times: TypeAlias = Annotated[int, Limits(minimum=1, maximum=MAX_FACTOR)]
_Double: TypeAlias = Annotated[int, Limits(minimum=2, maximum=MAX_FACTOR)]
_Cap: TypeAlias = Annotated[int, Limits(minimum=1, maximum=MAX_STAKE)]


class StakesDict(TypedDict, total=False):
    """The options of some stakes. One that is missing has its default."""

    bombs: Annotated[list[_Times], Limits(minItems=1, maxItems=MOST_CHOICES)]
    soft_bomb: _Times
    rocket: _Times
    show: _Times | None
    early_show: _Times | None
    doubles: Annotated[list[_Double], Limits(maxItems=MOST_CHOICES)]
    landlord_doubles: bool
    kitty_bonus: dict[Annotated[str, _among(KITTY_BONUSES)], _Times]
    cap: _Cap | None
    leaver_pays_others: bool


class RulesDict(TypedDict, total=False):
    """The options of some rules. One that is missing has its default."""

    kicker_repeats: Annotated[int, Limits(minimum=1, maximum=max(REPEATS))]
    both_jokers_as_kickers: bool
    adjacent_trio_as_kickers: bool
    bomb_as_two_pairs: bool
    banned: list[Annotated[str, _among(Kind)]]
    declarations: bool
    players: _Players
    bidding: Annotated[str, _among(Bidding)]
    wild_ranks: Annotated[int, Limits(minimum=0, maximum=MOST_WILD_RANKS)]
    handicap: Annotated[int, Limits(minimum=0, maximum=MAX_HANDICAP)] | None
    stakes: StakesDict


class ActionDict(TypedDict, total=False):
    """A seat and one action. Only a client may leave the seat out."""

    seat: _Seat
    bid: Annotated[int, Limits(minimum=0, maximum=TOP_BID)]
    grab: bool
    show: bool
    double: bool
    times: _Double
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
    open_hands: NotRequired[list[_Seat]]
    hands: Annotated[list[str], _EACH_SEAT]
    kitty: str
    wild: NotRequired[str]
    actions: list[ActionDict]
    meta: NotRequired[dict[str, Any]]


class FactorDict(TypedDict):
    """One multiplier in a score."""

    event: Annotated[str, _among(Event)]
    times: _Count
    roles: list[Annotated[str, _among(ALL_ROLES)]]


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
    # Only rules that use an option from after release 1.0 have these.
    open_hands: NotRequired[list[_Seat]]
    shown_hands: NotRequired[Annotated[list[str | None], _EACH_SEAT]]
    handicap: NotRequired[_Count]
    factors: NotRequired[list[FactorDict]]
    wild: NotRequired[str]  # and this only if they have wild ranks


class ViewDict(PublicViewDict):
    """What one seat may know."""

    seat: _Seat
    hand: str
    legal_actions: list[ActionDict]
    plays_left_out: NotRequired[_Count]  # releases before 2.0 did not write it


class ScoreDict(TypedDict):
    """Each role's points, and how they came about."""

    landlord: int
    down: int
    up: int
    base: _Count
    factors: list[FactorDict]
    across: NotRequired[int]
    players: NotRequired[_Players]  # unless there are three
    cap: NotRequired[_Cap]


class ErrorDict(TypedDict):
    """Why something was refused."""

    reason: Annotated[str, _among(Reason)]
    detail: Annotated[str, _among([*DETAILS, *Reason])]
    message: str
    facts: dict[str, Any]
