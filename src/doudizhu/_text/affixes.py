"""What people say around their cards: 我出 顺子3到7吧！

    text = [prefix] (pass | [kind word] cards | cards kind word) [suffix]

A prefix is replaced by spaces and not cut off, so that an error's index still points
into the original text.
"""

import functools
import itertools
import re

from .result import ParseFailure
from .vocabulary import CLOSING_WORDS, KIND_WORDS, SEPARATORS, KindWord, any_of, tidy

# ?, 吗 and 呢 are not suffixes, because a question is not a play. Emoji are not either,
# because they can mean anything, even the opposite of the words.
_INTERJECTIONS = "啊呀了啦哦哈咯啰喽嘛呗哟噢"
_SUFFIXES = f"吧{_INTERJECTIONS}!.。~…,"
# Without 我, 还 is a complaint about someone else, as in 还不出啊.
SUBJECT = r"\s*(?:那就?)?\s*(?:我\s*还|我?\s*[就先也]?)\s*"

_PASS_WORD = r"跳?过牌?|不[出要跟管压打]牌?|[要管压打接跟吃大]不[起上了住过]|PASS"
_PASS = rf"(?>{SUBJECT})(?:{_PASS_WORD})+"
_VERB = r"出牌?|[打跟来顶垫]|[压管]上?|单?走|[过顺](?=一?个)|PLAY\b"
_PREFIX = rf"{SUBJECT}(?:(?P<verb>{_VERB})张?)?[\s:]*"
# These kind words are counts if any _STRUCTURE follows them, as in 三条5带对子3.
_ALSO_COUNTS = {"单", "单张", "单牌", "对子", "三条"}
_STRUCTURE = "[+带加拖对个张条俩仨单]"
# Two numerals that may be a number of cards: 十四张 is 14, and 三四张 is 3 or 4.
_HOW_MANY = (
    r"\s*(?P<word>十一对|(?:十[一二三四五六七八]|"
    + "|".join(f"{a}[、,~-]?{b}" for a, b in itertools.pairwise("二三四五六七八"))
    + ")[个张条])"
)
_OPENING = rf"(?:一?[个把手])?(?P<word>{any_of(KIND_WORDS)})[\s:!]*"
_CLOSING = rf"的?(?P<word>{any_of(CLOSING_WORDS)})\Z"
_compiled = functools.cache(re.compile)  # compiling on first use keeps importing quick


def strip_suffixes(text: str) -> str:
    """Remove the particles and punctuation at the end, such as 吧！"""
    end = len(text)
    while end and (text[end - 1] in _SUFFIXES or text[end - 1].isspace()):
        end -= 1
    return text[:end]


def _prefix_of(text: str) -> re.Match[str]:
    prefix = _compiled(_PREFIX).match(text)
    assert prefix is not None  # all its parts are optional
    return prefix


def refuse_chatter(folded: str) -> None:
    """Refuse text that has no verb and sounds like chat, such as 666啊 or 我还一个2."""
    prefix = _prefix_of(folded)
    if prefix["verb"]:
        return
    end = len(strip_suffixes(folded))
    is_choice = "那" in prefix[0] or "吧" in folded[end:]  # if not, 就 may mean "only"
    words = _INTERJECTIONS + ("还" if is_choice else "还就")
    for index in (*range(prefix.end()), *range(end, len(folded))):
        if (word := folded[index]) in words:
            problem = f"with {word!r} this may be only talk: leave that out, or say 出"
            raise ParseFailure("may_be_chatter", index, problem, word=word)


def is_pass(folded: str) -> bool:
    found = _compiled(_PASS).match(folded)
    return found is not None and not strip_suffixes(folded[found.end() :])


def strip_affixes(folded: str) -> tuple[str, KindWord | None]:
    """Return text with only its cards left, and any word for their kind."""
    text = strip_suffixes(folded)
    start, end, word = _prefix_of(text).end(), len(text), None
    if number := _compiled(_HOW_MANY).match(text, start):
        problem = "this may be a number of cards: for three tens, write 三张十"
        raise _failure(number, "card_or_count", problem)
    if (found := _compiled(_OPENING).match(text, start)) and _opens(found):
        start, word = found.end(), found
    elif (found := _compiled(_CLOSING).search(text, start)) and _closes(found):
        end, word = found.start(), found
    if not (folded[:start] + folded[end:]).replace(",", "").strip():
        return folded, None
    if re.search(rf"[^{SEPARATORS}+带]", text[start:end]):
        cards = tidy(" " * start + text[start:end])
        return cards, CLOSING_WORDS[word["word"]] if word else None
    if word is None:
        raise ParseFailure("words_without_cards", 0, "there are no cards in it")
    problem = f"{word['word']!r} is a kind of move, and needs its cards too"
    raise _failure(word, "kind_without_cards", problem)


def _failure(found: re.Match[str], detail: str, problem: str) -> ParseFailure:
    return ParseFailure(detail, found.start("word"), problem, word=found["word"])


def _opens(word: re.Match[str]) -> bool:
    """Say whether a word at the start names the kind, and is not part of the cards."""
    rest = word.string[word.end() :]
    if word["word"][0].isdecimal():  # 3带2 may be cards, unless a whole move follows
        return word[0][-1].isspace() and len(rest.replace(" ", "")) >= len("3334")
    return word["word"] not in _ALSO_COUNTS or not re.search(_STRUCTURE, rest)


def _closes(word: re.Match[str]) -> bool:
    """Say whether a word at the end names the kind, and is not part of the cards."""
    before = word.string[: word.start()].rstrip()
    if word["word"] == "炸":  # 双王炸 is 双王 and 炸, but 王炸 is one word
        return not re.search("(?<![大小双俩两对个张四])王$", before)
    if word["word"].startswith(("三带", "四带")):  # 三个三带二 is 333+2
        return not before.endswith((word["word"][0], *"个张条对俩仨"))
    # 333带2 is cards, and 555带一对 has a count that lacks its rank.
    return not word["word"][0].isdecimal() and not before.endswith(("带", "加", "+"))
