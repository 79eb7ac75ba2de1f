"""What multiplies the points of a game, and by how much."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Self

import attrs

from .._base.arguments import flag, integer, not_a_choice, wrong_type
from .._base.details import make_error
from .._base.frozen import FrozenDict
from .._cards.hand import Hand
from .._moves.move import Move
from .._moves.wild_bombs import SHORTEST_BOMB, Grade, grade_of
from .._packed.packing import CHAIN_RANKS, JOKERS, at_least, holds, ranks
from .._patterns import GROUPS, Kind

# More than any table needs, and little enough for JSON.
MAX_FACTOR, MAX_STAKE, MOST_CHOICES = 1000, 10**18, 16


def _is_straight(kitty: Hand) -> bool:
    low, *_, high = found = ranks(kitty._counts)
    return high in CHAIN_RANKS and found == [*range(low, high + 1)]


def _is_flush(kitty: Hand) -> bool:
    suits = {card.suit for card in kitty}
    return len(suits) == 1 and None not in suits


KITTY_BONUSES: dict[str, Callable[[Hand], object]] = {
    "joker": lambda kitty: kitty._counts & JOKERS,
    "rocket": lambda kitty: holds(kitty._counts, JOKERS),
    "pair": lambda kitty: at_least(kitty._counts, 2),
    "trio": lambda kitty: at_least(kitty._counts, 3),
    "straight": _is_straight,
    "flush": _is_flush,
}


def _factor(name: str, value: int) -> int:
    return integer(name, value, 1, MAX_FACTOR)


def _optional(name: str, most: int, value: int | None) -> int | None:
    return None if value is None else integer(name, value, 1, most)


def _factors(
    name: str, values: Iterable[int], fewest: int, low: int
) -> tuple[int, ...]:
    if isinstance(values, (str, bytes)) or not isinstance(values, Sequence):
        raise wrong_type(name, "a tuple or list of ints", values)
    if not fewest <= len(values) <= MOST_CHOICES:
        message = f"{name} must have from {fewest} to {MOST_CHOICES} factors"
        facts = {"argument": name, "least": fewest, "most": MOST_CHOICES}
        raise make_error("wrong_length", message, **facts)
    return tuple([integer(name, value, low, MAX_FACTOR) for value in values])


def _bombs(values: Iterable[int]) -> tuple[int, ...]:
    return _factors("bombs", values, fewest=1, low=1)


def _doubles(values: Iterable[int]) -> tuple[int, ...]:
    doubles = _factors("doubles", values, fewest=0, low=2)
    if len(set(doubles)) < len(doubles):
        raise make_error(
            "listed_twice", "doubles has a factor twice", argument="doubles"
        )
    return doubles


def _bonuses(values: Mapping[str, int] | None) -> Mapping[str, int]:
    values = {} if values is None else values
    if not isinstance(values, Mapping):
        raise wrong_type("kitty_bonus", "a mapping, such as {'rocket': 4}", values)
    for name in values:
        if name not in KITTY_BONUSES:
            raise not_a_choice("each key of kitty_bonus", name, KITTY_BONUSES)
    return FrozenDict(
        {name: _factor(name, values[name]) for name in KITTY_BONUSES if name in values}
    )


def _soft_bomb(value: int) -> int:
    return _factor("soft_bomb", value)


def _rocket(value: int) -> int:
    return _factor("rocket", value)


def _show(value: int | None) -> int | None:
    return _optional("show", MAX_FACTOR, value)


def _early_show(value: int | None) -> int | None:
    return _optional("early_show", MAX_FACTOR, value)


def _cap(value: int | None) -> int | None:
    return _optional("cap", MAX_STAKE, value)


@attrs.frozen(kw_only=True, repr=False, getstate_setstate=False)
class Stakes:
    """What multiplies the points, and by how much. The defaults are the classic game's.

    A factor is from 1 to 1,000. :doc:`The scoring guide <guides/scoring>` has the sum.

    >>> Rules.HAPPY.stakes.replace(kitty_bonus={"rocket": 4}, cap=64).cap
    64

    :raises DoudizhuError: if an option is out of range.
    """

    bombs: tuple[int, ...] = attrs.field(default=(2,), converter=_bombs)
    """The factor of a bomb of 4, 5, … cards. The last one serves for longer bombs."""
    soft_bomb: int = attrs.field(default=2, converter=_soft_bomb)
    """The factor of a soft bomb (软炸弹) of four cards, in place of that."""
    rocket: int = attrs.field(default=2, converter=_rocket)
    """The rocket's factor."""
    show: int | None = attrs.field(default=3, converter=_show)
    """The factor if the landlord shows after taking the kitty; ``None`` forbids it."""
    early_show: int | None = attrs.field(default=None, converter=_early_show)
    """The factor if any seat shows before the deal (明牌开始); ``None`` forbids it."""
    doubles: tuple[int, ...] = attrs.field(default=(2,), converter=_doubles)
    """What a player may double by: 2 is 加倍, and 4 is 超级加倍. It may be empty."""
    landlord_doubles: bool = attrs.field(default=False, validator=flag)
    """Whether the landlord may double too."""
    kitty_bonus: Mapping[str, int] = attrs.field(
        default=FrozenDict(), converter=_bonuses
    )
    """Factors (底牌翻倍) for a kitty that has a ``"joker"``, the ``"rocket"``, a
    ``"pair"``, a ``"trio"``, a ``"straight"`` of three ranks or a ``"flush"`` of three
    known suits. The largest that applies counts."""
    cap: int | None = attrs.field(default=None, converter=_cap)
    """The most that one peasant's multiplier can be (封顶)."""
    leaver_pays_others: bool = attrs.field(default=False, validator=flag)
    """Whether the opponents of a player who leaves receive the penalty."""

    def replace(self, **changes: Any) -> Self:
        """Return these stakes with some options changed.

        >>> Stakes().replace(show=2)
        Stakes(show=2)

        :raises DoudizhuError: if an option is out of range.
        """
        return attrs.evolve(self, **changes)

    def __repr__(self) -> str:
        changed = [f"{name}={value!r}" for name, value in self.__getstate__().items()]
        return f"Stakes({', '.join(changed)})"

    def __getstate__(self) -> dict[str, Any]:
        """Return the options that differ from their defaults, as built-in types."""
        state = {
            field.name: getattr(self, field.name)
            for field in attrs.fields(Stakes)
            if getattr(self, field.name) != field.default
        }
        if self.kitty_bonus:
            state["kitty_bonus"] = dict(self.kitty_bonus)
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        Stakes.__init__(self, **state)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (), self.__getstate__()


def times_for_bomb(bomb: Move, stakes: Stakes) -> int:
    if bomb.kind is Kind.ROCKET:
        return stakes.rocket
    beyond_shortest = len(bomb) - SHORTEST_BOMB
    if not beyond_shortest and grade_of(GROUPS[bomb._group]) is Grade.SOFT:
        return stakes.soft_bomb
    return stakes.bombs[min(beyond_shortest, len(stakes.bombs) - 1)]


def times_for_kitty(kitty: Hand, stakes: Stakes) -> int | None:
    """Return the largest bonus that applies, if any does."""
    bonuses = stakes.kitty_bonus.items()
    return max((n for name, n in bonuses if KITTY_BONUSES[name](kitty)), default=None)
