"""``Hand``, and reading anything that counts as cards."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import Any, TypeAlias, TypeVar

from .._backend import core, fills, with_fast_path
from .._base.arguments import wrong_type
from .._base.details import make_error
from .._base.errors import DoudizhuError
from .._base.frozen import Frozen, new, setters
from .._packed.deck import ONE_DECK, TWO_DECKS, Deck, decks_needed, join, whole_decks
from .._packed.packing import digit, holds, letters, one, size
from .._packed.suits import add_suits, choose_suits, counts_of_suits, normalized
from .._text.ambiguity import refuse_listed_numbers
from .._text.format import ascii_text
from .._text.parser import PACKER, parse
from .._text.result import ParsedCards, parse_error
from .._text.spelling import spelled_move
from .card import Card, Drawable, Rank, as_rank, pack, unpack
from .diagnose import CARD_FACTS, Problem, diagnose, fits_its_words

T = TypeVar("T")

_TWENTY_AND_THIRTY = (one(Rank.TWO) + one(Rank.TEN), one(Rank.THREE) + one(Rank.TEN))


class PackedCards(Frozen, Drawable):
    """The base class of Hand and Move: valid cards, held as integers."""

    __slots__ = ("_counts",)
    _counts: int
    _suits: int

    @property
    def _decks(self) -> int:
        return decks_needed(self._counts, self._suits)


# The public ``Cards`` names Move, which is defined in a higher layer.
Cards: TypeAlias = PackedCards | Card | Rank | str | Iterable[Card | Rank | str]


class Hand(PackedCards):
    """Any part of one deck, from no cards to all 54, in ascending order.

    With ``decks=2`` it may have two of each card, as in the game for four. The cards
    that you add, remove or look for may then come from two decks too.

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
        if isinstance(cards, Hand):  # its own number of decks does not matter here
            needed = decks_needed(cards._counts, cards._suits)
            cards = hand_from_packed(cards._counts, cards._suits, needed)
        parsed = check_words(parse_cards(cards, deck), deck)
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
        return matches(self, self._read(cards))

    def pick(self, move: Cards) -> Hand:
        """Return the actual cards to play for a move, or for any other cards.

        Where there is a choice, suitless cards go first, then ♠, ♥, ♦ and ♣.

        >>> Hand("♠3 ♥5 ♦5 ♣5").pick(classify("55"))
        Hand('♥5 ♦5')

        :raises InvalidCardsError: if they are not held.
        """
        wanted = self._read(move)
        if not matches(self, wanted):
            missing = str(lacking(self, wanted))
            message = f"the hand is short of {missing}"
            raise make_error("hand_lacks", message, cards=missing)
        exact = self._suits & wanted._suits
        taken = counts_of_suits(exact)
        left = self._counts - taken, self._suits ^ exact
        suits = add_suits(exact, choose_suits(*left, wanted._counts - taken))
        return hand_from_packed(wanted._counts, normalized(suits), self._decks)

    def without_suits(self) -> Hand:
        """Return the same ranks with no suits.

        >>> Hand("♠3 ♥4").without_suits()
        Hand('34')
        """
        return hand_from_packed(self._counts, 0, self._decks)

    def _read(self, cards: Cards) -> Hand:
        """Read an argument. Allow two decks if this hand or the argument has two."""
        if type(cards) is Hand:
            return cards
        return hand_from_input(cards, deck_of(cards) if self._decks == 1 else TWO_DECKS)

    def __add__(self, cards: Cards) -> Hand:
        more = self._read(cards)
        deck = ONE_DECK if self._decks == more._decks == 1 else TWO_DECKS
        joined = join(self._counts, self._suits, more._counts, more._suits, deck)
        return hand_from_packed(*joined, deck.copies)

    def __sub__(self, cards: Cards) -> Hand:
        found = self.pick(cards)
        counts, suits = self._counts - found._counts, self._suits ^ found._suits
        return hand_from_packed(counts, normalized(suits), self._decks)

    def __contains__(self, cards: Cards) -> bool:
        return self.holds(cards)

    def __bool__(self) -> bool:
        return self._counts != 0  # faster than counting them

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
        """Return the text for JSON. It is ASCII, unless only some cards have suits."""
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
# The fast path reads the slots of a Hand, so it can only be made once the class exists.
Hand.__sub__ = with_fast_path(Hand.__sub__, core.fast_subtract, Hand)  # type: ignore[method-assign]


@fills(Hand, "_counts", "_suits", "_decks")
def hand_from_packed(counts: int, suits: int, decks: int, /) -> Hand:
    """Make a Hand without any checks. The suits must be ``normalized``."""
    hand = new(Hand)
    _set_counts(hand, counts)
    _set_suits(hand, suits)
    _set_decks(hand, decks)
    return hand


def hand_from_counts(counts: int) -> Hand:
    """Make a Hand without suits. It has two decks only if it needs them."""
    return hand_from_packed(counts, 0, decks_needed(counts, 0))


def hand_from_input(cards: Cards, deck: Deck) -> Hand:
    """Read anything that counts as cards, and refuse any that the deck lacks."""
    if type(cards) is Hand and deck is ONE_DECK and cards._decks == 1:
        return cards
    if bits := PACKER.pack_suited(cards, deck.counts):  # a fast path for records
        return hand_from_packed(counts_of_suits(bits), bits & deck.suits, deck.copies)
    parsed = check_words(parse_cards(cards, deck), deck)
    return hand_from_packed(parsed.counts, parsed.suits, deck.copies)


def deck_of(cards: object) -> Deck:
    """Return the deck to check some cards against, when no rules are given."""
    has_two = isinstance(cards, PackedCards) and cards._decks == 2
    return TWO_DECKS if has_two else ONE_DECK


def read_hands(hands: Iterable[Cards], counts: Sequence[int], deck: Deck) -> list[Hand]:
    """Read each player's cards. The number of players must be one of *counts*."""
    is_unordered = isinstance(hands, (str, bytes, Hand, Mapping, Set))
    if is_unordered or not isinstance(hands, Iterable):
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


def lacking(hand: Hand, wanted: Hand) -> Hand:
    """Return the cards of *wanted* that have no match in *hand*."""
    missing = wanted
    # Match the cards with suits first, because a card without one matches any suit.
    for card in sorted(wanted, key=lambda card: card.suit is None):
        if card in hand:
            hand, missing = hand - card, missing - card
    return missing


def parse_cards(cards: Cards, deck: Deck) -> ParsedCards:
    """Pack anything that counts as cards. An iterable is read only once."""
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
        # These iterate over bytes, or over keys without their counts.
        raise _not_a_card(cards)
    elif not isinstance(cards, Iterable):
        return ParsedCards(*join(0, 0, *_pack_item(cards), deck))
    items = card_items(cards, deck)
    counts = suits = 0
    for item in items:
        if len(items) > 1 and (more := PACKER.pack(item, deck.counts)):
            more_suits = 0  # a fast path for rank letters
        elif isinstance(item, str):
            parsed = parse(item, deck)
            more, more_suits = parsed.counts, parsed.suits
            if more in _TWENTY_AND_THIRTY:  # DouZero's numbers for the jokers
                refuse_listed_numbers(items)
            if len(items) == 1:
                return parsed
            if check_words(parsed, deck).is_pass:
                problem = "a pass cannot come with anything else"
                raise parse_error("pass_with_cards", item, 0, problem)
        else:
            more, more_suits = _pack_item(item)
        counts, suits = join(counts, suits, more, more_suits, deck)
    return ParsedCards(counts, suits)


def check_words(parsed: ParsedCards, deck: Deck) -> ParsedCards:
    """Refuse cards that are not what their text says, such as 顺子3457 or 3带444."""
    if parsed.wild_text:
        if spelled_move(parsed) is None:
            raise parsed.wild_text.failure.error_in(parsed.wild_text.text)
    elif (parsed.kinds or parsed.kickers) and not fits_its_words(parsed, deck):
        cards = hand_from_packed(parsed.counts, parsed.suits, deck.copies)
        raise not_a_move(cards, diagnose(parsed, deck))
    return parsed


def not_a_move(cards: Hand, problem: Problem) -> DoudizhuError:
    facts = {
        name: hand_from_counts(fact) if name in CARD_FACTS else fact
        for name, fact in problem.facts.items()
    }
    message = f"{cards} is not a move: {problem.message}"
    return make_error(problem.detail, message, cards=cards, **facts)


def card_items(cards: Iterable[T], deck: Deck) -> list[T]:
    """List an iterable of cards. Refuse it if it has more items than the deck."""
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
