"""What the two interactive commands share: showing cards, and asking."""

import os
import sys
from collections.abc import Iterable

from .._cards.card import Card, Rank, is_red, suit_symbol
from .._cards.wild_ranks import Wild
from .._text.affixes import strip_suffixes
from .._text.vocabulary import fold
from .._words.translator import Translator
from . import console

_RED, _BOLD, _PLAIN = "\x1b[31m", "\x1b[1m", "\x1b[0m"
_CONTROLS = {
    word: control
    for control, words in {
        "quit": "QUIT EXIT 退出",
        "hint": "? H HINT 提示",
        "undo": "U UNDO 悔牌 悔棋 撤销",
        "count": "C COUNT COUNTER 记牌 记牌器",
        "table": "HAND 手牌 牌桌",
        "again": "AGAIN 来 再来 再来一局 继续 好",
        "help": "HELP 帮助",
    }.items()
    for word in words.split()
}


def has_colour() -> bool:
    """Follow NO_COLOR and then FORCE_COLOR, and otherwise colour only a terminal."""
    if os.environ.get("NO_COLOR"):
        return False
    if os.environ.get("FORCE_COLOR"):
        return True
    if sys.platform == "win32":  # the old console would print the codes
        if not {"WT_SESSION", "TERM"} & os.environ.keys():
            return False
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def bold(text: str) -> str:
    return f"{_BOLD}{text}{_PLAIN}" if has_colour() else text


def shown(tr: Translator, cards: Iterable[Card], wild: Wild = ()) -> str:
    """Return cards as people write them, with suits if the terminal has the symbols.

    Wild ones are in brackets.
    """
    with_suits, coloured, words = console.can_show("♠♥♦♣"), has_colour(), []
    for card in cards:
        word = tr.name(card.rank)
        if tr.is_english and card.rank >= Rank.BLACK_JOKER:
            word = str(card)  # B and R are quicker to type
        if with_suits:
            word = suit_symbol(card) + word
        if card.rank in wild:
            word = f"[{word}]"
        words.append(f"{_RED}{word}{_PLAIN}" if coloured and is_red(card) else word)
    return " ".join(words) or tr.say("no_cards")


def ask(tr: Translator, prompt: str, default: str = "") -> tuple[str, str | None]:
    """Return what was typed and, for a word such as undo or quit, its English name."""
    if default:
        prompt += f" [{default}]"
    prompt += " " if prompt.endswith(("?", "？", "）")) else tr.say("colon")
    typed = input(prompt).strip() or default
    return typed, _CONTROLS.get(strip_suffixes(fold(typed))) if typed else "help"
