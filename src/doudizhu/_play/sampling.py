"""Dealing the cards that one seat cannot see."""

from operator import add

from .._backend import core
from .._base.frozen import new
from .._cards.hand import Hand
from .._cards.shuffle import random_bytes
from .._cards.wild_ranks import Wild
from .._moves.move import Move
from .._packed.packing import size
from .._rules.role import by_role, by_seat
from .._rules.rules import Rules
from .position import Position


class Sampler:
    """Draws random positions that agree with what a seat knows.

    Each role has *played* some cards, and is *known* to hold some others. *rest* is a
    position's ``_parts`` without the hands. The *landlord*'s seat is needed because the
    cards are dealt by seat, and what a seed deals must never change.
    """

    __slots__ = ("_deck", "_landlord", "_missing", "_pool", "known", "live", "rest")

    def __init__(
        self,
        known: tuple[Hand | None, ...],
        played: tuple[Hand, ...],
        rest: tuple[int, Move, int, int, Rules, Wild],
        landlord: int,
    ) -> None:
        deck = self._deck = rest[4]._deck
        live, dealt, held, missing = deck.counts, deck.largest_hand, [], []
        for role, gone in enumerate(played):
            hand = known[role]
            held.append(counts := 0 if hand is None else hand._counts)
            missing.append(dealt - size(counts + gone._counts))
            live, dealt = live - gone._counts, deck.hand_size
        self.known, self.live, self.rest = tuple(held), live, rest
        self._pool, self._landlord = live - sum(held), landlord
        self._missing = by_seat(tuple(missing), landlord)

    def draw(self, seed: int | None) -> Position:
        number = random_bytes(seed, self._deck)
        drawn = core.deal_hands(self._pool, self._missing, number)
        drawn = by_role(drawn, self._landlord)
        position = new(Position)
        position._parts = (tuple(map(add, self.known, drawn)), *self.rest)
        return position
