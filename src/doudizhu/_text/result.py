"""What parsing some text gives: cards, or a failure."""

import re
from typing import NamedTuple

from .._base.details import make_error
from .._base.errors import DoudizhuError
from .._patterns import Grade, Kind

MAX_LENGTH = 4096


class ParsedCards(NamedTuple):
    """Some packed cards, and what their text says about the move that they make."""

    counts: int
    suits: int = 0
    body: int = 0  # the cards before a word such as 带, or else before the first +
    is_pass: bool = False
    kinds: tuple[Kind, ...] = ()  # if the text names a kind, the kinds that it may mean
    dashed: bool = False  # whether there is a dash, which may have meant a range
    wild_text: "WildText | None" = None  # if set, the cards are its first meaning
    kickers: int = 0  # the cards after a word such as 带, which must be the kickers


class Meaning(NamedTuple):
    """One meaning of text about wild cards: some cards, and what they are played as."""

    counts: int
    suits: int
    meant: int | None  # the ranks that they stand for; a soft bomb's digit can pass 8
    body: int | None  # the body of the move that is meant, if the text gives it
    written: ParsedCards | None = None  # the cards as typed, if they are not that move


class WildText(NamedTuple):
    """What some text says about wild cards."""

    text: str
    failure: "ParseFailure"  # the error to report if no rank is wild
    meanings: tuple[Meaning, ...] = ()
    grades: tuple[Grade, ...] = ()  # what a word such as 软炸弹 allows, if there is one
    is_spelling: bool = False  # whether it has the exact form of ``str(move)``
    prefers_first: bool = False  # whether to prefer the first of several valid meanings


class ParseFailure(Exception):  # noqa: N818
    """Raised inside the parser, which sees only a normalised copy of the text.

    The caller has the text as it was typed, and makes a ``ParseError`` with that.
    """

    def __init__(self, detail: str, index: int, problem: str, **facts: object) -> None:
        self.detail, self.index = detail, index
        self.problem, self.facts = problem, facts

    def error_in(self, text: str) -> DoudizhuError:
        return parse_error(self.detail, text, self.index, self.problem, **self.facts)


def failure_at(word: re.Match[str], detail: str, problem: str) -> ParseFailure:
    """Return a failure whose facts are the place and the text of a matched word."""
    return ParseFailure(detail, word.start(), problem, word=word[0])


def parse_error(
    detail: str, text: str, index: int, problem: str, **facts: object
) -> DoudizhuError:
    start = max(index - 20, 0)
    excerpt = text[start : index + 20]
    excerpt = "..." * (start > 0) + excerpt + "..." * (index + 20 < len(text))
    message = f"cannot read {excerpt!r} at character {index + 1}: {problem}"
    return make_error(detail, message, text=text[:MAX_LENGTH], index=index, **facts)


def checked_text(text: str) -> str:
    """Return *text* as a plain str, or raise if it is too long."""
    text = str.__str__(text)  # a subclass could override the methods that we call
    if len(text) > MAX_LENGTH:
        problem = f"the text is over {MAX_LENGTH:,} characters"
        raise parse_error("text_too_long", text, MAX_LENGTH, problem, most=MAX_LENGTH)
    return text
