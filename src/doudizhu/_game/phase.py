"""The steps of a game."""

from enum import StrEnum, auto


class Phase(StrEnum):
    """How far a game has come."""

    BIDDING = auto()
    DECLARING = auto()  #: Showing and doubling.
    PLAYING = auto()
    OVER = auto()  #: Someone went out, or left after the bidding.
    VOID = auto()  #: All passed, or someone left during the bidding.


# Reading a member off its enum is slow, and this one is needed on every turn.
PLAYING = Phase.PLAYING
