"""Reading and writing cards as other programs do.

>>> notation.DOUZERO.parse([3, 3, 17, 20])
Hand('332B')
>>> notation.OPEN_SPIEL.format(notation.RLCARD.parse_move("3334445B"))
'333444-5(BWJ)'
"""

import abc
import functools
import re
from collections.abc import Mapping
from typing import Generic, TypeVar, final

import attrs

from .._base.arguments import instance, integer, wrong_type
from .._base.details import make_error
from .._base.frozen import PickledByName
from .._cards.arithmetic import has_suits
from .._cards.card import DECK, Card, Rank, Suit
from .._cards.hand import Hand, check_words, deck_of, hand_from_packed, parse_cards
from .._moves.move import PASS, Cards, Move
from .._packed.deck import Deck, whole_decks
from .._play.classify import allowed, in_order_for, interpret, parse_last, parse_play
from .._play.wild import checked_wild
from .._play.wild_text import replace_wild_word
from .._rules.rules import QQ, Rules
from .._text.ambiguity import refuse_listed_numbers
from .._text.result import ParsedCards
from .._text.vocabulary import PASS_WORDS, SEPARATORS, tidy
from ._symbols import (
    OwnSpelling,
    Spelling,
    Value,
    as_items,
    as_text,
    rank_names,
    require_suits,
    symbols_with_suits,
    symbols_without_suits,
    written,
)

__all__ = [
    "BOTZONE",
    "CHINESE",
    "DASHED",
    "DOUZERO",
    "OPEN_SPIEL",
    "RLCARD",
    "SUIT_FIRST",
    "BaseNotation",
    "Notation",
]

_LONGEST_SYMBOL = 12
_RULES_WITH_EVERY_MOVE = {1: QQ, 2: Rules(players=4)}  # for each number of decks

_T_co = TypeVar("_T_co", covariant=True)


class BaseNotation(abc.ABC, Generic[_T_co]):
    """What every notation can do. Its type argument is what it writes."""

    __slots__ = ()

    def parse(self, value: Value, *, decks: int = 1) -> Hand:
        """Read cards from one deck, or with ``decks=2`` from two. A pass is no cards.

        :raises ParseError: if *value* is not in this notation.
        :raises InvalidCardsError: if the cards do not come from that many decks.
        """
        deck = whole_decks(decks)
        parsed = check_words(self._read(value, deck), deck)
        return hand_from_packed(parsed.counts, parsed.suits, deck.copies)

    def parse_move(
        self,
        value: Value,
        *,
        last: Cards | None = None,
        rules: Rules = QQ,
        wild: Cards | None = None,
    ) -> Move:
        """Read a move or a pass. If the text marks the kickers, that reading is kept.

        When the move is to be played, give the play to beat, such as ``game.last``.
        Cards with several readings then take the highest reading that beats it, or
        else the default one. *wild* is as in :func:`~doudizhu.readings`.

        >>> action = [10, 10, 10, 11, 11, 11, 12, 12, 12, 13, 13, 13]
        >>> notation.DOUZERO.parse_move(action, last="333444555+679")
        Move('JJJQQQKKK+TTT')

        :raises NoPatternError: if the cards or *last* make no move.
        """
        ranks = checked_wild(wild, rules)
        if ranks and isinstance(value, str):
            value = replace_wild_word(value, ranks)
        moves = allowed(interpret(self._read(value, rules._deck), rules, ranks), rules)
        to_beat = parse_last(last, rules, ranks)
        beating = [move for move in in_order_for(to_beat, moves) if move.beats(to_beat)]
        return (beating or moves)[0]

    def format(self, cards: Cards) -> _T_co:
        """Write cards, a move or the pass, in ascending order.

        Give two decks' cards as a :class:`~doudizhu.Hand` or a :class:`~doudizhu.Move`.
        A move with wild cards is written as the cards that leave the hand.

        :raises DoudizhuError: if the notation needs a suit that a card lacks.
        """
        deck = deck_of(cards)
        attempt = parse_play(cards, _RULES_WITH_EVERY_MOVE[deck.copies])
        check_words(attempt.parsed, deck)
        return self._write(attempt.cards, attempt.moves[0] if attempt.moves else None)

    @abc.abstractmethod
    def _read(self, value: Value, deck: Deck) -> ParsedCards: ...

    @abc.abstractmethod
    def _write(self, hand: Hand, move: Move | None) -> _T_co: ...


@final
@attrs.frozen(kw_only=True, getstate_setstate=False)
class Notation(PickledByName, BaseNotation[str]):
    """Text with your own symbols for the ten and the jokers.

    It writes no suits. It reads your symbols, and also :doc:`all that people type
    <cards>` unless that clashes with them. Case matters only between symbols that
    differ in nothing else.

    >>> jokers = notation.Notation(ten="0", black_joker="w", red_joker="W")
    >>> jokers.parse("对3 0jW"), jokers.format("TB")
    (Hand('33TJR'), '0w')

    :raises DoudizhuError: if a symbol is over 12 characters, or could be taken for
        other cards.
    """

    ten: str = "T"
    black_joker: str = "B"
    red_joker: str = "R"

    def __attrs_post_init__(self) -> None:
        for name, symbol in attrs.asdict(self).items():
            # Short and distinct symbols keep the pattern below quick to match.
            if not 0 < len(instance(name, symbol, str)) <= _LONGEST_SYMBOL:
                most = _LONGEST_SYMBOL
                message = f"{name}= takes 1 to {most} characters"
                raise make_error("symbol_length", message, argument=name, most=most)
        symbols = self._symbols()
        distinct = {re.escape(symbol.upper()) for symbol in symbols}
        several = f"({'|'.join(distinct)}){{2,}}"
        for name, symbol in attrs.asdict(self).items():
            if (
                symbols.count(symbol) > 1
                or re.fullmatch(several, symbol.upper())
                or re.search(f"[{SEPARATORS}+]", symbol)
                or symbol != tidy(symbol, brackets=False)
                or symbol.upper() in PASS_WORDS
            ):
                message = (
                    f"{name}={symbol!r} is full-width, or could be taken for other "
                    "cards, a separator or a pass"
                )
                raise make_error("symbol_clashes", message, argument=name, word=symbol)

    def _symbols(self) -> list[str]:
        return list(rank_names(self.ten, self.black_joker, self.red_joker).values())

    def _read(self, value: Value, deck: Deck) -> ParsedCards:
        return _spelling_of(self).read(value, self, deck)

    def _write(self, hand: Hand, move: Move | None) -> str:
        if move is PASS:
            return "pass"
        separator = " " if max(map(len, self._symbols())) > 1 else ""
        return separator.join(written(hand, _spelling_of(self).symbols, self))


@functools.lru_cache(maxsize=16)
def _spelling_of(notation: Notation) -> Spelling:
    return OwnSpelling(rank_names(**attrs.asdict(notation)))


@attrs.frozen(eq=False, repr=False, getstate_setstate=False)
class _Named(BaseNotation[_T_co]):
    """A built-in notation. It is shown and pickled as its name in this module."""

    _name: str

    def __repr__(self) -> str:
        return f"notation.{self._name}"

    def __reduce__(self) -> str:
        return self._name


@attrs.frozen(eq=False, repr=False, getstate_setstate=False)
class _Text(_Named[str]):
    _spelling: Spelling
    _separator: str = ""
    _pass_word: str = "pass"

    def _read(self, value: Value, deck: Deck) -> ParsedCards:
        return self._spelling.read(value, self, deck)

    def _write(self, hand: Hand, move: Move | None) -> str:
        if move is PASS:
            return self._pass_word
        return self._separator.join(written(hand, self._spelling.symbols, self))


class _OpenSpiel(_Text):
    __slots__ = ()

    def _write(self, hand: Hand, move: Move | None) -> str:
        if move and move.kickers and move.chain_length > 1:
            return f"{self._write(move.body, None)}-{self._write(move.kickers, None)}"
        return super()._write(hand, move)


class _Dashed(_Text):
    __slots__ = ()

    def _write(self, hand: Hand, move: Move | None) -> str:
        if has_suits(hand):  # either all cards have suits, or none has
            require_suits(hand, self)
        return super()._write(hand, move)


class _Chinese(_Text):
    __slots__ = ()

    def _read(self, value: Value, deck: Deck) -> ParsedCards:
        text = as_text(value, deck)
        if not isinstance(value, str):
            refuse_listed_numbers(text.split())
        return parse_cards(text, deck)  # it takes all that Hand takes, such as 对3


@attrs.frozen(eq=False, repr=False, getstate_setstate=False)
class _Numbered(_Named[list[int]]):
    """A list with an integer for each card. An empty list is the pass."""

    _cards: Mapping[int, Card]
    _spelling: Spelling | None = None

    def _read(self, value: Value, deck: Deck) -> ParsedCards:
        if self._spelling and isinstance(value, str):
            value = [value]
        items = as_items(value, deck)
        if self._spelling and items and isinstance(items[0], str):
            text = as_text(items, deck)
            is_pass = not tidy(text).strip()
            return self._spelling.read("pass" if is_pass else text, self, deck)
        cards = []
        for index, item in enumerate(items):
            if isinstance(item, Rank):  # Rank.RED_JOKER is 17, which is DouZero's 2
                raise wrong_type("each card", "that program's own int", item)
            card = self._cards.get(integer("each card", item))
            if card is None:
                problem = f"item {index + 1} is not the number of a card in {self!r}"
                raise make_error("not_a_card_number", problem, index=index)
            cards.append(card)
        return parse_cards(cards, deck)._replace(is_pass=not cards)

    def _write(self, hand: Hand, move: Move | None) -> list[int]:
        numbers = {card: number for number, card in self._cards.items()}
        return sorted(written(hand, numbers, self))


def _botzone_order(card: Card) -> tuple[int, int]:
    suits = [Suit.HEARTS, Suit.DIAMONDS, Suit.SPADES, Suit.CLUBS, None]
    return card.rank, suits.index(card.suit)


_DASHED_RANKS = rank_names("10", "BJ", "CJ")
_CHINESE_RANKS = rank_names("10", "小王", "大王")

RLCARD: BaseNotation[str] = _Text(
    "RLCARD", Spelling(symbols_without_suits(rank_names()))
)
"""Sorted text such as ``"6888"``, and ``"pass"``."""
DOUZERO: BaseNotation[list[int]] = _Numbered(
    "DOUZERO",
    dict(zip([*range(3, 15), 17, 20, 30], map(Card, Rank), strict=True)),
    Spelling(symbols_without_suits(rank_names("T", "X", "D")) | {"10": Card(Rank.TEN)}),
)
"""A sorted list of 3 to 14, 17 (the 2), 20 and 30, which is empty for the pass. It
also reads DouZero's text, with ``X`` for the small joker, ``D`` for the big one and
``""`` for the pass."""
BOTZONE: BaseNotation[list[int]] = _Numbered(
    "BOTZONE", dict(enumerate(sorted(DECK, key=_botzone_order)))
)
"""A list of 0 to 53, empty for the pass. ``id // 4`` is the rank from 3 up and
``id % 4`` is ♥ ♦ ♠ ♣; 52 and 53 are the small and the big joker. It needs suits."""
OPEN_SPIEL: BaseNotation[str] = _OpenSpiel(
    "OPEN_SPIEL",
    Spelling(symbols_without_suits(rank_names("T", "(BWJ)", "(CJ)")), plus="-"),
    pass_word="Pass",
)
"""Action text: ``"3666"``, ``"333444555-666"``, ``"(BWJ)(CJ)"``, ``"Pass"``."""
SUIT_FIRST: BaseNotation[str] = _Text(
    "SUIT_FIRST",
    Spelling(
        symbols_with_suits(rank_names("T", "BJ", "RJ"), "{suit}{rank}", "SHDC")
        | symbols_with_suits(rank_names("10", "BJ", "RJ"), "{suit}{rank}", "SHDC")
    ),
    separator=" ",
)
"""``"S2 HT BJ RJ"``, as rlcard-showdown writes. It needs suits."""
DASHED: BaseNotation[str] = _Dashed(
    "DASHED",
    Spelling(
        symbols_without_suits(_DASHED_RANKS)
        | symbols_with_suits(_DASHED_RANKS, "{rank}{suit}", "shdc")
    ),
    separator="-",
)
"""``"3c-10h-BJ-CJ"`` or ``"3-10-BJ-CJ"``, as doudizhu 0.1.5 writes."""
CHINESE: BaseNotation[str] = _Chinese(
    "CHINESE",
    Spelling(
        symbols_without_suits(_CHINESE_RANKS)
        | symbols_with_suits(
            _CHINESE_RANKS, "{suit}{rank}", ["黑桃", "红桃", "方块", "梅花"]
        )
    ),
    separator=" ",
    pass_word="不出",
)
"""``"黑桃10 红桃A 大王"``, and ``"不出"``."""
