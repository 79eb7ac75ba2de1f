"""Which rank each suit in some text belongs to."""

import re
from typing import TypeAlias

from .._packed.packing import JOKERS
from .ambiguity import unexpected_token
from .result import ParseFailure
from .vocabulary import RANKS, SUIT_LETTERS, SUITS

Tokens: TypeAlias = list[re.Match[str]]


def suits_of(text: str, tokens: Tokens) -> dict[int, int]:
    """Map the place of each rank token that has a suit to that suit's number."""
    return _lettered_suits(text, tokens) | _named_suits(text, tokens)


def _takes_suit(tokens: Tokens, i: int) -> bool:
    return (
        0 <= i < len(tokens)
        and tokens[i].lastgroup == "rank"
        and not RANKS[tokens[i][0]] & JOKERS
    )


def _lettered_suits(text: str, tokens: Tokens) -> dict[int, int]:
    """Map each rank token to the suit letter after it. All have one, or none."""
    suit_of = {
        i - 1: SUIT_LETTERS.index(token[0])
        for i, token in enumerate(tokens)
        if token.lastgroup == "letter"
    }
    if suit_of:
        cards = {
            i
            for i, token in enumerate(tokens)
            if _takes_suit(tokens, i) or token.lastgroup in ("several", "range", "suit")
        }
        misplaced = [i for i in suit_of if not _takes_suit(tokens, i)]
        if misplaced or suit_of.keys() != cards:
            raise unexpected_token(
                "suit_letter_astray",
                text,
                tokens[min(misplaced or suit_of) + 1],
                "is a suit only if every card but the jokers has one after its rank; "
                "doudizhu.notation.SUIT_FIRST reads suits that come first",
            )
    return suit_of


def _is_heart_emoji(tokens: Tokens, i: int) -> bool:
    """Say whether the one suit among several cards is a heart emoji, as in 666❤."""
    cards = sum(_takes_suit(tokens, j) for j in range(len(tokens)))
    return cards > 1 and tokens[i][0].startswith(("❤", "♥\ufe0f"))


def _named_suits(text: str, tokens: Tokens) -> dict[int, int]:
    """Map rank tokens to suit symbols or names, which all lead or all follow."""
    marks = [i for i, token in enumerate(tokens) if token.lastgroup == "suit"]
    if len(marks) == 1 and _is_heart_emoji(tokens, marks[0]):
        problem = "may be only an emoji: give every card its suit, or none"
        raise unexpected_token("may_be_chatter", text, tokens[marks[0]], problem)
    leading: dict[int, int] = {}
    following: dict[int, int] = {}
    for seen, i in enumerate(marks, 1):
        # A suit reaches across a separator only if it touches no rank.
        sides = [j for j in (i - 1, i + 1) if _takes_suit(tokens, j)] or [
            j
            for j in (i - 2, i + 2)
            if _takes_suit(tokens, j) and tokens[(i + j) // 2].lastgroup == "gap"
        ]
        if not sides:
            problem = "a suit needs one rank from 3 to 2 beside it"
            raise ParseFailure("suit_without_rank", tokens[i].start(), problem)
        for j in sides:
            (leading if j > i else following)[j] = SUITS[tokens[i]["symbol"]]
        if seen not in (len(leading), len(following)):
            problem = "suits must all come before their ranks or all after"
            raise ParseFailure("suits_on_both_sides", tokens[i].start(), problem)
    if marks and len(leading) == len(following):
        problem = (
            "this suit may belong to the card before it or the one after: "
            "join it to its own rank and put a space on its other side"
        )
        raise ParseFailure("suit_between_ranks", tokens[marks[0]].start(), problem)
    return max(leading, following, key=len)
