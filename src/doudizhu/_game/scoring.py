"""Points for a finished game, and the penalty for leaving one."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from enum import StrEnum, auto

import attrs

from .._base.arguments import instance, integer, member, members
from .._base.details import refusal
from .._base.shapes import record
from .._base.stored import Stored
from .._moves.patterns import BOMB_GROUPS
from .._play.role import PEASANTS, ROLES, Role

MOST_BOMBS = len(BOMB_GROUPS)


class Event(StrEnum):
    """Something that multiplies the stake."""

    BOMB = auto()  #: A bomb or the rocket (炸弹, 火箭).
    SHOWN = auto()  #: The landlord showed their hand (亮牌).
    SPRING = auto()  #: The landlord won and neither peasant played a card (春天).
    ANTI_SPRING = auto()  #: The peasants won and the landlord played once (反春).
    DOUBLED = auto()  #: A peasant doubled (加棒).
    FLED = auto()  #: A player left (逃跑).


_EVENTS = tuple(Event)


@attrs.frozen(repr=False, getstate_setstate=False)
class Factor(Stored):
    """One multiplier in a :class:`Score`."""

    event: Event
    """What happened."""
    times: int
    """What it multiplies by."""
    roles: tuple[Role, ...]
    """Whom it applies to."""

    def __repr__(self) -> str:
        roles = ", ".join(f"Role.{role.name}" for role in self.roles)
        comma = "," if len(self.roles) == 1 else ""
        return f"Factor(Event.{self.event.name}, {self.times}, ({roles}{comma}))"


@attrs.frozen(getstate_setstate=False)
class Score(Stored):
    """Each role's points and how they came about. ``score[role]`` works too.

    >>> print(score(base=3, landlord_won=True, bombs=1, doubled={Role.DOWN}))
    base             3
    bomb            x2
    doubled         x2  down
    ------------------
    landlord       +18
    down           -12
    up              -6
    """

    landlord: int
    down: int
    up: int
    base: int
    """The winning bid, or another stake."""
    factors: tuple[Factor, ...]
    """Every multiplier, with one entry for each bomb."""

    def __getitem__(self, role: Role) -> int:
        points = self.landlord, self.down, self.up
        return points[ROLES.index(member("role", role, Role))]

    def to_dict(self) -> record.ScoreDict:
        """Return the score as JSON values.

        >>> score(base=1, landlord_won=False, doubled={Role.UP}).to_dict()["factors"]
        [{'event': 'doubled', 'times': 2, 'roles': ['landlord_up']}]
        """
        return {
            "landlord": self.landlord,
            "down": self.down,
            "up": self.up,
            "base": self.base,
            "factors": [
                {
                    "event": str(factor.event),
                    "times": factor.times,
                    "roles": [str(role) for role in factor.roles],
                }
                for factor in self.factors
            ],
        }

    def __str__(self) -> str:
        lines = [f"{'base':<12}{self.base:>6}"]
        for factor in self.factors:
            name = factor.event.replace("_", "-")
            whom = "" if factor.roles == ROLES else factor.roles[0].name.lower()
            lines.append(f"{name:<12}{f'x{factor.times}':>6}  {whom}".rstrip())
        lines.append("-" * 18)
        lines += [f"{role.name.lower():<12}{self[role]:>+6}" for role in ROLES]
        return "\n".join(lines)


BOMB_FACTOR = Factor(Event.BOMB, 2, ROLES)
SHOW_FACTOR = Factor(Event.SHOWN, 3, ROLES)


def double_factor(role: Role) -> Factor:
    return Factor(Event.DOUBLED, 2, (role,))


def spring_factor(*, landlord_won: bool) -> Factor:
    return Factor(Event.SPRING if landlord_won else Event.ANTI_SPRING, 2, ROLES)


def multiplier_of(role: Role, ledger: Sequence[Factor]) -> int:
    return multipliers(ledger)[ROLES.index(role)]


def multipliers(ledger: Sequence[Factor]) -> tuple[int, ...]:
    """Return what each role stakes for each point of the base."""
    peasants = [_product(ledger, peasant) for peasant in PEASANTS]
    return sum(peasants), *peasants


def settle(base: int, landlord_won: bool, ledger: Sequence[Factor]) -> Score:
    """Score a game from its factors, which are then listed in the order of Event."""
    landlord, down, up = [base * times for times in multipliers(ledger)]
    factors = tuple(sorted(ledger, key=lambda factor: _EVENTS.index(factor.event)))
    if landlord_won:
        return Score(landlord, -down, -up, base, factors)
    return Score(-landlord, down, up, base, factors)


def score(
    *,
    base: int,
    landlord_won: bool,
    bombs: int = 0,
    spring: bool = False,
    shown: bool = False,
    doubled: Iterable[Role] = (),
) -> Score:
    """Score a game that was played out. The three scores add up to zero.

    *base* is the winning bid or any positive stake. *bombs* includes the rocket,
    *spring* covers the anti-spring too, and *doubled* holds the peasants who doubled.

    >>> result = score(base=2, landlord_won=False, shown=True, doubled={Role.UP})
    >>> result.landlord, result.down, result.up
    (-18, 6, 12)

    :raises DoudizhuError: if a number is out of range or the landlord doubled.
    """
    base, bombs, doublers = _checked(base, bombs, shown, doubled)
    instance("landlord_won", landlord_won, bool)
    ledger = [BOMB_FACTOR] * bombs + [double_factor(role) for role in doublers]
    if shown:
        ledger.append(SHOW_FACTOR)
    if instance("spring", spring, bool):
        ledger.append(spring_factor(landlord_won=landlord_won))
    return settle(base, landlord_won, ledger)


def flee_penalty(
    role: Role,
    *,
    base: int,
    bombs: int = 0,
    shown: bool = False,
    doubled: Iterable[Role] = (),
) -> int:
    """Return what a player pays for leaving (逃跑), as a positive number.

    Here *bombs* counts those played and those still held in any hand.

    >>> flee_penalty(Role.LANDLORD, base=3, bombs=1, doubled={Role.UP})
    36

    :raises DoudizhuError: if a number is out of range or the landlord doubled.
    """
    return -flee_score(role, base, bombs, shown, doubled)[role]


def flee_score(
    role: Role, base: int, bombs: int, shown: bool, doubled: Iterable[Role]
) -> Score:
    """Itemise the penalty for leaving. Nobody receives it."""
    role = member("role", role, Role)
    base, bombs, doublers = _checked(base, bombs, shown, doubled)
    events = [(Event.BOMB, BOMB_FACTOR.times)] * bombs
    if shown:
        events.append((Event.SHOWN, 2))  # and not the 3 of a game that is played out
    if role in doublers:
        events.append((Event.DOUBLED, double_factor(role).times))
    if role is Role.LANDLORD:  # who stakes as much as both peasants
        stakes = multiplier_of(role, [double_factor(peasant) for peasant in doublers])
        events.append((Event.FLED, 2 * stakes))
    else:
        events.append((Event.FLED, 2))
    factors = tuple(Factor(event, times, (role,)) for event, times in events)
    penalty = base * _product(factors, role)
    landlord, down, up = (-penalty if other is role else 0 for other in ROLES)
    return Score(landlord, down, up, base, factors)


def _product(factors: Iterable[Factor], role: Role) -> int:
    return math.prod([factor.times for factor in factors if role in factor.roles])


def _checked(
    base: int, bombs: int, shown: bool, doubled: Iterable[Role]
) -> tuple[int, int, list[Role]]:
    instance("shown", shown, bool)
    doublers = members("doubled", doubled, Role)
    if Role.LANDLORD in doublers:
        message = "only peasants double; the landlord may show their hand"
        raise refusal("landlord_doubled", message)
    return (
        integer("base", base, 1),
        integer("bombs", bombs, 0, MOST_BOMBS),
        [role for role in PEASANTS if role in doublers],
    )
