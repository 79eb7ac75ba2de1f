"""The order of turns and the end of play, for positions and games alike.

The core repeats this for speed, in C and in ``_core/search.py``. The perft tests check
that they agree.
"""

from .._base.arguments import integer
from .._moves.move import PASS, Move
from .._rules.role import ROLES
from .._rules.rules import Rules

# For each number of players: who comes after each of them.
NEXT_TURN = {players: (*range(1, players), 0) for players in ROLES}


def round_after_pass(last: Move, passes: int, players: int) -> tuple[Move, int]:
    """Return the play to beat and the passes since it, after one more pass.

    Once all the others have passed there is a free lead, which is written as PASS.
    """
    if passes + 1 == players - 1:
        return PASS, 0
    return last, passes + 1


def checked_handicap(given: int | None, rules: Rules) -> int:
    """Check a ``handicap=`` argument. ``None`` means the handicap of the rules."""
    if given is None:
        return rules.handicap or 0
    return integer("handicap", given, 0, rules._deck.largest_hand)


def cards_spared(is_landlord: bool, handicap: int) -> int:
    """Return how many cards a player may still hold, and count as having gone out."""
    return 0 if is_landlord else handicap
