"""Reading cards as people type them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from .._base.backend import core
from .._base.errors import Reason
from .ambiguity import MEANINGS, advice
from .packing import DECK_COUNTS, JOKERS, RANK_LETTERS, join
from .unreadable import Snag, plain_text

PASS_WORDS = frozenset({"PASS", "不出", "不要", "要不起", "过"})
SUIT_LETTERS = "SHDC"

_LETTERS = {letter: 1 << 4 * place for place, letter in enumerate(RANK_LETTERS)}
_RANKS = _LETTERS | {
    name: _LETTERS[letter]
    for name, letter in {"10": "T", "0": "T", "小王": "B", "大王": "R"}.items()
}
_SUITS = {
    name: suit
    for suit, names in enumerate(
        ["♠ ♤ 黑桃", "♥ ♡ ❤ 红桃 红心", "♦ ♢ 方块 方片", "♣ ♧ 梅花 草花"]
    )
    for name in names.split()
}
_NUMBERS = {"一": 1, "两": 2, "二": 2, "三": 3, "四": 4, "1": 1, "2": 2, "3": 3, "4": 4}
_DOUZERO_NUMBERS = {str(number) for number in (*range(3, 15), 17, 20, 30)}
_HIGH_NUMBER = r"(?<![0-9])(1[1-47]|[23]0)(?![0-9])"
_ZERO_PADDED = r"(?<![0-9A-Z])0[1-9](0[1-9]|10)*(?![0-9A-Z])"
_BRACKETS = {"[]", "()", "{}", "<>", "【】", "「」", "《》"}

# One character becomes one character, so an index means the same before and after.
_NARROW = {code + 0xFEE0: code for code in range(33, 127)}
_UPPER = {code: code - 32 for code in range(ord("a"), ord("z") + 1)}

# The spellings of several characters, within which no character stands alone.
WORDS = [word for word in (*_RANKS, *_SUITS, "王炸", "火箭") if len(word) > 1]

_RANK = "|".join(_RANKS)
SEPARATORS = r"\s,\-;、"
_TOKEN = rf"""
    (?P<gap>[{SEPARATORS}]+)
  | (?P<plus>[+带])
  | (?P<word>(?<![^{SEPARATORS}+带]) [BRCS]J (?![^{SEPARATORS}+带]))
  | (?P<pairs>(?<![0-9A-Z])[2-4]对)
  | (?P<rocket>王炸|火箭)
  | (?P<several>
        (?: (?:一|(?<![0-9A-Z])1)?对
            | (?P<number>[一两二三四] | (?<![0-9A-Z])[1-4]) [个张] )
        \s* (?P<of>{_RANK}))
  | (?P<rank>{_RANK})
  | (?P<suit>(?P<symbol>{"|".join(_SUITS)}) [\ufe0e\ufe0f]?)
  | (?P<letter>[{SUIT_LETTERS}])
  | (?P<other>.)
"""

# The core reads text made of rank letters and ASCII separators by itself. It leaves
# a joker followed by a J, which may be an ambiguous word, to the full reader.
PACKER = core.Packer(
    _LETTERS
    | {letter.lower(): counts for letter, counts in _LETTERS.items()}
    | dict.fromkeys(" ,-+", 0),
    ("BRbr", "Jj"),
    DECK_COUNTS,
)


class Selection(NamedTuple):
    """Some packed cards, with what their spelling says about the move."""

    counts: int
    suits: int = 0
    body: int = 0  # the cards before the first +, if there is one
    is_pass: bool = False


def parse(text: str) -> Selection:
    """Read *text*, or raise ParseError or InvalidCardsError."""
    if (packed := PACKER.pack(text)) and "+" not in text:
        return Selection(packed)
    text = plain_text(text)
    try:
        return read_fully(text)
    except Snag as snag:
        raise snag.error_in(text) from None


def read_fully(text: str) -> Selection:
    """Read any text that a player might type, or raise Snag or InvalidCardsError."""
    folded = _fold(text)
    if folded.strip().rstrip(".!。") in PASS_WORDS:
        return Selection(0, is_pass=True)
    _refuse_numbers(folded)
    tokens = list(re.finditer(_TOKEN, folded, re.VERBOSE | re.DOTALL))
    _refuse_strays(text, tokens)
    suit_of = _lettered_suits(text, tokens) | _named_suits(tokens)
    counts = suits = 0
    body = None
    for i, token in enumerate(tokens):
        if token.lastgroup == "plus" and body is None:
            body = counts
        elif cards := _cards(token):
            suit = cards << suit_of[i] if i in suit_of else 0
            counts, suits = join(counts, suits, cards, suit)
    return Selection(counts, suits, body or 0)


def tidy(text: str, *, brackets: bool = True) -> str:
    """Narrow wide characters, and blank a byte-order mark and enclosing brackets."""
    text = text.translate(_NARROW)
    if text.startswith("\ufeff"):
        text = " " + text[1:]
    inner = text.strip()
    if brackets and inner[:1] + inner[-1:] in _BRACKETS:
        return " " * (text.index(inner) + 1) + inner[1:-1]
    return text


def refuse_listed_numbers(items: Iterable[object]) -> None:
    """Refuse "20" or "30" in a list whose other texts are each one card too."""
    text = plain_text(" ".join(item for item in items if isinstance(item, str)))
    folded = _fold(text)
    jokers = re.search(r"(?<!\S)[23]0(?!\S)", folded)
    if jokers and {*folded.split()} <= _DOUZERO_NUMBERS | _RANKS.keys():
        raise _number_or_cards(jokers).error_in(text)


def _fold(text: str) -> str:
    return tidy(text).translate(_UPPER)


def _cards(token: re.Match[str]) -> int:
    match token.lastgroup:
        case "rank":
            return _RANKS[token[0]]
        case "several":
            return _RANKS[token["of"]] * _NUMBERS[token["number"] or "两"]
        case "rocket":
            return JOKERS
    return 0


def _refuse_numbers(folded: str) -> None:
    """Refuse other programs' numbers, in which a 0 is a digit and not a ten."""
    if "0" not in folded and "1" not in folded:
        return
    if padded := re.search(_ZERO_PADDED, folded):
        problem = (
            f"{padded[0][:2]} may be one card's number, or a ten and another card. "
            "Write the ten as T or 10, and other ranks without a 0 in front"
        )
        raise Snag(padded.start(), problem, Reason.AMBIGUOUS)
    # A printed list of DouZero's, where 20 is a joker and not a 2 and a ten.
    if folded.isdecimal() or not (high := re.search(_HIGH_NUMBER, folded)):
        return
    if _DOUZERO_NUMBERS.issuperset(re.findall(f"[^{SEPARATORS}+带]+", folded)):
        raise _number_or_cards(high)


def _number_or_cards(number: re.Match[str]) -> Snag:
    problem = (
        f"{number[0]} may be one card's number or two cards. Write ranks as "
        f"{RANK_LETTERS}, or give a list of ints to doudizhu.notation.DOUZERO"
    )
    return Snag(number.start(), problem, Reason.AMBIGUOUS)


def _refuse_strays(text: str, tokens: list[re.Match[str]]) -> None:
    for i, token in enumerate(tokens):
        if token[0] == "对":
            raise _stray(text, token, "needs a rank after it, with no suit")
        if token.lastgroup in ("word", "other"):
            raise _stray(text, token, f"is not a card: write {RANK_LETTERS}")
        if token.lastgroup == "pairs":
            problem = "this digit may be a card or a count of pairs: add a space"
            raise Snag(token.start(), problem, Reason.AMBIGUOUS)
        if token.lastgroup == "rank" and i and tokens[i - 1].lastgroup == "several":
            # 对34 is 3344 to some people, and 对33 is never meant as 333.
            problem = "the count may cover this rank too: add a space or another count"
            raise Snag(token.start(), problem, Reason.AMBIGUOUS)


def _stray(text: str, token: re.Match[str], otherwise: str) -> Snag:
    typed = text[token.start() : token.end()]
    if token[0] not in MEANINGS:
        return Snag(token.start(), f"{typed!r} {otherwise}")
    return Snag(token.start(), advice(token[0], typed), Reason.AMBIGUOUS)


def _takes_suit(tokens: list[re.Match[str]], i: int) -> bool:
    return (
        0 <= i < len(tokens)
        and tokens[i].lastgroup == "rank"
        and not _RANKS[tokens[i][0]] & JOKERS
    )


def _lettered_suits(text: str, tokens: list[re.Match[str]]) -> dict[int, int]:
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
            if _takes_suit(tokens, i) or token.lastgroup in ("several", "suit")
        }
        misplaced = [i for i in suit_of if not _takes_suit(tokens, i)]
        if misplaced or suit_of.keys() != cards:
            raise _stray(
                text,
                tokens[min(misplaced or suit_of) + 1],
                "is a suit only if every card but the jokers has one after its rank; "
                "doudizhu.notation.SUIT_FIRST reads suits that come first",
            )
    return suit_of


def _named_suits(tokens: list[re.Match[str]]) -> dict[int, int]:
    """Map rank tokens to suit symbols or names, which all lead or all follow."""
    marks = [i for i, token in enumerate(tokens) if token.lastgroup == "suit"]
    leading: dict[int, int] = {}
    following: dict[int, int] = {}
    for seen, i in enumerate(marks, 1):
        # A suit reaches across a separator only if it touches no rank.
        sides = [j for j in (i - 1, i + 1) if _takes_suit(tokens, j)] or [
            j
            for j in (i - 2, i + 2)
            if _takes_suit(tokens, j) and tokens[(i + j) // 2].lastgroup == "gap"
        ]
        for j in sides:
            (leading if j > i else following)[j] = _SUITS[tokens[i]["symbol"]]
        if seen not in (len(leading), len(following)):
            problem = (
                "suits must all come before their ranks or all after"
                if sides
                else "a suit needs one rank from 3 to 2 beside it"
            )
            raise Snag(tokens[i].start(), problem)
    if marks and len(leading) == len(following):
        problem = (
            "this suit may belong to the card before it or the one after: "
            "join it to its own rank and put a space on its other side"
        )
        raise Snag(tokens[marks[0]].start(), problem, Reason.AMBIGUOUS)
    return max(leading, following, key=len)
