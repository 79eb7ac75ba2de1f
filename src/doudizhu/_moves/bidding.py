"""The ways to choose the landlord."""

from enum import StrEnum, auto


class Bidding(StrEnum):
    """How the landlord is chosen.

    >>> Rules.HAPPY.bidding
    <Bidding.GRAB: 'grab'>
    """

    POINTS = auto()  #: Bids of 1, 2 or 3 (叫分).
    GRAB = auto()  #: A call, and then grabs (叫地主, 抢地主).
