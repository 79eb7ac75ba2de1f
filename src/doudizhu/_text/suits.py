"""Which rank each suit in some text belongs to."""

import re
from typing import TypeAlias

from .._packed.deck import JOKERS
from .ambiguity import unexpected_token
from .result import ParseFailure
from .vocabulary import RANKS, SUIT_LETTERS, SUITS

Tokens: TypeAlias = list[re.Match[str]]


def suits_of(text: str, tokens: Tokens) -> dict[int, int]:
    """Map the place of each rank token that has a suit to that suit's number."""
    if {token.lastgroup for token in tokens}.isdisjoint(("letter", "suit")):
        return {}
    cards = {  # the places of the tokens that can have a suit
        i
        for i, token in enumerate(tokens)
        if token.lastgroup == "rank" and not RANKS[token[0]] & JOKERS
    }
    return _lettered_suits(text, tokens, cards) | _named_suits(text, tokens, cards)


def _lettered_suits(text: str, tokens: Tokens, cards: set[int]) -> dict[int, int]:
    """Read suit letters, as in 5s 6h. If one card has a letter, all must have one."""
    suit_of = {
        i - 1: SUIT_LETTERS.index(token[0])
        for i, token in enumerate(tokens)
        if token.lastgroup == "letter"
    }
    other_forms = (token.lastgroup in ("several", "range", "suit") for token in tokens)
    if suit_of and (suit_of.keys() != cards or any(other_forms)):
        letter = tokens[min(suit_of.keys() - cards or suit_of) + 1]
        problem = (
            "is a suit only if every card but the jokers has one after its rank; "
            "doudizhu.notation.SUIT_FIRST reads suits that come first"
        )
        raise unexpected_token("suit_letter_astray", text, letter, problem)
    return suit_of


def _named_suits(text: str, tokens: Tokens, cards: set[int]) -> dict[int, int]:
    """Read suit symbols and names. All come before their ranks, or all come after."""
    marks = [i for i, token in enumerate(tokens) if token.lastgroup == "suit"]
    is_lone = len(marks) == 1 and len(cards) > 1
    if is_lone and tokens[marks[0]][0].startswith(("❤", "♥\ufe0f")):  # as in 666❤
        problem = "may be only an emoji: give every card its suit, or none"
        raise unexpected_token("may_be_chatter", text, tokens[marks[0]], problem)
    leading: dict[int, int] = {}
    following: dict[int, int] = {}
    for seen, i in enumerate(marks, 1):
        # A suit belongs to a rank beyond a separator only if no rank is next to it.
        beyond_gaps = cards & {i - 2, i + 2}
        sides = cards & {i - 1, i + 1} or {
            j for j in beyond_gaps if tokens[(i + j) // 2].lastgroup == "gap"
        }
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
