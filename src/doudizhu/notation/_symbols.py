"""Tables of symbols for cards, and reading and writing cards with them."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, TypeVar

from .._base.arguments import instance, wrong_type
from .._base.details import make_error
from .._base.errors import DoudizhuError, ParseError
from .._cards.card import DECK, Card, Rank, Suit, lacks_suit, pack
from .._cards.hand import Hand, card_items
from .._packed.deck import Deck, join
from .._packed.packing import RANK_LETTERS
from .._text.ambiguity import refuse_listed_numbers
from .._text.grammar import parse_plain_cards
from .._text.result import ParsedCards, ParseFailure, checked_text, parse_error
from .._text.vocabulary import PASS_WORDS, SEPARATORS, WORDS, tidy

_T = TypeVar("_T")

# The jokers are in Chinese, because B or R before a J would be an ambiguous word.
_REWRITTEN = {Rank.TEN: "T", Rank.BLACK_JOKER: "小王", Rank.RED_JOKER: "大王"}

Value: TypeAlias = str | Iterable[str] | Iterable[int]


def rank_names(
    ten: str = "T", black_joker: str = "B", red_joker: str = "R"
) -> dict[Rank, str]:
    own = {"T": ten, "B": black_joker, "R": red_joker}
    return {rank: own.get(x, x) for rank, x in zip(Rank, RANK_LETTERS, strict=True)}


def symbols_without_suits(names: Mapping[Rank, str]) -> dict[str, Card]:
    return {name: Card(rank) for rank, name in names.items()}


def symbols_with_suits(
    names: Mapping[Rank, str], form: str, suits: Iterable[str]
) -> dict[str, Card]:
    words = dict(zip([None, *Suit], ["", *suits], strict=True))
    return {
        form.format(rank=names[card.rank], suit=words[card.suit]): card for card in DECK
    }


def require_suits(hand: Hand, notation: object) -> None:
    if bare := Hand([card for card in hand if lacks_suit(card)], decks=hand.decks):
        message = f"{notation!r} needs suits, and {bare} came without"
        advice = "Hand.pick gives the actual cards of a move"
        raise make_error("needs_suits", f"{message}: {advice}", cards=bare)


def written(hand: Hand, symbols: Mapping[Card, _T], notation: object) -> list[_T]:
    """Return each card's symbol, dropping suits only if the notation has none."""
    if DECK[0] not in symbols:  # it has no symbol for ♠3
        hand = hand.without_suits()
    elif Card(Rank.THREE) not in symbols:  # it has none for a 3 without a suit
        require_suits(hand, notation)
    return [symbols[card] for card in hand]


class Spelling:
    """A symbol for each card. Case is ignored, unless two symbols differ only in it."""

    def __init__(self, cards: Mapping[str, Card], plus: str = "+") -> None:
        self._cards, self._plus = cards, plus
        self.symbols = {card: symbol for symbol, card in reversed([*cards.items()])}
        self._folded: dict[str, Card | None] = {}  # None where case matters
        for symbol, card in cards.items():
            upper = symbol.upper()
            self._folded[upper] = None if upper in self._folded else card
        symbols = "|".join(map(re.escape, sorted(cards, key=len, reverse=True)))
        self._starts = f"(?i)[\\s\ufeff]*({symbols})"
        self._token = f"(?is)({symbols})|[{SEPARATORS}+]|(.)"

    def read(self, value: Value, notation: object, deck: Deck) -> ParsedCards:
        text = as_text(value, deck)
        if text.strip().upper() in PASS_WORDS:
            return ParsedCards(0, is_pass=True)
        counts = suits = body = 0
        # Brackets enclose the text only if they are not part of a symbol.
        tidied = tidy(text, brackets=not re.match(self._starts, text))
        for token in re.finditer(self._token, tidied):
            if token[0] == self._plus:
                body = body or counts
            elif token.lastindex:
                card = self._card_of(token[0])
                if card is None:
                    raise _not_a_symbol(text, token, notation)
                counts, suits = join(counts, suits, *pack(card), deck)
        return ParsedCards(counts, suits, body)

    def _card_of(self, symbol: str) -> Card | None:
        return self._cards.get(symbol) or self._folded.get(symbol.upper())


class OwnSpelling(Spelling):
    """A user's symbols for some ranks, beside the usual spellings that do not clash.

    If text has other words too, the symbols are rewritten for the usual parser. With
    SJ and BJ for the jokers, "对10 BJ" becomes "对10 大王". A lone B *clashes* with BJ
    and is refused, because this user is unlikely to mean the small joker by it.
    """

    def __init__(self, names: Mapping[Rank, str]) -> None:
        super().__init__(symbols_without_suits(names))
        own = {names[rank].upper(): rank for rank in _REWRITTEN}
        self._clashing = {
            letter
            for letter, usual in zip("TBR", _REWRITTEN, strict=True)
            for symbol, rank in own.items()
            if symbol.startswith(letter) and rank is not usual
        }
        kept = {*WORDS, *PASS_WORDS}
        if "1" in own:  # then 10 could be one card or two
            self._clashing.add("0")
            kept.remove("10")
        words = sorted({*own, *kept, *self._clashing}, key=len, reverse=True)
        self._word = f"(?i){'|'.join(map(re.escape, words))}"

    def read(self, value: Value, notation: object, deck: Deck) -> ParsedCards:
        text = as_text(value, deck)
        try:
            return super().read(text, notation, deck)
        except ParseError as error:
            own_error = error
        if not isinstance(value, str):
            refuse_listed_numbers(text.split())
        rewritten, places = self._rewrite(text, notation)
        try:
            return parse_plain_cards(rewritten, deck)
        except ParseFailure as failure:
            index = places[failure.index]
            if index == own_error.index:  # both ways of reading fail there
                raise own_error from None
            failure.index = index
            raise failure.error_in(text) from None

    def _rewrite(self, text: str, notation: object) -> tuple[str, list[int]]:
        """Return the text in usual spellings, and where each character came from.

        With X for the big joker, "3X?" gives "3大王?" and [0, 1, 1, 2].
        """
        pieces = list(tidy(text, brackets=False))
        for word in re.finditer(self._word, "".join(pieces)):
            card, folded = self._card_of(word[0]), word[0].upper()
            if card is None and (folded in self._folded or folded in self._clashing):
                raise _not_a_symbol(text, word, notation)
            # A 0 for the ten stays, so that 07 08 is still refused as numbers.
            if card is not None and (word[0], card.rank) != ("0", Rank.TEN):
                blanks = [""] * (len(word[0]) - 1)
                pieces[word.start() : word.end()] = [_REWRITTEN[card.rank], *blanks]
        return "".join(pieces), [i for i, piece in enumerate(pieces) for _ in piece]


def _not_a_symbol(text: str, word: re.Match[str], notation: object) -> DoudizhuError:
    problem = f"{word[0]!r} is not a card in {notation!r}"
    return parse_error("not_in_notation", text, word.start(), problem, word=word[0])


def as_text(value: Value, deck: Deck) -> str:
    if not isinstance(value, str):
        items = as_items(value, deck)
        value = " ".join(instance("each card", item, str) for item in items)
    return checked_text(value)


def as_items(value: object, deck: Deck) -> list[Any]:
    refused = str, bytes, bytearray, memoryview, Mapping
    if isinstance(value, refused) or not isinstance(value, Iterable):
        raise wrong_type("cards", "in that program's own form", value)
    return card_items(value, deck)
