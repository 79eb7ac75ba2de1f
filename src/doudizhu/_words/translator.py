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
from .language import Language
from .zh import CHINESE

LANGUAGES = {"en": ENGLISH, "zh": CHINESE}
_LONGEST_NAME = 40
_TENS = {"TTT": "three_tens", "TTTT": "four_tens"}  # 101010 is hard to read

Names: TypeAlias = Sequence[str] | Mapping[int, str]


def language_code(lang: str) -> str:
    """Return "en" or "zh", for those and for a locale such as "zh-CN"."""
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
    message = f"there must be {' or '.join(choices)} names, one for each seat from 0"
    return make_error("wrong_name_count", message, choices=choices)


class Translator(string.Formatter):
    """Puts values into the words of one language, for players with these names.

    A template's field is worded according to its type. Where the type is not enough,
    the field has a format: ``seat``, ``hand``, ``cards`` (for text), ``meanings``,
    ``choices`` or ``phrase``. For a *log*, English spells cards as records do: 888+6.
    """

    def __init__(
        self, lang: str = "en", names: Names | None = None, *, log: bool = False
    ) -> None:
        self.lang = language_code(lang)
        self.language: Language = LANGUAGES[self.lang]
        self.names, self.is_english = _names_by_seat(names), self.lang == "en"
        self._spells_cards = log and self.is_english

    def check_names(self, players: int) -> None:
        if self.names and len(self.names) != players:
            raise _wrong_name_count([players])

    def say(self, phrase: str, /, **fields: object) -> str:
        return self.format(self.language.phrases[phrase], **fields)

    def joined(self, phrase: str, parts: Iterable[str]) -> str:
        return self.say(phrase).join(parts)

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec:
            case "seat":
                return self.seat(value)
            case "hand":
                return self.hand(value)
            case "cards":
                return self._card_text(value)
            case "meanings":
                return self.joined("or", map(self._card_text, value))
            case "choices":
                return self.joined("or", value)
            case "phrase":
                return self.say(value)
        match value:
            case Enum():
                return self.name(value)
            case Move():
                return self.move(value)
            case Hand():
                return self.run(value)
            case DoudizhuError():
                return self.error(value)
            case tuple():
                return self.joined("and", [self.format_field(v, "") for v in value])
        return one_line(format(value, format_spec))

    def name(self, member: Enum) -> str:
        return self.language.names[type(member)][member]

    def role(self, role: Role, phrase: str) -> str:
        """Name the landlord plainly, and a peasant by a *phrase*."""
        return self.name(role) if role is Role.LANDLORD else self.say(phrase, role=role)

    def seat(self, seat: int) -> str:
        return self.names[seat] if seat in self.names else self.say("seat", seat=seat)

    def card(self, card: Card) -> str:
        if card.suit is None:
            return self.name(card.rank)
        return self.say(
            "card", suit=card.suit, symbol=suit_symbol(card), rank=card.rank
        )

    def hand(self, cards: Iterable[Card]) -> str:
        """Return cards with spaces between them: 3 3 ♥10."""
        if self._spells_cards:
            return str(cards or "-")
        return " ".join(map(self._short, cards)) or self.say("no_cards")

    def run(self, cards: Iterable[Card]) -> str:
        """Return cards as they are said together: 888, but 10 10 10."""
        words = [self._short(card) for card in cards]
        # Digits and letters run together, and so does Chinese.
        clear = all(len(w) == 1 or (w.isalpha() and not w.isascii()) for w in words)
        return ("" if clear else " ").join(words) or self.say("no_cards")

    def move(self, move: Move) -> str:
        if self._spells_cards:
            return str(move)
        plain, wilds = plain_of(move), move.wilds
        if not wilds:
            return self._ordinary(move)
        if wilds == move.cards:
            return self.say("pure_bomb", cards=move.cards)
        changes = collections.Counter(zip(wilds, move.stands_for, strict=True))
        notes = [
            self.say(
                "stand_for" if count > 1 else "stands_for",
                wild=wild.rank,
                meant=meant.rank,
                count=count,
            )
            for (wild, meant), count in changes.items()
        ]
        words = (
            self.say("soft_bomb", cards=move.cards)
            if move.is_bomb
            else self._ordinary(plain)
        )
        return self.say("with_wilds", move=words, notes=self.joined("comma", notes))

    def _ordinary(self, move: Move) -> str:
        body, kickers = list(move.body), list(move.kickers)
        tens = _TENS.get(str(move.body))
        pairs = [
            self.say("pair", rank=card.rank, cards=self.run([card, card]))
            for card in kickers[::2]
        ]
        longer = self.language.phrases.get(f"{move.kind}_of_{len(move)}")
        return self.format(
            longer or self.language.moves[move.kind],
            body=self.say(tens) if tens else self.run(body),
            kickers=self.run(kickers),
            pairs=self.joined("between_pairs", pairs),
            low=body and body[0].rank,
            high=move.rank,
        )

    def error(self, error: DoudizhuError) -> str:
        """Word an error. If it lacks its detail or facts, word only its reason."""
        known = DETAILS.get(error.detail) if isinstance(error.detail, str) else None
        facts = {n: getattr(error, n, None) for n in (known.facts if known else ())}
        if known is None or any(fact is None for fact in facts.values()):
            reasons = self.language.names[Reason]
            return reasons.get(error.reason, reasons[Reason.BAD_VALUE])
        return self.format(self.language.errors[error.detail], **facts)

    def _short(self, card: Card) -> str:
        return suit_symbol(card) + self.name(card.rank)

    def _card_text(self, text: str) -> str:
        """Word a suit symbol, or cards that may be too many for a Hand."""
        if text in SUIT_OF_SYMBOL:
            return self.name(SUIT_OF_SYMBOL[text])
        return self.run(map(Card.parse, re.findall(r"[^\w ]?\w", text)))
