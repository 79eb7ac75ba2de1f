"""Collections of cards, and everything that may stand for one."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import TYPE_CHECKING, Any, TypeVar

from .._backend import core, with_fast_path
from .._base.arguments import wrong_type
from .._base.details import make_error
from .._base.drawable import Drawable
from .._base.errors import InvalidCardsError
from .._base.frozen import Frozen, fills, new, setters
from .._packed.deck import ONE_DECK, TWO_DECKS, Deck, decks_needed, join, whole_decks
from .._packed.packing import (
    add_suits,
    choose_suits,
    counts_of_suits,
    digit,
    holds,
    letters,
    normalized,
    one,
    size,
)
from .._text.ambiguity import refuse_listed_numbers
from .._text.failure import parse_error
from .._text.format import ascii_text
from .._text.parser import PACKER, parse
from .._text.result import ParsedCards, confirmed
from .card import Card, Rank, as_rank, pack, unpack

if TYPE_CHECKING:  # it includes Move, so a layer up defines it, and then sets it here
    from .._moves.move import Cards

T = TypeVar("T")
_TWENTY_AND_THIRTY = (one(Rank.TWO) + one(Rank.TEN), one(Rank.THREE) + one(Rank.TEN))


class PackedCards(Frozen, Drawable):
    """What a Hand and a Move have in common: cards that are known to be good."""

    __slots__ = ("_counts",)
    _counts: int
    _suits: int

    @property
    def _decks(self) -> int:
        return decks_needed(self._counts, self._suits)


class Hand(PackedCards):
    """Any part of one deck, from no cards to all 54, in ascending order.

    With ``decks=2`` it may have two of each card, as in the game for four. Whatever is
    added to it, taken from it or looked for in it is then read as of two decks too.

    Wherever cards are looked for (``in``, ``-``, :meth:`holds`, :meth:`pick`), a
    card with a suit matches itself or a suitless card of its rank, and a suitless
    card matches any card of its rank. ``==`` compares suits too, but not
    :attr:`decks`.

    >>> hand = Hand("10 3 5 5 小王")
    >>> hand - "5" + "J", len(hand), Rank.TEN in hand
    (Hand('35TJB'), 5, True)
    >>> Hand("五个3", decks=2)
    Hand('33333', decks=2)

    :raises ParseError: if text is unreadable or ambiguous.
    :raises InvalidCardsError: if the cards do not come from that many decks.
    """

    __slots__ = ("_decks", "_suits")
    _decks: int

    def __init__(self, cards: Cards = (), *, decks: int = 1) -> None:
        deck = whole_decks(decks)
        if isinstance(cards, Hand):  # whose own number of decks is to be changed
            cards = hand_from_counts(cards._counts, cards._suits)
        parsed = confirmed(parse_cards(cards, deck), deck)
        _set_counts(self, parsed.counts)
        _set_suits(self, parsed.suits)
        _set_decks(self, deck.copies)

    @property
    def decks(self) -> int:
        """How many decks its cards may come from: 1 or 2."""
        return self._decks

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
        return matches(self, as_hand(cards, self._decks))

    def pick(self, move: Cards) -> Hand:
        """Return the actual cards to play for a move, or for any other cards.

        Where there is a choice, suitless cards go first, then ♠, ♥, ♦ and ♣.

        >>> Hand("♠3 ♥5 ♦5 ♣5").pick(classify("55"))
        Hand('♥5 ♦5')

        :raises InvalidCardsError: if they are not held.
        """
        wanted = as_hand(move, self._decks)
        found = find(self, wanted)
        if found is None:
            missing = str(lacking(self, wanted))
            message = f"the hand is short of {missing}"
            raise make_error("hand_lacks", message, cards=missing)
        return found

    def without_suits(self) -> Hand:
        """Return the same ranks with no suits.

        >>> Hand("♠3 ♥4").without_suits()
        Hand('34')
        """
        return packed_hand(self._counts, 0, self._decks)

    def __add__(self, cards: Cards) -> Hand:
        more = as_hand(cards, self._decks)
        deck = ONE_DECK if self._decks == more._decks == 1 else TWO_DECKS
        joined = join(self._counts, self._suits, more._counts, more._suits, deck)
        return packed_hand(*joined, deck.copies)

    def __sub__(self, cards: Cards) -> Hand:
        found = self.pick(cards)
        counts, suits = self._counts - found._counts, self._suits ^ found._suits
        return packed_hand(counts, suits, self._decks)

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
        decks = "" if self._decks == 1 else f", decks={self._decks}"
        return f"Hand({str(self)!r}{decks})"

    def __reduce__(self) -> tuple[object, ...]:
        if self._decks == 1:
            return type(self), (str(self),)
        return type(self), (), {"cards": str(self), "decks": self._decks}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Hand.__init__(self, **state)


_set_counts, _set_suits, _set_decks = setters(Hand, "_counts", "_suits", "_decks")
# The core reads the slots of a Hand, so it can only do this once the class exists.
Hand.__sub__ = with_fast_path(Hand.__sub__, core.fast_subtract, Hand)  # type: ignore[method-assign]


@fills(Hand, "_counts", "_suits", "_decks")
def settled_hand(counts: int, suits: int, decks: int, /) -> Hand:
    """Do as ``packed_hand`` does, for settled suits, as those of one deck all are."""
    hand = new(Hand)
    _set_counts(hand, counts)
    _set_suits(hand, suits)
    _set_decks(hand, decks)
    return hand


def packed_hand(counts: int, suits: int, decks: int) -> Hand:
    """Wrap cards that are known to come from that many decks."""
    return settled_hand(counts, suits if decks == 1 else normalized(suits), decks)


def hand_from_counts(counts: int, suits: int = 0) -> Hand:
    """Wrap good cards that belong to no deal, as of the fewest decks that have them."""
    return packed_hand(counts, suits, decks_needed(counts, suits))


def read_hand(text: str, deck: Deck) -> Hand:
    """Do as ``hand_from_input`` does, but quicker for cards with suits, as a record has."""
    if bits := PACKER.pack_suited(text, deck.counts):
        return packed_hand(counts_of_suits(bits), bits & deck.suits, deck.copies)
    return hand_from_input(text, deck)


def hand_from_input(cards: Cards, deck: Deck) -> Hand:
    """Read cards, refusing any that the deck does not have."""
    if type(cards) is Hand and deck is ONE_DECK and cards._decks == 1:
        return cards
    return hand_of(parse_cards(cards, deck), deck)


def hand_of(parsed: ParsedCards, deck: Deck) -> Hand:
    return packed_hand(confirmed(parsed, deck).counts, parsed.suits, deck.copies)


def own_deck(cards: object) -> Deck:
    """Return the deck to read cards by where there are no rules to say."""
    return (
        TWO_DECKS if isinstance(cards, PackedCards) and cards._decks == 2 else ONE_DECK
    )


def as_hand(cards: Cards, decks: int = 1) -> Hand:
    """Read cards as of that many *decks*, unless they are a Hand or a Move of more."""
    if type(cards) is Hand:
        return cards
    return hand_from_input(cards, own_deck(cards) if decks == 1 else TWO_DECKS)


def any_hand(cards: Cards) -> Hand:
    """Read cards that may be from any game."""
    if type(cards) is Hand:
        return cards
    # Two decks go second, because 王炸 is another hand there.
    items = card_items(cards, TWO_DECKS) if isinstance(cards, Iterator) else cards
    try:
        return as_hand(items)
    except InvalidCardsError:
        return as_hand(items, 2)


def as_hands(hands: Iterable[Cards], counts: Sequence[int], deck: Deck) -> list[Hand]:
    """Read one of *counts* hands."""
    if isinstance(hands, (str, bytes, Hand, Mapping, Set)) or not isinstance(
        hands, Iterable
    ):
        raise wrong_type("hands", "a list or tuple with each player's cards", hands)
    items = list(itertools.islice(hands, max(counts) + 1))
    if len(items) not in counts:
        choices = tuple(map(str, counts))
        message = f"there must be {' or '.join(choices)} hands under these rules"
        raise make_error("wrong_hand_count", message, choices=choices)
    return [hand_from_input(item, deck) for item in items]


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
    return packed_hand(wanted._counts, add_suits(exact, others), hand._decks)


def check_total(hands: Iterable[Hand], deck: Deck) -> None:
    """Refuse hands unless the deck has all their cards at once."""
    counts = suits = 0
    for hand in hands:
        counts, suits = join(counts, suits, hand._counts, hand._suits, deck)


def lacking(hand: Hand, wanted: Hand) -> Hand:
    """Return the cards of *wanted* that have no match in *hand*."""
    missing = []
    # Suited cards choose first: a suitless one can make do with what they leave.
    for card in sorted(wanted, key=lambda card: card.suit is None):
        if card in hand:
            hand -= card
        else:
            missing.append(card)
    return any_hand(missing)


def parse_cards(cards: Cards, deck: Deck) -> ParsedCards:
    """Read anything that counts as cards. An iterable is gone through once."""
    if isinstance(cards, PackedCards):
        if deck is not ONE_DECK or cards._decks != 1:
            join(0, 0, cards._counts, cards._suits, deck)
            if cards._decks > deck.copies:
                message = f"{cards!r} is of two decks, and these rules have one"
                raise make_error("hand_of_two_decks", message, cards=str(cards))
        return ParsedCards(cards._counts, cards._suits)
    if isinstance(cards, str):
        return parse(cards, deck)
    if type(cards) is list or type(cards) is tuple:
        pass  # the usual iterables skip the slow tests against abstract classes
    elif isinstance(cards, (bytes, bytearray, memoryview, Mapping)):
        # These iterate, but over bytes, or over keys without their counts.
        raise _not_a_card(cards)
    elif not isinstance(cards, Iterable):
        return ParsedCards(*join(0, 0, *_pack_item(cards), deck))
    items = card_items(cards, deck)
    counts = suits = 0
    for item in items:
        if len(items) > 1 and (more := PACKER.pack(item, deck.counts)):
            more_suits = 0  # for rank letters, which are quick to read
        elif isinstance(item, str):
            parsed = parse(item, deck)
            more, more_suits = parsed.counts, parsed.suits
            if more in _TWENTY_AND_THIRTY:  # which to DouZero are the jokers
                refuse_listed_numbers(items)
            if len(items) == 1:
                return parsed
            if confirmed(parsed, deck).is_pass:
                problem = "a pass cannot come with anything else"
                raise parse_error("pass_with_cards", item, 0, problem)
        else:
            more, more_suits = _pack_item(item)
        counts, suits = join(counts, suits, more, more_suits, deck)
    return ParsedCards(counts, suits)


def card_items(cards: Iterable[T], deck: Deck) -> list[T]:
    """List an iterable of cards, which may be endless."""
    items = list(itertools.islice(cards, deck.size + 1))
    if len(items) > deck.size:
        message = f"more than {deck.size} items cannot be cards of this deck"
        raise make_error("too_many_items", message, most=deck.size)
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
    if isinstance(value, PackedCards):
        return wrong_type("each item of some cards", "text, a Card or a Rank", value)
    return wrong_type("cards", "text, Cards, Ranks, a Hand or a Move", value)
