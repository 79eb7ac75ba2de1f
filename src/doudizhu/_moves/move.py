"""Moves. An ordinary one exists once, and is made when its group is first needed."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, TypeAlias, Union, final

from .._base.arguments import instance, wrong_type
from .._base.details import make_error
from .._base.errors import InvalidCardsError
from .._base.frozen import new
from .._cards import hand as hand_module
from .._cards.card import Card, Rank
from .._cards.hand import Hand, PackedCards, hand_from_counts
from .._cards.wild_ranks import MOST_WILD_RANKS
from .._packed.deck import ONE_DECK, TWO_DECKS, Deck
from .._packed.packing import (
    BELOW_JOKERS,
    common,
    digit,
    holds,
    letters,
    one,
    ranks,
    size,
    whole_digits,
)
from .._patterns import (
    BOMB_KINDS,
    GROUPS,
    KIND_TRAITS,
    Group,
    Kind,
    groups_by_shape,
    kicker_sets,
    outranks,
)
from .._text.parser import parse
from .._text.result import ParsedCards
from .wild_bombs import SHORTEST_BOMB, pure_group, soft_group

NO_GROUP = -1  # the pass's group; as the play to beat, it means a free lead
_TRIOS_WITH_KICKERS = frozenset({Kind.TRIO_WITH_SINGLE, Kind.TRIO_WITH_PAIR})


@final
class Move(PackedCards):
    """One reading of some ranks, without suits.

    Moves come from :func:`classify`, :func:`legal_moves` and their like.
    ``Move(text)`` only takes back what ``str`` gives: a body, then ``+`` and the
    kickers if there are any. It takes the moves of every game, such as ``"33333"``, and
    :ref:`those of wild cards <wild-spellings>`, such as ``"34567=34679"``. Moves are
    equal if their spellings are, and without :attr:`wilds` they are then one object.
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
            parsed = parse(instance("text", text, str), ONE_DECK)
        except InvalidCardsError:
            parsed = parse(text, TWO_DECKS)
        if parsed.is_pass:
            return PASS
        move = wild_spelling(parsed) if parsed.wild_text else _ordinary(parsed)
        if move is not None:
            return move
        raise make_error(
            "not_a_spelling",
            f"{text!r} does not spell a move as body+kickers: use classify",
            cards=hand_from_counts(parsed.counts, parsed.suits),
        )

    @property
    def cards(self) -> Hand:
        """All the cards that leave the hand."""
        return hand_from_counts(self._counts)

    @property
    def body(self) -> Hand:
        """The cards that decide the move's strength."""
        return hand_from_counts(body_of(self))

    @property
    def kickers(self) -> Hand:
        """The cards that only come along (带牌)."""
        return hand_from_counts(self._counts - self.body._counts)

    @property
    def wilds(self) -> Hand:
        """The wild cards that stand for something else, or all of a pure bomb.

        >>> move = classify("3 4 7 9 9", wild="9")
        >>> move, move.wilds, move.stands_for
        (Move('34567=34799'), Hand('99'), Hand('56'))
        """
        return hand_from_counts(0)

    @property
    def stands_for(self) -> Hand:
        """What each of :attr:`wilds` stands for, in the same order.

        In a pure bomb, that is itself.
        """
        return hand_from_counts(0)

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
        if not isinstance(other, Move):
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


@final
class WildMove(Move):  # type: ignore[misc]
    """Cards that are played as a *plain* move of other ranks. To users, it is a Move.

    There are far too many to keep, so they are equal by value. The plain move of a bomb
    is a ``bomb_pattern``. One that C has made has no ``_text``.
    """

    __slots__ = ("_plain",)
    _plain: Move

    @property
    def body(self) -> Hand:
        body = body_of(self)
        if not body:
            return self.cards
        changes = zip(self.wilds, self.stands_for, strict=True)
        standing = [card._counts for card, meant in changes if digit(body, meant.rank)]
        return hand_from_counts(common(self._counts, body) + sum(standing))

    @property
    def wilds(self) -> Hand:
        return hand_from_counts(
            self._counts - common(self._counts, self._plain._counts)
        )

    @property
    def stands_for(self) -> Hand:
        meant = self._plain._counts
        return (
            hand_from_counts(meant - common(self._counts, meant))
            if meant
            else self.cards
        )

    def __eq__(self, other: object) -> bool:
        if type(other) is not WildMove:
            return NotImplemented
        return self._counts == other._counts and self._plain is other._plain

    def __hash__(self) -> int:
        return hash((self._counts, self._group))

    def __str__(self) -> str:
        cards = letters(self._counts)
        return f"{self._plain}={cards}" if self._plain._counts else f"*{cards}"


# Real classes, and not their names, so that it resolves in anyone's annotations.
Cards: TypeAlias = Union[Hand, Move, Card, Rank, str, Iterable[Card | Rank | str]]  # noqa: UP007
vars(hand_module)["Cards"] = Cards  # for typing.get_type_hints on Hand's methods


_spelt: dict[str, Move] = {}


def spelled(text: str) -> Move:
    """Do as ``Move(text)`` does, but quicker for a spelling that it has met."""
    move = _spelt.get(text)
    if move is None:
        move = Move(text)
        if type(move) is Move:  # by its own spelling, so the catalogue bounds this
            _spelt[str(move)] = move
    return move


def body_of(move: Move) -> int:
    """Return the ranks that a move's body is played as."""
    return 0 if move is PASS else GROUPS[move._group].body


def plain_of(move: Move) -> Move:
    return move._plain if type(move) is WildMove else move


def _ordinary(spelling: ParsedCards) -> Move | None:
    counts, kinds = spelling.counts, spelling.kinds
    fits = holds(ONE_DECK.counts, counts) and size(counts) <= ONE_DECK.largest_hand
    deck = ONE_DECK if fits else TWO_DECKS
    if group := groups_by_shape(deck).get((spelling.body or counts, size(counts))):
        for move in moves_of(group, deck):
            if move._counts == counts and (not kinds or move.kind in kinds):
                return move
    return None


def wild_spelling(spelling: ParsedCards) -> Move | None:
    """Return the move that is spelt, if it could be one with some ranks wild."""
    assert spelling.wild_text is not None
    counts, _, meant, body, written = spelling.wild_text.meanings[0]
    changed, count = counts - common(counts, meant or 0), size(counts)
    if not (
        spelling.wild_text.is_spelling
        and not (written and written.kickers)  # only the move before the = has any
        and holds(ONE_DECK.counts, counts)
        and count <= ONE_DECK.largest_hand
        and changed <= BELOW_JOKERS
        and len({*ranks(changed)}) <= MOST_WILD_RANKS
    ):
        return None
    is_long = count >= SHORTEST_BOMB
    if meant is None:
        is_pure = is_long and spelling.wild_text.bomb
        return wild_move(bomb_pattern(pure_group(counts)), counts) if is_pure else None
    has_natural = counts & ~whole_digits(changed)
    if (
        size(meant) != count
        or meant - counts + changed > BELOW_JOKERS
        or not has_natural
    ):
        return None
    plain, low = None, ranks(meant)[0]
    if changed and is_long and meant == one(low) * count and not body:
        plain = bomb_pattern(soft_group(low, count))
    elif holds(ONE_DECK.counts, meant):
        plain = _ordinary(spelling._replace(counts=meant, body=body or 0))
    return wild_move(plain, counts) if plain and changed else plain


def wild_move(plain: Move, counts: int, /) -> Move:
    """Return the move of cards that are played as another. C repeats this."""
    shared = plain.kind, plain.rank, plain.chain_length, plain._group
    move = _make(*shared, counts, plain._traits, WildMove)
    object.__setattr__(move, "_plain", plain)
    return move


_bomb_patterns: dict[int, Move] = {}


def bomb_pattern(group: Group) -> Move:
    """Return what a group's bombs are played as. It is no move of any game."""
    if group.number not in _bomb_patterns:
        shared = group.kind, group.rank, 1, group.number
        made = _make(*shared, group.body, KIND_TRAITS[group.kind])
        _bomb_patterns.setdefault(group.number, made)
    return _bomb_patterns[group.number]


def _make(
    kind: Kind,
    rank: Rank | None,
    length: int,
    group: int,
    counts: int,
    traits: int,
    cls: type[Move] = Move,
) -> Move:
    move, put = new(cls), object.__setattr__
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
