"""Moves. Each exists once, and is made when its group is first needed."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, TypeAlias, Union, final

from .._base.arguments import instance, wrong_type
from .._base.details import refusal
from .._base.errors import InvalidCardsError
from .._base.frozen import new
from .._cards import hand as hand_module
from .._cards.card import Card, Rank
from .._cards.deck import ONE_DECK, TWO_DECKS, Deck
from .._cards.hand import Hand, Packed, loose_hand
from .._cards.packing import holds, letters, size
from .._cards.text import parse
from .patterns import (
    BOMB_KINDS,
    GROUPS,
    Group,
    Kind,
    groups_by_shape,
    kicker_sets,
    outranks,
)

NO_GROUP = -1  # the pass's group; as the play to beat, it means a free lead
_TRIOS_WITH_KICKERS = frozenset({Kind.TRIO_WITH_SINGLE, Kind.TRIO_WITH_PAIR})


@final
class Move(Packed):
    """One reading of some ranks, without suits.

    Moves come from :func:`classify`, :func:`legal_moves` and their like.
    ``Move(text)`` only takes back what ``str`` gives: a body, then ``+`` and the
    kickers if there are any. It takes the moves of every game, such as ``"33333"``.
    Equal readings are the same object under all rules.
    ``len`` counts the cards, so only :data:`PASS` is falsy. There is no ``<``,
    because most moves cannot be compared.

    >>> move = classify("8 8 6 8")
    >>> move, move.body, move.kickers, len(move)
    (Move('888+6'), Hand('888'), Hand('6'), 4)

    :raises NoPatternError: if the text spells no move.
    """

    __slots__ = ("_group", "_text", "_traits", "chain_length", "kind", "rank")

    kind: Final[Kind]  # type: ignore[misc]
    """The pattern."""
    rank: Final[Rank | None]  # type: ignore[misc]
    """The top rank of the body; ``None`` for the pass."""
    chain_length: Final[int]  # type: ignore[misc]
    """The ranks in the body: 1 for non-chains and the rocket, 0 for the pass."""
    _group: int
    _traits: int
    _text: str  # empty until it is asked for, and kept only for common moves
    _suits = 0  # one more slot would add half a MiB to the catalogue

    def __new__(cls, text: str) -> Move:
        try:
            selection = parse(instance("text", text, str), ONE_DECK)
        except InvalidCardsError:
            selection = parse(text, TWO_DECKS)
        counts, suits, body, is_pass, kinds, _ = selection
        if is_pass:
            return PASS
        fits = holds(ONE_DECK.counts, counts) and size(counts) <= ONE_DECK.largest_hand
        deck = ONE_DECK if fits else TWO_DECKS
        if group := groups_by_shape(deck).get((body or counts, size(counts))):
            for move in moves_of(group, deck):
                if move._counts == counts and (not kinds or move.kind in kinds):
                    return move
        raise refusal(
            "not_a_spelling",
            f"{text!r} does not spell a move as body+kickers: use classify",
            cards=loose_hand(counts, suits),
        )

    @property
    def cards(self) -> Hand:
        """All the cards."""
        return loose_hand(self._counts)

    @property
    def body(self) -> Hand:
        """The cards that decide the move's strength."""
        return loose_hand(body_of(self))

    @property
    def kickers(self) -> Hand:
        """The cards that only come along (带牌)."""
        return loose_hand(self._counts - body_of(self))

    @property
    def is_pass(self) -> bool:
        """Whether this is :data:`PASS`."""
        return self is PASS

    @property
    def is_bomb(self) -> bool:
        """Whether this is a bomb (炸弹) or the rocket. Four with two is neither."""
        return self.kind in BOMB_KINDS

    def beats(self, other: Move | None) -> bool:
        """Return whether this move may be played on *other*.

        Every play beats a free lead (``None`` or the pass); the pass beats nothing.

        >>> classify("3333").beats(classify("22"))
        True
        """
        if other is None or other is PASS:
            return self is not PASS
        if type(other) is not Move:
            raise wrong_type("other", "a Move (doudizhu.beats compares cards)", other)
        return self is not PASS and outranks(GROUPS[self._group], GROUPS[other._group])

    def __len__(self) -> int:
        return 0 if self is PASS else GROUPS[self._group].size

    def __str__(self) -> str:
        if self._text:
            return self._text
        body = body_of(self)
        text = letters(body) or "pass"
        if body != self._counts:
            text += f"+{letters(self._counts - body)}"
            if self.kind not in _TRIOS_WITH_KICKERS:  # there are thousands, each rare
                return text
        object.__setattr__(self, "_text", text)
        return text

    def __repr__(self) -> str:
        return "PASS" if self is PASS else f"Move({str(self)!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return Move, (str(self),)


# Real classes, and not their names, so that it resolves in anyone's annotations.
Cards: TypeAlias = Union[Hand, Move, Card, Rank, str, Iterable[Card | Rank | str]]  # noqa: UP007
vars(hand_module)["Cards"] = Cards  # for typing.get_type_hints on Hand's methods


_spelt: dict[str, Move] = {}


def spelt(text: str) -> Move:
    """Do as ``Move(text)`` does, but quicker for a spelling that it has met."""
    move = _spelt.get(text)
    if move is None:
        move = Move(text)
        _spelt[str(move)] = move  # only its own spelling, so the catalogue bounds this
    return move


def body_of(move: Move) -> int:
    return 0 if move is PASS else GROUPS[move._group].body


def _make(
    kind: Kind, rank: Rank | None, length: int, group: int, counts: int, traits: int
) -> Move:
    move, put = new(Move), object.__setattr__
    put(move, "kind", kind)
    put(move, "rank", rank)
    put(move, "chain_length", length)
    put(move, "_group", group)
    put(move, "_counts", counts)
    put(move, "_traits", traits)
    put(move, "_text", "")
    return move


PASS: Move = _make(Kind.PASS, None, 0, NO_GROUP, 0, 0)

_made: dict[tuple[int, Deck], tuple[Move, ...]] = {}


def moves_of(group: Group, deck: Deck) -> tuple[Move, ...]:
    """Return the moves that a deck has in one of its groups, lowest kickers first."""
    if (key := (group.number, deck)) not in _made:
        known = {}  # one deck's moves, which the others share
        if deck is not ONE_DECK and group in groups_by_shape(ONE_DECK).values():
            known = {move._counts: move for move in moves_of(group, ONE_DECK)}
        shared = group.kind, group.rank, group.chain_length, group.number
        seen: dict[int, int] = {}  # so that equal traits share one int
        moves = [
            known.get(counts := group.body + kickers)
            or _make(*shared, counts, seen.setdefault(traits, traits))
            for kickers, traits in kicker_sets(group, deck)
        ]
        # If threads race to here, all of them keep the first one's moves.
        _made.setdefault(key, tuple(moves))
    return _made[key]
