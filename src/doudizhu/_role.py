"""Who a player is in the card play."""

from enum import StrEnum


class Role(StrEnum):
    """The landlord and the two peasants, in play order, with DouZero's names.

    A role is not a seat: seats are ints, and neither is accepted for the other.

    >>> Role("landlord_down")
    <Role.DOWN: 'landlord_down'>
    """

    LANDLORD = "landlord"  #: 地主
    DOWN = "landlord_down"  #: 下家, the peasant who plays after the landlord.
    UP = "landlord_up"  #: 上家, the peasant who plays before the landlord.


ROLES = tuple(Role)
PEASANTS = ROLES[1:]
