"""Reading cards as people type them."""

import re
from typing import NamedTuple

from .._base.backend import core
from .._base.errors import ParseError, Reason
from .packing import DECK_COUNTS, JOKERS, RANK_LETTERS, join

MAX_LENGTH = 4096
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
_BRACKETS = {"[]", "()", "{}", "<>", "【】", "「」", "《》"}

# One character becomes one character, so an index means the same before and after.
_NARROW = {code + 0xFEE0: code for code in range(33, 127)}
_UPPER = {code: code - 32 for code in range(ord("a"), ord("z") + 1)}

_RANK = "|".join(_RANKS)
SEPARATORS = r"\s,\-;、"
_TOKEN = rf"""
    (?P<gap>[{SEPARATORS}]+)
  | (?P<plus>[+带])
  | (?P<word>(?<![^{SEPARATORS}+带]) [BRC]J (?![^{SEPARATORS}+带]))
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

# What a spelling means to different programs, and the notation that reads it.
_AMBIGUOUS = {
    "X": ("DouZero's small joker or a ten", "DOUZERO or Notation(ten='X')"),
    "D": ("DouZero's big joker or diamonds", "DOUZERO or SUIT_FIRST"),
    "W": ("either joker", "Notation(black_joker='w', red_joker='W')"),
    "Y": ("the small or the big joker", "Notation(black_joker='Y', red_joker='Z')"),
    "Z": ("the big or the small joker", "Notation(black_joker='Y', red_joker='Z')"),
    "S": ("spades or the small joker", "SUIT_FIRST or Notation(black_joker='S')"),
    "1": ("an ace (write A) or a ten", "Notation(ten='1')"),
    "BJ": ("the black joker, or B and a jack", "SUIT_FIRST or DASHED"),
    "RJ": ("the red joker, or R and a jack", "SUIT_FIRST"),
    "CJ": ("the coloured joker or the jack of clubs", "DASHED or SUIT_FIRST"),
}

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


def parse_error(
    text: str, index: int, problem: str, reason: Reason = Reason.UNREADABLE
) -> ParseError:
    start = max(index - 20, 0)
    excerpt = text[start : index + 20]
    excerpt = "..." * (start > 0) + excerpt + "..." * (index + 20 < len(text))
    return ParseError(
        f"cannot read {excerpt!r} at character {index + 1}: {problem}",
        reason,
        text=text[:MAX_LENGTH],
        index=index,
    )


def plain_text(text: str) -> str:
    """Return *text* as an exact str of a length worth reading."""
    text = str.__str__(text)  # a subclass's methods have no say in what it holds
    if len(text) > MAX_LENGTH:
        problem = f"the text is over {MAX_LENGTH:,} characters"
        raise parse_error(text, MAX_LENGTH, problem, Reason.TOO_LONG)
    return text


def parse(text: str) -> Selection:
    """Read *text*, or raise ParseError or InvalidCardsError."""
    if (packed := PACKER.pack(text)) and "+" not in text:
        return Selection(packed)
    text = plain_text(text)
    folded = tidy(text).translate(_UPPER)
    if folded.strip().rstrip(".!。") in PASS_WORDS:
        return Selection(0, is_pass=True)
    _refuse_numbers(text, folded)
    tokens = list(re.finditer(_TOKEN, folded, re.VERBOSE | re.DOTALL))
    _refuse_strays(text, tokens)
    suit_of = _lettered_suits(text, tokens) | _named_suits(text, tokens)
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


def _cards(token: re.Match[str]) -> int:
    match token.lastgroup:
        case "rank":
            return _RANKS[token[0]]
        case "several":
            return _RANKS[token["of"]] * _NUMBERS[token["number"] or "两"]
        case "rocket":
            return JOKERS
    return 0


def _refuse_numbers(text: str, folded: str) -> None:
    """Refuse a printed list of DouZero's, where 20 is a joker and not a 2 and a ten."""
    if folded.isalnum() or not (high := re.search(r"\b(1[1-47]|[23]0)\b", folded)):
        return
    if _DOUZERO_NUMBERS.issuperset(re.findall(f"[^{SEPARATORS}]+", folded)):
        problem = (
            f"{high[0]} may be one card's number or two cards. Write ranks as "
            f"{RANK_LETTERS}, or give a list of ints to doudizhu.notation.DOUZERO"
        )
        raise parse_error(text, high.start(), problem, Reason.AMBIGUOUS)


def _refuse_strays(text: str, tokens: list[re.Match[str]]) -> None:
    for i, token in enumerate(tokens):
        if token[0] == "对":
            raise _stray(text, token, "needs a rank after it, with no suit")
        if token.lastgroup in ("word", "other"):
            raise _stray(text, token, f"is not a card: write {RANK_LETTERS}")
        if token.lastgroup == "pairs":
            problem = "this digit may be a card or a count of pairs: add a space"
            raise parse_error(text, token.start(), problem, Reason.AMBIGUOUS)
        if token.lastgroup == "rank" and i and tokens[i - 1].lastgroup == "several":
            # 对34 is 3344 to some people, and 对33 is never meant as 333.
            problem = "the count may cover this rank too: add a space or another count"
            raise parse_error(text, token.start(), problem, Reason.AMBIGUOUS)


def _stray(text: str, token: re.Match[str], otherwise: str) -> ParseError:
    typed = text[token.start() : token.end()]
    if token[0] not in _AMBIGUOUS:
        return parse_error(text, token.start(), f"{typed!r} {otherwise}")
    meanings, notations = _AMBIGUOUS[token[0]]
    problem = (
        f"{typed!r} may be {meanings}. Write T for the ten, B and R for the jokers "
        f"and a suit on every card or none, or use doudizhu.notation.{notations}"
    )
    return parse_error(text, token.start(), problem, Reason.AMBIGUOUS)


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


def _named_suits(text: str, tokens: list[re.Match[str]]) -> dict[int, int]:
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
            raise parse_error(text, tokens[i].start(), problem)
    if marks and len(leading) == len(following):
        problem = (
            "this suit may belong to the card before it or the one after: "
            "join it to its own rank and put a space on its other side"
        )
        raise parse_error(text, tokens[marks[0]].start(), problem, Reason.AMBIGUOUS)
    return max(leading, following, key=len)
