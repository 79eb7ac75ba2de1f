"""Some cards, with all that the way they were written says about the move."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from .._packed.deck import Deck
from .failure import ParseFailure


class ParsedCards(NamedTuple):
    """Some packed cards, with what their spelling says about the move."""

    counts: int
    suits: int = 0
    body: int = 0  # the cards before a word such as 带, or else before the first +
    is_pass: bool = False
    kinds: tuple[str, ...] = ()  # that they were said to be one of, if any
    dashed: bool = False  # whether there is a dash, which may have meant a range
    wild_text: WildText | None = None  # then the cards are those of its first claim
    kickers: int = 0  # the cards after a word such as 带, which must be the kickers


class Meaning(NamedTuple):
    """One meaning of text about wild cards: some cards, and what they are played as."""

    counts: int
    suits: int
    meant: int | None  # the ranks that they stand for; a soft bomb's digit can pass 8
    body: int | None  # that of the move that is meant, where the text says
    written: ParsedCards | None = None  # the cards as typed, if they are not that move


class WildText(NamedTuple):
    """What some text says about wild cards."""

    text: str
    failure: ParseFailure  # what is wrong with it where no rank is wild
    meanings: tuple[Meaning, ...]
    bomb: str = ""  # those of "soft", "hard" and "pure" that it allows, if it says
    is_spelling: bool = False  # and so it names one move, kickers and all
    first_wins: bool = False  # over the other claims, if several hold


# Raises unless the cards are what their words say. Only a layer up can tell, so
# ``_play.plays`` sets it.
check_words: Callable[[ParsedCards, Deck], object]


def confirmed(parsed: ParsedCards, deck: Deck) -> ParsedCards:
    """Return cards that are taken as a hand, unless a word in them was untrue."""
    if parsed.kinds or parsed.wild_text or parsed.kickers:
        check_words(parsed, deck)  # noqa: F821
    return parsed
