"""The names that arguments take, in either language, and the choice of language."""

import itertools
import locale
import os
import sys
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import TypeVar

from .._base.errors import DoudizhuError
from .._patterns import Kind
from .._rules.role import Role
from .._rules.rules import PRESETS, Rules
from .._text.vocabulary import KIND_WORDS, fold
from .._words.translator import LANGUAGES, language_code
from . import console

T = TypeVar("T")
E = TypeVar("E", bound=Enum)


def _in_chinese(members: Sequence[E]) -> dict[str, E]:
    names = LANGUAGES["zh"].names[type(members[0])]
    return {names[member]: member for member in members}


LANGS = {"en": "en", "zh": "zh", "English": "en", "Chinese": "zh"}
LANGS |= {"中文": "zh", "汉语": "zh", "英文": "en", "英语": "en"}
_GAMES = {
    "经典": Rules.QQ,
    "欢乐": Rules.HAPPY,
    "癞子": Rules.WILD,
    "天地癞子": Rules.DOUBLE_WILD,
    "二人": Rules.TWO_PLAYER,
    "四人": Rules.FOUR_PLAYER,
}
RULES = PRESETS | _GAMES
OTHER_RULES_NAMES = {f"{name}斗地主": rules for name, rules in _GAMES.items()}
OTHER_RULES_NAMES |= {"two": Rules.TWO_PLAYER, "four": Rules.FOUR_PLAYER}
OTHER_RULES_NAMES |= {"赖子": Rules.WILD, "天地赖子": Rules.DOUBLE_WILD}
WINNERS = {"landlord": True, "peasants": False, "地主": True, "农民": False}
_PEASANTS = list(Role)[1:]
ROLE_NAMES = (
    {role.name: role for role in Role}
    | {role.value: role for role in _PEASANTS}
    | _in_chinese(list(Role))
    | {f"地主{name}": role for name, role in _in_chinese(_PEASANTS).items()}
)
LEVELS = {"easy": "Random", "normal": "Basic", "hard": "Search"}
LEVELS |= {"简单": "Random", "普通": "Basic", "困难": "Search"}
BOTS = LEVELS | {name: name for name in LEVELS.values()}
KINDS = Kind.__members__ | _in_chinese(list(Kind))
OTHER_KIND_NAMES = {
    word: kinds[0] for word, (kinds, _) in KIND_WORDS.items() if len(kinds) == 1
} | {kind.chinese: kind for kind in Kind}


def look_up(text: str, *choices: Mapping[str, T]) -> T | None:
    """Find a name, ignoring case, character width and dashes."""

    def squash(name: str) -> str:
        return fold(name).replace("-", "").replace("_", "")

    found = [
        v for names in choices for k, v in names.items() if squash(k) == squash(text)
    ]
    return found[0] if found else None


def language_named(text: str) -> str | None:
    try:
        return look_up(text, LANGS) or language_code(text)
    except DoudizhuError:
        return None


def language_of(argv: Sequence[str]) -> str:
    """Find the language before the arguments are parsed, as help and errors need it."""
    words = [part for word in argv for part in word.split("=", 1)]
    asked = [b for a, b in itertools.pairwise(words) if a == "--lang"]
    if asked and (lang := language_named(asked[-1])):
        return lang
    is_chinese = _locale_name().lower().startswith(("zh", "chinese"))
    return "zh" if is_chinese and console.can_show("中文") else "en"


def _locale_name() -> str:
    """Name the locale for messages as gettext would, whether or not it is installed."""
    names = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    name = next(filter(None, names), "")
    if sys.platform == "win32":
        name = name or locale.getlocale()[0] or ""
    if name in ("C", "POSIX"):
        return name
    return os.environ.get("LANGUAGE") or name
