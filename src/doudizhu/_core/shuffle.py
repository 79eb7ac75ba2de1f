"""Shuffles and random numbers that are the same on every machine."""

from collections.abc import Iterator

from .._packed.packing import one, ranks


def split_mix(seed: int) -> Iterator[int]:
    """Yield the top 32 bits of each output of SplitMix64."""
    while True:
        seed = (seed + 0x9E3779B97F4A7C15) % 2**64
        bits = (seed ^ seed >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        yield (bits ^ bits >> 31) >> 32


def below(numbers: Iterator[int], bound: int) -> int:
    """Return a uniform number below *bound*, skipping draws that would be biased."""
    while True:
        result, fraction = divmod(next(numbers) * bound, 2**32)
        if fraction >= 2**32 % bound:
            return result


def one_by_one(cards: int) -> list[int]:
    """Return the counts of each card, from the lowest up."""
    return [one(rank) for rank in ranks(cards)]


def deal_hands(cards: int, sizes: tuple[int, ...], number: bytes, /) -> tuple[int, ...]:
    """Shuffle as ``_cards/shuffle.py`` does, and deal hands from the pile's end."""
    pool, digits = one_by_one(cards), int.from_bytes(number, "big")
    for count in range(len(pool), 1, -1):
        digits, place = divmod(digits, count)
        pool[count - 1], pool[place] = pool[place], pool[count - 1]
    return tuple([sum([pool.pop() for _ in range(n)]) for n in sizes])
