"""The parser's entry point: it tries the fast readers first, and then the grammar."""

from .._backend import core
from .._packed.deck import JOKERS, Deck
from .._packed.suits import SUIT_SYMBOLS, counts_of_suits
from .grammar import parse_plain_cards
from .result import ParsedCards, ParseFailure, checked_text
from .vocabulary import LETTERS, RANKS, SUIT_LETTERS
from .wild import parse_wild_text


def _words_with_suits(form: str, marks: str | list[str]) -> dict[str, int]:
    """Map each card to its bit, for one way of writing cards with suits."""
    names = {**LETTERS, "10": LETTERS["T"]}
    return {name: RANKS[name] for name in ("B", "R", "小王", "大王")} | {
        form % {"rank": name, "suit": mark}: card << suit
        for name, card in names.items()
        if not card & JOKERS
        for suit, mark in enumerate(marks)
    }


# The core reads the two commonest forms by itself: rank letters ("333+4"), and cards
# that all have suits ("3s 4h"). It leaves BJ and RJ, which may be ambiguous, to the
# grammar.
PACKER = core.Packer(
    LETTERS
    | {letter.lower(): counts for letter, counts in LETTERS.items()}
    | dict.fromkeys(" ,-+", 0),
    ("BRbr", "Jj"),
    (
        _words_with_suits("%(rank)s%(suit)s", SUIT_LETTERS.lower()),
        _words_with_suits("%(suit)s%(rank)s", SUIT_SYMBOLS),
        _words_with_suits("%(rank)s%(suit)s", SUIT_SYMBOLS),
        _words_with_suits("%(suit)s%(rank)s", ["黑桃", "红桃", "方块", "梅花"]),
    ),
)


def parse(text: str, deck: Deck) -> ParsedCards:
    """Read *text*, or raise ParseError or InvalidCardsError."""
    if (packed := PACKER.pack(text, deck.counts)) and "+" not in text:
        return ParsedCards(packed, 0, 0, False, (), "-" in text)
    if type(text) is str and text == "pass":  # about half of all plays are passes
        return ParsedCards(0, is_pass=True)
    if bits := PACKER.pack_suited(text, deck.counts):
        return ParsedCards(counts_of_suits(bits), bits & deck.suits)
    text = checked_text(text)
    try:
        try:
            return parse_plain_cards(text, deck)
        except ParseFailure as failure:  # any word about wild cards causes this
            return parse_wild_text(text, failure, deck)
    except ParseFailure as failure:
        raise failure.error_in(text) from None
