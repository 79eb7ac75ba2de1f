"""Roles and seats: who a player is, and where they sit."""

from enum import StrEnum
from typing import TypeVar

from .._base.arguments import integer, member
from .._base.details import make_error
from .._packed.deck import MOST_PLAYERS

T = TypeVar("T")


class Role(StrEnum):
    """The landlord and the peasants, in play order, with DouZero's names.

    A role is not a seat: seats are ints, and neither is accepted for the other.
    Looping over ``Role`` gives the three of the classic game, and
    :attr:`Rules.roles` has those of any game.

    >>> Role("landlord_down")
    <Role.DOWN: 'landlord_down'>
    """

    LANDLORD = "landlord"  #: 地主
    DOWN = "landlord_down"  #: 下家, the peasant who plays after the landlord.
    ACROSS = "landlord_across"  #: 对家, who sits opposite the landlord if four play.
    UP = "landlord_up"  #: 上家, the peasant who plays before the landlord.


# Programs loop over Role to go through three hands. The member can still be looked up.
Role._member_names_.remove(Role.ACROSS.name)

# For each number of players.
ROLES = {
    2: (Role.LANDLORD, Role.DOWN),
    3: (Role.LANDLORD, Role.DOWN, Role.UP),
    4: (Role.LANDLORD, Role.DOWN, Role.ACROSS, Role.UP),
}
ALL_ROLES = ROLES[MOST_PLAYERS]


def same_side(one: Role, other: Role) -> bool:
    """Return whether two roles win together. The core's solvers repeat this."""
    return (one is Role.LANDLORD) == (other is Role.LANDLORD)


def as_seat(seat: int, players: int, name: str = "seat") -> int:
    if type(seat) is int and 0 <= seat < players:
        return seat
    return integer(name, seat, 0, players - 1)


def as_role(name: str, value: Role | str, players: int) -> Role:
    role = member(name, value, Role)
    if role not in ROLES[players]:
        message = f"{name} cannot be {role.name}, which {players} players do not have"
        raise make_error(
            "no_such_role", message, argument=name, role=role, count=players
        )
    return role


def role_of(seat: int, landlord: int, players: int) -> Role:
    return ROLES[players][seat - landlord]


def by_role(items: tuple[T, ...], landlord: int) -> tuple[T, ...]:
    """Put items that are in the order of the seats into that of the roles."""
    return items[landlord:] + items[:landlord]


def by_seat(items: tuple[T, ...], landlord: int) -> tuple[T, ...]:
    """Put items that are in the order of the roles into that of the seats."""
    return items[-landlord:] + items[:-landlord]
