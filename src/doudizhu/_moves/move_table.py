"""The moves that there are when some ranks are wild, laid out for the core.

A wild card may stand for any rank of the deck but a joker, and with those ranks in
place the cards must be a move of the ordinary catalogue. Wild cards with no other card
stand only for themselves. Of the moves that would serve, a play is spelt as the one
that changes fewest cards, and then has the lowest kickers. The core works all that out.

Bombs are apart, because what they are made of decides their strength. ``_ladder`` says
which there are.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import TypeAlias

from .._backend import core
from .._cards.card import Rank
from .._cards.wild_ranks import Wild, packed, wild_letters
from .._packed.deck import DECKS, ONE_DECK, Deck
from .._packed.packing import BELOW_JOKERS, at_least, digit, one, ranks, size
from .._patterns import GROUPS, KIND_TRAITS, Kind, groups_of
from .catalogue import table_for
from .move import Move, WildMove, bomb_pattern, moves_of, wild_move
from .wild_bombs import LONGEST_BOMB, SHORTEST_BOMB, pure_group, soft_group

# In a hand that has a wild card. Its moves grow with the number of its parts.
MOST_CARDS = ONE_DECK.largest_hand + 2

_Rung: TypeAlias = tuple[int, Move, int, int, int]

# By deck, and then by each usual way to write the wild ranks, for the shortcuts.
WILD_TABLES: dict[Deck, dict[object, core.WildTable[Move]]] = {
    deck: {} for deck in DECKS.values()
}


def wild_table_for(deck: Deck, wild: Wild) -> core.WildTable[Move]:
    """Return the table for some wild ranks, which is made when it is first needed."""
    tables = WILD_TABLES[deck]
    if wild not in tables:
        free = at_least(deck.counts & BELOW_JOKERS, 1)
        rungs = sorted(_ladder(deck, wild, ranks(free)), key=_strength)
        options = tuple(rungs), MOST_CARDS, wild_move, WildMove
        table = core.WildTable(table_for(deck), packed(wild), free, *options)
        for order in itertools.permutations(wild):
            tables.setdefault(wild_letters(order), table)
            tables.setdefault(order[0] if len(order) == 1 else order, table)
        tables.setdefault(wild, table)
    return tables[wild]


def _strength(rung: _Rung) -> tuple[int, Rank]:
    return GROUPS[rung[0]].power, GROUPS[rung[0]].rank


def _ladder(deck: Deck, wild: Wild, free: list[int]) -> Iterator[_Rung]:
    traits = KIND_TRAITS[Kind.BOMB]
    for group in groups_of(deck):  # hard bombs, and the rocket
        if group.power and group.rank not in wild:
            (move,) = moves_of(group, deck)
            yield group.number, move, move._counts, KIND_TRAITS[group.kind], 0
    longest = LONGEST_BOMB if len(wild) == 2 else SHORTEST_BOMB
    for rank, cards in itertools.product(free, range(SHORTEST_BOMB, longest + 1)):
        if rank not in wild:
            group = soft_group(rank, cards)
            yield group.number, bomb_pattern(group), one(rank), traits, cards
    lots = [[one(r) * n for n in range(digit(deck.counts, r) + 1)] for r in wild]
    for counts in sorted(map(sum, itertools.product(*lots))):
        if size(counts) >= SHORTEST_BOMB:
            group = pure_group(counts)
            yield (
                group.number,
                wild_move(bomb_pattern(group), counts),
                counts,
                traits,
                0,
            )
