"""Every move that a deck has, laid out for the core to look up and scan."""

from __future__ import annotations

from .._backend import core
from .._packed.deck import Deck
from .._patterns import GROUPS, OUTSIDE, groups_of, outranks
from .move import PASS, Move, moves_of

_tables: dict[Deck, core.MoveTable[Move]] = {}


def table_for(deck: Deck) -> core.MoveTable[Move]:
    """Return the deck's table, which is made when it is first needed."""
    return _tables.get(deck) or _tables.setdefault(deck, _new_table(deck))


def _new_table(deck: Deck) -> core.MoveTable[Move]:
    groups, options = groups_of(deck), ~sum(OUTSIDE.values())
    families = [*dict.fromkeys(group.family for group in groups)]

    def load(number: int) -> tuple[tuple[int, ...], tuple[tuple[Move, int, int], ...]]:
        group = GROUPS[number]
        answers = [other.number for other in groups if outranks(other, group)]
        moves = [(m, m._counts, m._traits & options) for m in moves_of(group, deck)]
        return tuple(answers), tuple(moves)

    rows = [(g.number, g.body, g.size, families.index(g.family)) for g in groups]
    return core.MoveTable(deck.counts, tuple(rows), load, PASS)
