"""Roles and seats: who a player is, and where they sit."""

from enum import StrEnum

from .._base.arguments import integer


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
SEATS = range(len(ROLES))


def as_seat(seat: int) -> int:
    if type(seat) is int and seat in SEATS:
        return seat
    return integer("seat", seat, SEATS[0], SEATS[-1])
