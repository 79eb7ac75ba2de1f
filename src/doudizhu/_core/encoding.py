"""What a player sees, as DouZero's networks take it. The manual has the layout."""

import functools

from .packer import size

WHOLE_DECK = 0x114_4444_4444_4444
DEALT = (20, 17, 17)  # to each role
MOST_BOMBS = 14  # the rocket is one
OBSERVATION = 430  # bytes
RECENT = 15  # turns in a history


@functools.cache
def _four_ranks(counts: int) -> bytes:
    return bytes(i < counts >> 4 * rank & 15 for rank in range(4) for i in range(4))


@functools.lru_cache(maxsize=1024)  # most piles are the same from one turn to the next
def _vector(cards: int) -> bytes:
    ranks = [_four_ranks(cards >> shift & 0xFFFF) for shift in (0, 16, 32, 48)]
    top = ranks.pop()  # the 2s, and the jokers, which have one place each
    return b"".join([*ranks, top[:5], top[8:9]])


def encode_cards(cards: int, /) -> bytes:
    """Return the 54 bytes of some cards from one deck."""
    return _vector(cards)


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
    piles = [hand, WHOLE_DECK - hand - sum(played)]
    if role == 0:
        others = 2, 1
        piles += [last, played[2], played[1]]
    else:
        others = 0, 3 - role  # the landlord and the partner
        piles += [played[0], played[others[1]], last]
        piles += [previous, before] if role == 1 else [before, previous]
    parts = [*map(_vector, piles)]
    parts += [_one_hot(DEALT[r] - size(played[r]) - 1, DEALT[r]) for r in others]
    parts.append(_one_hot(bombs, MOST_BOMBS + 1))
    return b"".join([b"".join(parts).ljust(OBSERVATION, b"\0"), *map(_vector, recent)])


def _one_hot(place: int, places: int) -> bytes:
    return (1 << 8 * place).to_bytes(places, "little")
