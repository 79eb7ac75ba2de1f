"""Spellings that mean different cards to different people and programs."""

import re
from collections.abc import Iterable

from .._packed.packing import RANK_LETTERS
from .result import ParseFailure, checked_text, failure_at
from .vocabulary import RANKS, SEPARATORS, fold

_SMALL, _BIG = "the small joker", "the big joker"
_DOUZERO_NUMBERS = {str(number) for number in (*range(3, 15), 17, 20, 30)}
_HIGH_NUMBER = r"(?<![0-9])(1[1-47]|[23]0)(?![0-9])"
_ZERO_PADDED = r"(?<![0-9A-Z])0[1-9](0[1-9]|10)*(?![0-9A-Z])"


def _jokers(small: str, big: str) -> str:
    return f"Notation(black_joker={small!r}, red_joker={big!r})"


# For each spelling, its meanings: the cards or suit, a description for the message, and
# a notation that reads the spelling in that way.
_MEANINGS = {
    "X": [
        ("B", "DouZero's small joker", "DOUZERO"),
        ("R", "ratel's big joker", _jokers("S", "X")),
        ("T", "a ten", "Notation(ten='X')"),
    ],
    "D": [("R", "DouZero's big joker", "DOUZERO"), ("♦", "diamonds", "SUIT_FIRST")],
    "w": [("B", _SMALL, _jokers("w", "W")), ("R", _BIG, _jokers("W", "w"))],
    "W": [("R", _BIG, _jokers("w", "W")), ("B", _SMALL, _jokers("W", "w"))],
    "Y": [("B", _SMALL, _jokers("Y", "Z")), ("R", _BIG, _jokers("Z", "Y"))],
    "Z": [("R", _BIG, _jokers("Y", "Z")), ("B", _SMALL, _jokers("Z", "Y"))],
    "S": [
        ("♠", "spades", "SUIT_FIRST"),
        ("B", "the small joker beside a big X", _jokers("S", "X")),
        ("B", "the small joker beside a big B", _jokers("S", "B")),
    ],
    "1": [("T", "a ten", "Notation(ten='1')"), ("A", "an ace", "")],
    "BJ": [
        ("B", "the black, small joker", "DASHED or SUIT_FIRST"),
        ("R", _BIG, _jokers("SJ", "BJ")),
        ("JB", "B and a jack", "RLCARD"),
    ],
    "SJ": [
        ("B", _SMALL, _jokers("SJ", "BJ")),
        ("♠J", "the jack of spades", "SUIT_FIRST"),
    ],
    "RJ": [("R", "the red, big joker", "SUIT_FIRST"), ("JR", "R and a jack", "RLCARD")],
    "CJ": [
        ("R", "the coloured, big joker", "DASHED"),
        ("♣J", "the jack of clubs", "SUIT_FIRST"),
    ],
}


def unexpected_token(
    detail: str, text: str, token: re.Match[str], otherwise: str
) -> ParseFailure:
    """Explain a token that is not a card. If it is ambiguous, list its meanings."""
    typed, start = text[token.start() : token.end()], token.start()
    if token[0].endswith(("王", "鬼", "JOKER")):
        problem = f"{typed!r} may be {_SMALL} (小王) or {_BIG} (大王)"
        return several_meanings(typed, start, problem, ("B", "R"))
    if token[0] not in _MEANINGS:
        return ParseFailure(detail, start, f"{typed!r} {otherwise}", word=typed)
    known = _MEANINGS.get(typed) or _MEANINGS[token[0]]
    choices = [
        f"{words} (notation.{notation})" if notation else words
        for _, words, notation in known
    ]
    problem = (
        f"{typed!r} may be {', or '.join(choices)}. Use that notation, or write T for "
        "the ten, B for the small joker, R for the big one, and a suit on every card "
        "or none"
    )
    return several_meanings(typed, start, problem, [cards for cards, _, _ in known])


def several_meanings(
    word: str, index: int, problem: str, meanings: Iterable[str]
) -> ParseFailure:
    facts = {"word": word, "meanings": tuple(dict.fromkeys(meanings))}
    return ParseFailure("several_meanings", index, problem, **facts)


def refuse_numbers(folded: str) -> None:
    """Refuse other programs' numbers, in which a 0 is a digit and not a ten."""
    if "0" not in folded and "1" not in folded:
        return
    # Cards that are written together are not a list of numbers, so 9999+03 has a ten.
    spelled = re.fullmatch(r"\s*[2-9TJQKA]{4,}[+带]0[2-9]\s*", folded)
    if not spelled and (padded := re.search(_ZERO_PADDED, folded)):
        problem = (
            f"{padded[0][:2]} may be one card's number, or a ten and another card. "
            "Write the ten as T or 10, and other ranks without a 0 in front"
        )
        raise ParseFailure("padded_number", padded.start(), problem, word=padded[0][:2])
    # This may be DouZero's list of numbers, where 20 is a joker and not a 2 and a ten.
    if folded.isdecimal() or not (high := re.search(_HIGH_NUMBER, folded)):
        return
    if _DOUZERO_NUMBERS.issuperset(re.findall(f"[^{SEPARATORS}+带]+", folded)):
        raise _number_or_cards(high)


def refuse_listed_numbers(items: Iterable[object]) -> None:
    """Refuse a list such as ["3", "20"], where "20" may be DouZero's small joker."""
    text = checked_text(" ".join(item for item in items if isinstance(item, str)))
    folded = fold(text)
    jokers = re.search(r"(?<!\S)[23]0(?!\S)", folded)
    if jokers and {*folded.split()} <= _DOUZERO_NUMBERS | RANKS.keys():
        raise _number_or_cards(jokers).error_in(text)


def _number_or_cards(number: re.Match[str]) -> ParseFailure:
    problem = (
        f"{number[0]} may be one card's number or two cards. Write ranks as "
        f"{RANK_LETTERS}, or give a list of ints to doudizhu.notation.DOUZERO"
    )
    return failure_at(number, "number_or_cards", problem)
