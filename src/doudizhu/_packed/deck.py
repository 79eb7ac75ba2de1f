"""The decks for two, three and four players, and the errors for too many cards."""

from .._base.arguments import integer
from .._base.details import make_error
from .._base.errors import DoudizhuError
from .packing import ONES, RANK_LETTERS, digit, excess, holds, letters, one, ranks, size
from .suits import BOTH_COPIES, FIRST_COPIES, SECOND_COPY, SUIT_SYMBOLS, add_suits

JOKERS = 0x110_0000_0000_0000  # the counts of one small and one big joker
BELOW_JOKERS = 0x00F_FFFF_FFFF_FFFF  # a mask that keeps all the other cards


class Deck:
    """The cards of one game: *copies* of each card from the rank *lowest* upwards."""

    def __init__(
        self, players: int, *, copies: int, lowest: int, hand_size: int, kitty_size: int
    ) -> None:
        suited = (ONES - JOKERS) & -one(lowest)  # a 1 in the digit of each such rank
        self.players, self.copies = players, copies
        self.hand_size, self.kitty_size = hand_size, kitty_size
        self.counts = copies * (4 * suited + JOKERS)
        self.suits = 15 * suited * (BOTH_COPIES if copies == 2 else 1)
        self.may_be_wild = suited  # a wild card may also stand for any of these ranks
        self.size, self.largest_hand = size(self.counts), hand_size + kitty_size


SHORT_DECK = Deck(2, copies=1, lowest=5, hand_size=17, kitty_size=3)
ONE_DECK = Deck(3, copies=1, lowest=3, hand_size=17, kitty_size=3)
TWO_DECKS = Deck(4, copies=2, lowest=3, hand_size=25, kitty_size=8)
DECKS = {deck.players: deck for deck in (SHORT_DECK, ONE_DECK, TWO_DECKS)}
FEWEST_PLAYERS, MOST_PLAYERS = min(DECKS), max(DECKS)
MOST_WILD_RANKS = 2


def whole_decks(decks: int) -> Deck:
    """Check a ``decks=`` argument, and return the ``Deck`` that it means."""
    if type(decks) is int and decks == 1:
        return ONE_DECK
    return TWO_DECKS if integer("decks", decks, 1, 2) == 2 else ONE_DECK


def decks_needed(counts: int, suits: int) -> int:
    return 1 if holds(ONE_DECK.counts, counts) and suits <= FIRST_COPIES else 2


def smallest_deck_for(move: int) -> Deck:
    """Return the deck in whose game one hand could hold the counts of a move."""
    fits = holds(ONE_DECK.counts, move) and size(move) <= ONE_DECK.largest_hand
    return ONE_DECK if fits else TWO_DECKS


def join(
    counts: int, suits: int, more: int, more_suits: int, deck: Deck
) -> tuple[int, int]:
    """Add two sets of packed cards, and raise if the deck does not have them all."""
    if suits & more_suits or more_suits > FIRST_COPIES:
        _refuse_extra_copies(suits, more_suits, deck)
        more_suits = add_suits(suits, more_suits)
    if not holds(deck.counts - counts, more):
        raise _too_many(counts, more, deck)
    return counts + more, suits | more_suits


def _refuse_extra_copies(suits: int, more: int, deck: Deck) -> None:
    extra = suits & more | more >> SECOND_COPY
    if deck.copies == 2:
        extra = suits >> SECOND_COPY & more | more >> SECOND_COPY & suits
    if not extra:
        return
    place, suit = divmod(extra.bit_length() - 1, 4)
    card = SUIT_SYMBOLS[suit] + RANK_LETTERS[place]
    cards = " ".join([card] * (deck.copies + 1))
    if deck.copies == 2:
        raise make_error("card_thrice", f"two decks have only two {card}", cards=cards)
    raise make_error("card_twice", f"a deck has only one {card}", cards=cards)


def _too_many(counts: int, more: int, deck: Deck) -> DoudizhuError:
    rank = ranks(excess(more, deck.counts - counts))[0]
    letter, most = letters(one(rank)), digit(deck.counts, rank)
    if not most:
        message = f"the deck for {deck.players} players has no {letter}"
        return make_error("rank_left_out", message, cards=letter)
    cards = letter * (digit(counts, rank) + digit(more, rank))
    supply = "two decks have" if deck.copies == 2 else "a deck has"
    message = f"too many cards of one rank in {cards}: {supply} only {most}"
    return make_error("too_many_of_rank", message, cards=cards, most=most)
