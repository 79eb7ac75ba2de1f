"""The words that cards are typed in. ``framing`` and ``text`` have the grammar.

Words are listed as :func:`fold` leaves them: narrow, upper-case and simplified.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from .._packed.packing import RANK_LETTERS

SEPARATORS = r"\s,\-;、"
SUIT_LETTERS = "SHDC"
KICKER_WORDS = "拖|带[上着]?|WITH"  # a pattern
PASS_WORDS = frozenset({"PASS", "不出", "不要", "要不起", "过"})  # in every notation

LETTERS = {letter: 1 << 4 * place for place, letter in enumerate(RANK_LETTERS)}
_OTHER_NAMES = {
    "3": "三,小3",
    "4": "四,小4",
    "5": "五,小5",
    "6": "六",
    "7": "七",
    "8": "八",
    "9": "九",
    "T": "10,0,十",
    "J": "勾,钩,勾儿,钩儿,丁勾,丁钩",
    "Q": "圈,圈儿,皮蛋",
    "K": "凯,老K,老凯",
    "A": "尖,尖儿,老A,老尖",
    "2": "二,小2,小二,老2,老二",
    "B": "小王,小鬼,小猫,小怪,SMALL JOKER,BLACK JOKER",
    "R": "大王,大鬼,大猫,大怪,BIG JOKER,RED JOKER",
}
RANKS = LETTERS | {
    name: LETTERS[letter]
    for letter, names in _OTHER_NAMES.items()
    for name in names.split(",")
}
SUITS = {
    name: suit
    for suit, names in enumerate(
        ["♠ ♤ 黑桃", "♥ ♡ ❤ 红桃 红心", "♦ ♢ 方块 方片", "♣ ♧ 梅花 草花"]
    )
    for name in names.split()
}
COUNT_WORDS = {"对": 2, "俩": 2, "仨": 3, "单": 1}
NUMERALS = {"两": 2} | {
    numeral: n
    for numerals in ("一二三四五六七八", "12345678")
    for n, numeral in enumerate(numerals, 1)
}


class KindWord(NamedTuple):
    """A word for some kinds of move. A test holds these to the pattern table."""

    kinds: tuple[str, ...]  # as the values of Kind, which is a layer up
    width: int  # cards of each rank in the body, so that 炸弹9 and 连对3到5 are enough


def _kind_words(*rows: tuple[str, str, int]) -> dict[str, KindWord]:
    return {
        word: KindWord(tuple(kinds.split()), width)
        for words, kinds, width in rows
        for word in words.split(",")
    }


_AIRPLANES = "airplane_with_singles airplane_with_pairs"
KIND_WORDS = _kind_words(
    ("单,单张,单牌,SINGLE", "single", 1),
    ("对子,对牌,PAIR", "pair", 2),
    ("三条,三张牌,三不带,TRIO", "trio", 3),
    ("三带一,三带1,3带1,三带单", "trio_with_single", 3),
    ("三带二,三带2,3带2,三带两,三带对,三带一对", "trio_with_pair", 3),
    ("顺,顺子,单顺,连子,STRAIGHT", "straight", 1),
    ("连对,三连对,四连对,五连对,双顺,姐妹对,PAIR CHAIN", "pair_chain", 2),
    ("三顺,飞机不带,TRIO CHAIN", "trio_chain", 3),
    ("飞机,AIRPLANE", f"trio_chain {_AIRPLANES}", 3),
    ("飞机带翅膀", _AIRPLANES, 3),
    ("飞机带单", "airplane_with_singles", 3),
    ("飞机带对", "airplane_with_pairs", 3),
    ("四带二,四带2,4带2", "four_with_singles four_with_pairs", 4),
    ("四带两单,四带两张", "four_with_singles", 4),
    ("四带两对,四带二对", "four_with_pairs", 4),
    ("炸,炸弹,BOMB", "bomb rocket", 4),
)
# These name the kind only after all the cards, as in K一对.
CLOSING_WORDS = KIND_WORDS | _kind_words(
    ("一张,一个", "single", 1),
    ("一对", "pair", 2),
    ("三张,三个", "trio", 3),
    ("四张,四个", "bomb", 4),
    ("五张,五个", "bomb", 5),
    ("六张,六个", "bomb", 6),
    ("七张,七个", "bomb", 7),
    ("八张,八个", "bomb", 8),
    ("不带", "trio trio_chain", 3),
)

_OTHER_WORDS = "王炸", "天王炸", "火箭", "ROCKET", "FOUR JOKERS", "WITH", "TO"
# The spellings of several characters, within which no character stands alone.
WORDS = [word for word in (*RANKS, *SUITS, *KIND_WORDS, *_OTHER_WORDS) if len(word) > 1]

_BRACKETS = {"[]", "()", "{}", "<>", "【】", "「」", "《》"}

# One character becomes one character, so an index means the same before and after.
_NARROW = {code + 0xFEE0: code for code in range(33, 127)}
_UPPER = {code: code - 32 for code in range(ord("a"), ord("z") + 1)}
_SIMPLIFIED = str.maketrans(
    "對帶個張條單雙兩倆過順連飛機彈紅塊鉤凱貓兒從壓來搶級沒囉嘍唄喲當軟純癩賴變〜",
    "对带个张条单双两俩过顺连飞机弹红块钩凯猫儿从压来抢级没啰喽呗哟当软纯癞赖变~",
)
_FOLDED = _UPPER | _SIMPLIFIED


def tidy(text: str, *, brackets: bool = True) -> str:
    """Narrow wide characters, and blank a byte-order mark and enclosing brackets."""
    text = text.translate(_NARROW)
    if text.startswith("\ufeff"):
        text = " " + text[1:]
    inner = text.strip()
    if brackets and inner[:1] + inner[-1:] in _BRACKETS:
        return " " * (text.index(inner) + 1) + inner[1:-1]
    return text


def fold(text: str) -> str:
    return tidy(text).translate(_FOLDED)


def any_of(words: Iterable[str]) -> str:
    """Return a pattern for the words, which tries the longest first."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"
