"""Collections of cards, and everything that may stand for one."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import TYPE_CHECKING, TypeVar

from .._base.arguments import wrong_type
from .._base.details import refusal
from .._base.drawable import Drawable
from .._base.frozen import Frozen, new, setters
from .ambiguity import refuse_listed_numbers
from .card import Card, Rank, as_rank, pack, unpack
from .packing import (
    DECK_SIZE,
    DECK_SUITS,
    choose_suits,
    counts_of_suits,
    digit,
    holds,
    join,
    letters,
    one,
    size,
)
from .text import PACKER, Selection, confirmed, parse
from .unreadable import parse_error
from .writing import ascii_text

if TYPE_CHECKING:  # it includes Move, so a layer up defines it, and then sets it here
    from .._moves.move import Cards

T = TypeVar("T")
_TWENTY_AND_THIRTY = (parse("2T").counts, parse("3T").counts)


class Packed(Frozen, Drawable):
    """What a Hand and a Move have in common: cards that are known to be good."""

    __slots__ = ("_counts", "_suits")
    _counts: int
    _suits: int


class Hand(Packed):
    """Any part of one deck, from no cards to all 54, in ascending order.

    Wherever cards are looked for (``in``, ``-``, :meth:`holds`, :meth:`pick`), a
    card with a suit matches itself or a suitless card of its rank, and a suitless
    card matches any card of its rank. ``==`` compares suits too.

    >>> hand = Hand("10 3 5 5 小王")
    >>> hand - "5" + "J", len(hand), Rank.TEN in hand
    (Hand('35TJB'), 5, True)

    :raises ParseError: if text is unreadable or ambiguous.
    :raises InvalidCardsError: if the cards do not come from one deck.
    """

    __slots__ = ()

    def __init__(self, cards: Cards = ()) -> None:
        selection = confirmed(select(cards))
        _set_counts(self, selection.counts)
        _set_suits(self, selection.suits)

    def count(self, rank: Rank | Card | str) -> int:
        """Return how many cards of a rank there are, whatever their suits.

        >>> Hand("3455").count(Rank.FIVE)
        2
        """
        return digit(self._counts, as_rank(rank))

    def holds(self, cards: Cards) -> bool:
        """Return whether each of the cards is matched by a different card here.

        >>> Hand("♠5 ♥5").holds("55"), Hand("♠5 ♥5").holds("♦5")
        (True, False)
        """
        return matches(self, as_hand(cards))

    def pick(self, move: Cards) -> Hand:
        """Return the actual cards to play for a move, or for any other cards.

        Where there is a choice, suitless cards go first, then ♠, ♥, ♦ and ♣.

        >>> Hand("♠3 ♥5 ♦5 ♣5").pick(classify("55"))
        Hand('♥5 ♦5')

        :raises InvalidCardsError: if they are not held.
        """
        wanted = as_hand(move)
        found = find(self, wanted)
        if found is None:
            missing = str(lacking(self, wanted))
            message = f"the hand is short of {missing}"
            raise refusal("hand_lacks", message, cards=missing)
        return found

    def without_suits(self) -> Hand:
        """Return the same ranks with no suits.

        >>> Hand("♠3 ♥4").without_suits()
        Hand('34')
        """
        return packed_hand(self._counts)

    def __add__(self, cards: Cards) -> Hand:
        more = as_hand(cards)
        return packed_hand(*join(self._counts, self._suits, more._counts, more._suits))

    def __sub__(self, cards: Cards) -> Hand:
        found = self.pick(cards)
        return packed_hand(self._counts - found._counts, self._suits ^ found._suits)

    def __contains__(self, cards: Cards) -> bool:
        return self.holds(cards)

    def __bool__(self) -> bool:
        return self._counts != 0  # quicker than counting them

    def __len__(self) -> int:
        return size(self._counts)

    def __iter__(self) -> Iterator[Card]:
        return iter(unpack(self._counts, self._suits))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Hand):
            return NotImplemented
        return self._counts == other._counts and self._suits == other._suits

    def __hash__(self) -> int:
        return hash((self._counts, self._suits))

    def __str__(self) -> str:
        if self._suits:
            return " ".join(map(str, unpack(self._counts, self._suits)))
        return letters(self._counts)

    def _json_text(self) -> str:
        """Return text that reads back: ASCII, unless only some suits are known."""
        return ascii_text(self._counts, self._suits) or str(self)

    def __repr__(self) -> str:
        return f"Hand({str(self)!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self),)


_set_counts, _set_suits = setters(Packed, "_counts", "_suits")


def packed_hand(counts: int, suits: int = 0) -> Hand:
    """Wrap cards that are known to come from one deck."""
    hand = new(Hand)
    _set_counts(hand, counts)
    _set_suits(hand, suits)
    return hand


def hand_of(selection: Selection) -> Hand:
    return packed_hand(confirmed(selection).counts, selection.suits)


def read_hand(text: str) -> Hand:
    """Do as ``Hand(text)`` does, but quicker for cards with suits, as a record has."""
    if bits := PACKER.pack_suited(text):
        return packed_hand(counts_of_suits(bits), bits & DECK_SUITS)
    return Hand(text)


def as_hand(cards: Cards) -> Hand:
    return cards if type(cards) is Hand else Hand(cards)


def as_hands(hands: Iterable[Cards], *counts: int) -> list[Hand]:
    """Read one of *counts* hands."""
    if isinstance(hands, (str, bytes, Hand, Mapping, Set)) or not isinstance(
        hands, Iterable
    ):
        raise wrong_type("hands", "a list or tuple with each player's cards", hands)
    items = list(itertools.islice(hands, max(counts) + 1))
    if len(items) not in counts:
        message = f"there must be {' or '.join(map(str, counts))} hands"
        raise refusal("wrong_hand_count", message, least=min(counts), most=max(counts))
    return [as_hand(item) for item in items]


def matches(hand: Hand, wanted: Hand) -> bool:
    """Return whether each *wanted* card is matched by a different card of *hand*."""
    if not holds(hand._counts, wanted._counts):
        return False
    other_suits = wanted._suits & ~hand._suits  # these need a card without a suit
    return not other_suits or holds(
        hand._counts - counts_of_suits(hand._suits), counts_of_suits(other_suits)
    )


def find(hand: Hand, wanted: Hand) -> Hand | None:
    """Return the cards of *hand* that match *wanted*, or None if some have no match."""
    if not matches(hand, wanted):
        return None
    exact = hand._suits & wanted._suits
    others = choose_suits(
        hand._counts - counts_of_suits(exact),
        hand._suits ^ exact,
        wanted._counts - counts_of_suits(exact),
    )
    return packed_hand(wanted._counts, exact | others)


def total(hands: Iterable[Hand]) -> Hand:
    """Put hands together, refusing them unless they all fit one deck."""
    return sum(hands, Hand())


def lacking(hand: Hand, wanted: Hand) -> Hand:
    """Return the cards of *wanted* that have no match in *hand*."""
    missing = []
    # Suited cards choose first: a suitless one can make do with what they leave.
    for card in sorted(wanted, key=lambda card: card.suit is None):
        if card in hand:
            hand -= card
        else:
            missing.append(card)
    return Hand(missing)


def select(cards: Cards) -> Selection:
    """Read anything that counts as cards. An iterable is gone through once."""
    if isinstance(cards, Packed):
        return Selection(cards._counts, cards._suits)
    if isinstance(cards, str):
        return parse(cards)
    if type(cards) is list or type(cards) is tuple:
        pass  # the usual iterables skip the slow tests against abstract classes
    elif isinstance(cards, (bytes, bytearray, memoryview, Mapping)):
        # These iterate, but over bytes, or over keys without their counts.
        raise _not_a_card(cards)
    elif not isinstance(cards, Iterable):
        return Selection(*_pack_item(cards))
    items = card_items(cards)
    counts = suits = 0
    for item in items:
        if len(items) > 1 and (more := PACKER.pack(item)):
            more_suits = 0  # for rank letters, which are quick to read
        elif isinstance(item, str):
            selection = parse(item)
            more, more_suits = selection.counts, selection.suits
            if more in _TWENTY_AND_THIRTY:  # which to DouZero are the jokers
                refuse_listed_numbers(items)
            if len(items) == 1:
                return selection
            if confirmed(selection).is_pass:
                problem = "a pass cannot come with anything else"
                raise parse_error("pass_with_cards", item, 0, problem)
        else:
            more, more_suits = _pack_item(item)
        counts, suits = join(counts, suits, more, more_suits)
    return Selection(counts, suits)


def card_items(cards: Iterable[T]) -> list[T]:
    """List an iterable of cards, which may be endless."""
    items = list(itertools.islice(cards, DECK_SIZE + 1))
    if len(items) > DECK_SIZE:
        message = f"more than {DECK_SIZE} items cannot be cards of one deck"
        raise refusal("too_many_items", message, most=DECK_SIZE)
    return items


def _pack_item(item: object) -> tuple[int, int]:
    if isinstance(item, Card):
        return pack(item)
    if isinstance(item, Rank):
        return one(item), 0
    raise _not_a_card(item)


def _not_a_card(value: object) -> TypeError:
    if hasattr(value, "__index__") and not isinstance(value, bool):
        return TypeError(
            "plain integers are ambiguous as cards: [4, 5, 6, 7] is four ranks to "
            "DouZero and a bomb to Botzone. Use Rank members, or "
            "doudizhu.notation.DOUZERO or BOTZONE"
        )
    if isinstance(value, Packed):
        return wrong_type("each item of some cards", "text, a Card or a Rank", value)
    return wrong_type("cards", "text, Cards, Ranks, a Hand or a Move", value)
