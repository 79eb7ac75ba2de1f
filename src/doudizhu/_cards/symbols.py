"""Tables of symbols for cards, and reading and writing by them."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, TypeVar

from .._base.arguments import instance, wrong_type
from .._base.errors import DoudizhuError
from . import text as _text
from .card import DECK, Card, Rank, Suit, lacks_suit, pack
from .hand import Hand, card_items
from .packing import RANK_LETTERS, join
from .text import Selection

_T = TypeVar("_T")

Value: TypeAlias = str | Iterable[str] | Iterable[int]


def rank_names(
    ten: str = "T", black_joker: str = "B", red_joker: str = "R"
) -> dict[Rank, str]:
    names = dict(zip(Rank, RANK_LETTERS, strict=True))
    return names | {
        Rank.TEN: ten,
        Rank.BLACK_JOKER: black_joker,
        Rank.RED_JOKER: red_joker,
    }


def suitless(names: Mapping[Rank, str]) -> dict[str, Card]:
    return {name: Card(rank) for rank, name in names.items()}


def suited(
    names: Mapping[Rank, str], form: str, suits: Iterable[str]
) -> dict[str, Card]:
    words = dict(zip([None, *Suit], ["", *suits], strict=True))
    return {
        form.format(rank=names[card.rank], suit=words[card.suit]): card for card in DECK
    }


def require_suits(hand: Hand, notation: object) -> None:
    if bare := Hand(card for card in hand if lacks_suit(card)):
        raise DoudizhuError(
            f"{notation!r} needs suits, and {bare} came without: "
            "Hand.pick gives the actual cards of a move"
        )


def written(hand: Hand, symbols: Mapping[Card, _T], notation: object) -> list[_T]:
    """Return each card's symbol, dropping suits only if the notation has none."""
    if DECK[0] not in symbols:
        hand = hand.without_suits()
    elif Card(DECK[0].rank) not in symbols:
        require_suits(hand, notation)
    return [symbols[card] for card in hand]


class Spelling:
    """Text with a symbol for each card. Case counts only where it has to."""

    def __init__(self, cards: Mapping[str, Card], plus: str = "+") -> None:
        self._cards, self._plus = cards, plus
        self.symbols = {card: symbol for symbol, card in reversed([*cards.items()])}
        self._folded: dict[str, Card | None] = {}
        for symbol, card in cards.items():
            self._folded[symbol.upper()] = (
                None if symbol.upper() in self._folded else card
            )
        symbols = "|".join(map(re.escape, sorted(cards, key=len, reverse=True)))
        self._starts = f"(?i)[\\s\ufeff]*({symbols})"
        self._token = f"(?is)({symbols})|[{_text.SEPARATORS}+]|(.)"

    def read(self, value: Value, notation: object) -> Selection:
        text = as_text(value)
        if text.strip().upper() in _text.PASS_WORDS:
            return Selection(0, is_pass=True)
        counts = suits = body = 0
        # Brackets enclose the text only if they are not part of a symbol.
        tidied = _text.tidy(text, brackets=not re.match(self._starts, text))
        for token in re.finditer(self._token, tidied):
            if token[0] == self._plus:
                body = body or counts
            elif token.lastindex:
                card = self._cards.get(token[0]) or self._folded.get(token[0].upper())
                if card is None:
                    problem = f"{token[0]!r} is not a card in {notation!r}"
                    raise _text.parse_error(text, token.start(), problem)
                counts, suits = join(counts, suits, *pack(card))
        return Selection(counts, suits, body)


def as_text(value: Value) -> str:
    if not isinstance(value, str):
        value = " ".join(instance("each card", item, str) for item in as_items(value))
    return _text.plain_text(value)


def as_items(value: object) -> list[Any]:
    if isinstance(
        value, (str, bytes, bytearray, memoryview, Mapping)
    ) or not isinstance(value, Iterable):
        raise wrong_type("cards", "in that program's own form", value)
    return card_items(value)
