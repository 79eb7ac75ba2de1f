"""What a player sees, as DouZero's networks take it. The manual has the layout."""

from .._packed.deck import ONE_DECK
from .._packed.packing import ALL_RANKS, digit, size

DEALT = (20, 17, 17)  # to each role
MOST_BOMBS = 14  # the rocket is one
OBSERVATION = 430  # bytes
RECENT = 15  # turns in a history


def encode_cards(cards: int, /) -> bytes:
    """Return the 54 bytes of some cards from one deck."""
    counts = [digit(cards, rank) for rank in ALL_RANKS]
    return bytes([i < n for n in counts[:-2] for i in range(4)] + counts[-2:])


def encode_turn(
    role: int,
    hand: int,
    played: tuple[int, ...],
    recent: tuple[int, ...],
    bombs: int,
    /,
) -> bytes:
    """Return the observation of the player to move, and after it the history.

    *played* is by role. *recent* has the cards of the last 15 turns, the latest last,
    with none for a pass or for a turn before the first.
    """
    before, previous = recent[-2:]
    last = previous or before
    piles = [hand, ONE_DECK.counts - hand - sum(played)]
    if role == 0:
        others = 2, 1
        piles += [last, played[2], played[1]]
    else:
        others = 0, 3 - role  # the landlord and the partner
        piles += [played[0], played[others[1]], last]
        piles += [previous, before] if role == 1 else [before, previous]
    parts = [*map(encode_cards, piles)]
    parts += [_one_hot(DEALT[r] - size(played[r]) - 1, DEALT[r]) for r in others]
    parts.append(_one_hot(bombs, MOST_BOMBS + 1))
    observation = b"".join(parts).ljust(OBSERVATION, b"\0")
    return observation + b"".join(map(encode_cards, recent))


def _one_hot(place: int, places: int) -> bytes:
    return (1 << 8 * place).to_bytes(places, "little")
