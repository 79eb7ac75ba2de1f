"""Roles and seats: who a player is, and where they sit."""

from enum import StrEnum
from typing import TypeVar

from .._base.arguments import integer, member
from .._base.details import make_error

T = TypeVar("T")


class Role(StrEnum):
    """The landlord and the peasants, in play order, with DouZero's names.

    A role is not a seat. Seats are ints, and you cannot give one in place of the other.
    Only the game for four has all the roles. :attr:`Rules.roles` lists a game's roles.

    >>> Role("landlord_down")
    <Role.DOWN: 'landlord_down'>
    """

    LANDLORD = "landlord"  #: 地主
    DOWN = "landlord_down"  #: 下家, the peasant who plays after the landlord.
    ACROSS = "landlord_across"  #: 对家, who sits opposite the landlord if four play.
    UP = "landlord_up"  #: 上家, the peasant who plays before the landlord.


# For each number of players.
ROLES = {
    2: (Role.LANDLORD, Role.DOWN),
    3: (Role.LANDLORD, Role.DOWN, Role.UP),
    4: tuple(Role),
}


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
    """Reorder one item for each seat, so that the landlord's item comes first."""
    return items[landlord:] + items[:landlord]


def by_seat(items: tuple[T, ...], landlord: int) -> tuple[T, ...]:
    """Reorder one item for each role, so that the item of seat 0 comes first."""
    return items[-landlord:] + items[:-landlord]
