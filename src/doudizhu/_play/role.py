"""Roles and seats: who a player is, and where they sit."""

from enum import StrEnum
from typing import TypeVar

from .._base.arguments import integer
from .turns import NEXT_TURN

T = TypeVar("T")


class Role(StrEnum):
    """The landlord and the two peasants, in play order, with DouZero's names.

    A role is not a seat: seats are ints, and neither is accepted for the other.

    >>> Role("landlord_down")
    <Role.DOWN: 'landlord_down'>
    """

    LANDLORD = "landlord"  #: 地主
    DOWN = "landlord_down"  #: 下家, the peasant who plays after the landlord.
    UP = "landlord_up"  #: 上家, the peasant who plays before the landlord.


# Listed, and not taken from Role, so that a role for another game adds no seat here.
ROLES = (Role.LANDLORD, Role.DOWN, Role.UP)
PEASANTS = ROLES[1:]
PLAYERS = len(ROLES)
SEATS = range(PLAYERS)
NEXT_SEAT = NEXT_TURN[PLAYERS]


def same_side(one: Role, other: Role) -> bool:
    """Return whether two roles win together. The core's solvers repeat this."""
    return (one is Role.LANDLORD) == (other is Role.LANDLORD)


def as_seat(seat: int, name: str = "seat") -> int:
    if type(seat) is int and seat in SEATS:
        return seat
    return integer(name, seat, SEATS[0], SEATS[-1])


def role_of(seat: int, landlord: int) -> Role:
    return ROLES[(seat - landlord) % PLAYERS]


def by_role(items: tuple[T, ...], landlord: int) -> tuple[T, ...]:
    """Put items that are in the order of the seats into that of the roles."""
    return items[landlord:] + items[:landlord]


def by_seat(items: tuple[T, ...], landlord: int) -> tuple[T, ...]:
    """Put items that are in the order of the roles into that of the seats."""
    return items[-landlord:] + items[:-landlord]
