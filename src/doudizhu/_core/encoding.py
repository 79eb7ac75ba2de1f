"""What a player sees, as DouZero's networks take it. The manual has the layout."""

from .._packed.deck import ONE_DECK
from .._packed.packing import size

DEALT = (20, 17, 17)  # to each role
MOST_BOMBS = 14  # the rocket is one
OBSERVATION = 430  # bytes
RECENT = 15  # turns in a history
_FOUR_BYTES = [bytes([i < count for i in range(4)]) for count in range(5)]


def encode_cards(cards: int, /) -> bytes:
    """Return the 54 bytes of some cards from one deck."""
    *counts, small_joker, big_joker = map(int, f"{cards:015x}"[::-1])
    return b"".join([_FOUR_BYTES[n] for n in counts]) + bytes([small_joker, big_joker])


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
