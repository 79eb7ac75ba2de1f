"""A view as a vector. The manual documents the layout, which never changes."""

import numpy as np
import numpy.typing as npt

from .._cards.packing import DECK_COUNTS, DECK_SIZE
from .._game.actions import Bid, Play
from .._game.public import Phase
from .._game.scoring import MOST_BOMBS
from .._game.view import View
from .._moves.move import PASS
from .._moves.patterns import BOMB_KINDS, MAX_CARDS, Kind
from ._vectors import row

_CARD_ROWS = 11
# Spelt out, so that a new member of either enum cannot move these.
_KINDS = {
    Kind.SINGLE: 0,
    Kind.PAIR: 1,
    Kind.TRIO: 2,
    Kind.TRIO_WITH_SINGLE: 3,
    Kind.TRIO_WITH_PAIR: 4,
    Kind.STRAIGHT: 5,
    Kind.PAIR_CHAIN: 6,
    Kind.TRIO_CHAIN: 7,
    Kind.AIRPLANE_WITH_SINGLES: 8,
    Kind.AIRPLANE_WITH_PAIRS: 9,
    Kind.FOUR_WITH_SINGLES: 10,
    Kind.FOUR_WITH_PAIRS: 11,
    Kind.BOMB: 12,
    Kind.ROCKET: 13,
}
_PHASES = {
    Phase.BIDDING: 0,
    Phase.DECLARING: 1,
    Phase.PLAYING: 2,
    Phase.OVER: 3,
    Phase.VOID: 4,
}

# Where each part starts, after the rows of cards.
_KIND, _RANK, _LAST_SEAT, _PHASE, _TURN, _LANDLORD = 0, 14, 29, 32, 37, 40
_BIDS, _SHOWN, _DOUBLED, _COUNTS, _BOMBS, _END = 43, 55, 56, 59, 62, 63

HIGHEST = np.array(
    [1] * (_CARD_ROWS * DECK_SIZE + _COUNTS) + [MAX_CARDS] * 3 + [MOST_BOMBS], np.int8
)


def observation(view: View) -> npt.NDArray[np.int8]:
    """Seats are counted from the viewer: itself, the next one and the one before."""
    me, facts = view.seat, bytearray(_END)
    played, latest, last_seat = [0, 0, 0], [0, 0, 0], 0
    for action in view.history:
        seat = action.seat - me  # a negative index counts from the end, as seats do
        if type(action) is Play:
            move = action.move
            latest[seat] = move._counts
            if move is not PASS:
                played[seat] += move._counts
                last_seat = seat
                facts[_BOMBS] += move.kind in BOMB_KINDS
        elif type(action) is Bid:
            facts[_BIDS + 4 * (seat % 3) + action.value] = 1
    last = view.last
    if last is not None and last.rank is not None:
        facts[_KIND + _KINDS[last.kind]] = facts[_RANK + last.rank - 3] = 1
        facts[_LAST_SEAT + last_seat % 3] = 1
    facts[_PHASE + _PHASES[view.phase]] = 1
    facts[_SHOWN] = view.shown
    marks = [(_TURN, view.turn), (_LANDLORD, view.landlord)]
    for start, marked in marks + [(_DOUBLED, seat) for seat in view.doubled]:
        if marked is not None:
            facts[start + (marked - me) % 3] = 1
    facts[_COUNTS:_BOMBS] = view.counts[me:] + view.counts[:me]
    hand = view.hand._counts
    piles = [
        0 if pile is None else pile._counts
        for pile in (view.kitty, view.shown_hand, last)
    ]
    rows = map(row, [hand, DECK_COUNTS - hand - sum(played), *piles, *played, *latest])
    return np.frombuffer(bytearray().join([*rows, facts]), np.int8)
