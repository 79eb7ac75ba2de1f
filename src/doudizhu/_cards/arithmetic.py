"""Quick arithmetic on hands whose cards are already known to come from one deal.

Here a card matches only itself: unlike in ``Hand``, a 5 is not a ♠5. A result is of as
many decks as the first hand.
"""

from collections.abc import Iterable

from .._packed.deck import Deck
from .._packed.packing import (
    BELOW_JOKERS,
    SECOND_COPY,
    add_suits,
    counts_of_suits,
    excess,
    holds,
)
from .hand import Hand, PackedCards, packed_hand, settled_hand

NO_CARDS = Hand()


def empty_hand(deck: Deck) -> Hand:
    return packed_hand(0, 0, deck.copies)


def together(hand: Hand, more: Hand) -> Hand:
    """Return two lots of cards from different places in a deal, as one."""
    counts, decks = hand._counts + more._counts, hand._decks
    if decks == 1:
        return settled_hand(counts, hand._suits | more._suits, decks)
    return packed_hand(counts, add_suits(hand._suits, more._suits), decks)


def without(hand: Hand, part: Hand) -> Hand:
    """Return what is left of *hand* without *part*, all of which it has."""
    wrap = settled_hand if hand._decks == 1 else packed_hand
    return wrap(hand._counts - part._counts, hand._suits ^ part._suits, hand._decks)


def not_among(hand: Hand, others: Hand) -> Hand:
    """Return the cards of *hand* that *others* does not have."""
    suitless = excess(_suitless(hand), _suitless(others))
    suits = hand._suits & ~others._suits
    return packed_hand(suitless + counts_of_suits(suits), suits, hand._decks)


def is_part(cards: Hand, hand: Hand) -> bool:
    """Return whether *hand* has all of these very cards."""
    if cards._suits & ~hand._suits:
        return False
    suitless = _suitless(cards)
    return not suitless or holds(_suitless(hand), suitless)


def is_part_for(move: PackedCards, cards: Hand, hand: Hand) -> bool:
    """Return whether *hand* has these very cards, and they have the ranks of a move."""
    return cards._counts == move._counts and (not cards._counts or is_part(cards, hand))


def rest_of(deck: Deck, hands: Iterable[Hand]) -> Hand:
    """Return the cards of the deck that none of the hands has."""
    counts = suits = 0
    for hand in hands:
        counts += hand._counts
        if twice := suits & hand._suits:
            suits |= twice << SECOND_COPY
        suits |= hand._suits
    # If a card that was seen has no suit, the suits that remain are unknown.
    known = counts_of_suits(suits) == counts & BELOW_JOKERS
    return packed_hand(
        deck.counts - counts, deck.suits ^ suits if known else 0, deck.copies
    )


def has_suits(hand: Hand) -> bool:
    """Return whether any card has a suit."""
    return hand._suits != 0


def _suitless(hand: Hand) -> int:
    return hand._counts - counts_of_suits(hand._suits)
