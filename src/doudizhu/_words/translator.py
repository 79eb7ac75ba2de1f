"""Filling a language's templates with cards, moves, seats and the facts of errors."""

import collections
import re
import string
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import Enum
from typing import Any, TypeAlias

from .._base.arguments import instance, not_a_choice, wrong_type
from .._base.details import DETAILS, make_error
from .._base.errors import DoudizhuError, Reason
from .._base.strings import one_line, shortened
from .._cards.card import SUIT_OF_SYMBOL, Card, suit_symbol
from .._cards.hand import Hand
from .._moves.move import Move, plain_of
from .._rules.role import ROLES, Role
from .en import ENGLISH
from .zh import CHINESE

LANGUAGES = {"en": ENGLISH, "zh": CHINESE}
_LONGEST_NAME = 40
_TENS = {"TTT": "three_tens", "TTTT": "four_tens"}  # 101010 is hard to read

Names: TypeAlias = Sequence[str] | Mapping[int, str]


def language_code(lang: str) -> str:
    """Return "en" or "zh", given one of those or a locale such as "zh-CN"."""
    code = re.split("[-_.]", instance("lang", lang, str), maxsplit=1)[0].lower()
    if code not in LANGUAGES:
        raise not_a_choice("lang", lang, LANGUAGES)
    return code


def _names_by_seat(names: Names | None) -> dict[int, str]:
    if names is None:
        return {}
    if isinstance(names, Mapping):
        given = {seat: names[seat] for seat in range(max(ROLES)) if seat in names}
    elif isinstance(names, Sequence) and not isinstance(names, (str, bytes)):
        given = dict(zip(range(max(ROLES)), names, strict=False))
    else:
        raise wrong_type("names", "a list or tuple with each seat's name", names)
    if len(names) not in ROLES or list(given) != list(range(len(names))):
        raise _wrong_name_count(ROLES)
    return {
        seat: one_line(shortened(instance("each name", name, str), _LONGEST_NAME))
        for seat, name in given.items()
    }


def _wrong_name_count(players: Collection[int]) -> DoudizhuError:
    choices = tuple(map(str, players))
    numbers = Translator().either(choices)
    message = f"there must be {numbers} names, one for each seat from 0"
    return make_error("wrong_name_count", message, choices=choices)


class Translator(string.Formatter):
    """Puts values into the words of one language, for players with these names.

    The type of a value decides how it is written. Where the type is not enough, the
    template gives a format, as in ``{turn:seat}``: see ``format_field``.

    A *log* is for programmers. In English it writes cards as records do (888+6), and
    errors as their own messages. In Chinese it changes nothing.
    """

    def __init__(
        self, lang: str = "en", names: Names | None = None, *, log: bool = False
    ) -> None:
        self.lang = language_code(lang)
        self.language = LANGUAGES[self.lang]
        self.names, self.is_english = _names_by_seat(names), self.lang == "en"
        self._is_log = log and self.is_english

    def check_names(self, players: int) -> None:
        if self.names and len(self.names) != players:
            raise _wrong_name_count([players])

    def say(self, phrase: str, /, **fields: object) -> str:
        return self.format(self.language.phrases[phrase], **fields)

    def joined(self, phrase: str, parts: Iterable[str]) -> str:
        return self.say(phrase).join(parts)

    def either(self, parts: Iterable[str]) -> str:
        """Return "a", "a or b", "a, b or c" and so on."""
        parts = list(parts)
        start = self.joined("between_items", parts[:-1])
        return self.joined("or", filter(None, [start, *parts[-1:]]))

    def labelled(self, label: object, value: object) -> str:
        """Return "label: value"."""
        return self.format("{}{}{}", label, self.say("colon"), value)

    def format_field(self, value: Any, format_spec: str = "") -> str:
        match format_spec:
            case "seat":
                return self.seat(value)
            case "hand":
                return self.hand(value)
            case "cards":
                return self._card_text(value)
            case "meanings":
                return self.either(map(self._card_text, value))
            case "choices":
                return self.either(value)
            case "phrase":
                return self.say(value)
        match value:
            case Enum():
                return self.name(value)
            case Move():
                return self.move(value)
            case Hand():
                return self.together(value)
            case DoudizhuError():
                return self.error(value)
            case tuple():
                return self.joined("between_items", map(self.format_field, value))
        return one_line(format(value, format_spec))

    def name(self, member: Enum) -> str:
        return self.language.names[type(member)][member]

    def role(self, role: Role, phrase: str) -> str:
        """Return the landlord's name, or a peasant's name inside a *phrase*."""
        return self.name(role) if role is Role.LANDLORD else self.say(phrase, role=role)

    def seat(self, seat: int) -> str:
        return self.names[seat] if seat in self.names else self.say("seat", seat=seat)

    def card(self, card: Card) -> str:
        if card.suit is None:
            return self.name(card.rank)
        symbol = suit_symbol(card)
        return self.say("card", suit=card.suit, symbol=symbol, rank=card.rank)

    def hand(self, cards: Iterable[Card]) -> str:
        """Return cards with spaces between them: 3 3 ♥10."""
        if self._is_log:
            return str(cards or "-")
        return " ".join(map(self._short, cards)) or self.say("no_cards")

    def together(self, cards: Iterable[Card]) -> str:
        """Return cards without spaces where that is clear: 888, but 10 10 10."""
        words = [self._short(card) for card in cards]
        # Single characters need no spaces, and neither do Chinese words.
        clear = all(len(w) == 1 or (w.isalpha() and not w.isascii()) for w in words)
        return ("" if clear else " ").join(words) or self.say("no_cards")

    def move(self, move: Move) -> str:
        if self._is_log:
            return str(move)
        if not move.wilds:
            return self._ordinary(move)
        if move.wilds == move.cards:
            return self.say("pure_bomb", cards=move.cards)
        words, notes = self._ordinary(plain_of(move)), []
        if move.is_bomb:
            words = self.say("soft_bomb", cards=move.cards)
        changes = collections.Counter(zip(move.wilds, move.stands_for, strict=True))
        for (wild, meant), n in changes.items():
            phrase = "stand_for" if n > 1 else "stands_for"
            notes.append(self.say(phrase, wild=wild.rank, meant=meant.rank, count=n))
        return self.say("with_wilds", move=words, notes=self.joined("comma", notes))

    def _ordinary(self, move: Move) -> str:
        body, kickers = list(move.body), list(move.kickers)
        tens = _TENS.get(str(move.body))
        pairs = [
            self.say("pair", rank=card.rank, cards=self.together([card, card]))
            for card in kickers[::2]
        ]
        templates = self.language.moves
        return self.format(
            templates.get(f"{move.kind}_of_{len(move)}") or templates[move.kind],
            body=self.say(tens) if tens else self.together(body),
            kickers=self.together(kickers),
            pairs=self.joined("between_pairs", pairs),
            low=body and body[0].rank,
            high=move.rank,
        )

    def error(self, error: DoudizhuError) -> str:
        """Describe an error. If it lacks its detail or facts, give only its reason."""
        if self._is_log:
            return str(error)
        known = DETAILS.get(error.detail) if isinstance(error.detail, str) else None
        facts = {n: getattr(error, n, None) for n in (known.facts if known else ())}
        if known is None or any(fact is None for fact in facts.values()):
            reasons = self.language.names[Reason]
            return reasons.get(error.reason, reasons[Reason.BAD_VALUE])
        return self.format(self.language.errors[error.detail], **facts)

    def _short(self, card: Card) -> str:
        return suit_symbol(card) + self.name(card.rank)

    def _card_text(self, text: str) -> str:
        """Describe a suit symbol, or cards that no Hand can hold, such as five 3s."""
        if text in SUIT_OF_SYMBOL:
            return self.name(SUIT_OF_SYMBOL[text])
        return self.together(map(Card.parse, re.findall(r"[^\w ]?\w", text)))
