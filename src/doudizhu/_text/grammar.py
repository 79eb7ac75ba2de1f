"""The grammar of cards as people type them.

    cards = items [plus items]          555带对3, 888 with 6
    item  = [count] rank                5, 对勾, 三个十
          | item to item                3到7, 对3到对5
          | suit rank | rank suit       ♠5, 红桃A, 5s
          | rocket                      王炸, 双王, 天王炸

``affixes`` first removes the words around the cards. ``wild`` reads text that says what
wild cards stand for.
"""

import itertools
import re

from .._packed.deck import JOKERS, Deck, join
from .._packed.packing import RANK_LETTERS, letters, one, ranks
from .._patterns import CHAIN_RANKS
from .affixes import is_pass, refuse_chatter, strip_affixes
from .ambiguity import refuse_numbers, several_meanings, unexpected_token
from .result import ParsedCards, ParseFailure, failure_at
from .suits import Tokens, suits_of
from .vocabulary import (
    KICKER_WORDS,
    RANKS,
    SEPARATORS,
    SUIT_LETTERS,
    SUITS,
    any_of,
    count_of,
    fold,
)

_GAP = rf"[{SEPARATORS}—–。/和]|\.(?!0)"  # 3.0 is a number, and not a 3 and a ten
_PLAIN_PLUS = "+加"  # unlike a word such as 带, these may only separate cards
_PLUS = rf"[{_PLAIN_PLUS}]|{KICKER_WORDS}"
_ENDS = "needs one rank at each end, with as many cards of both, as in 3到7 or 33到55"
_TO = "到|至|~|TO"
_ALONE = r"(?<![0-9A-Z])"  # a digit is a count only where it does not end some cards
_COUNT = rf"""(?:
    (?:一|{_ALONE}1)?对[子儿]? | [俩仨]个? | 两(?![个张条对]) | 单[张牌个]?
  | (?:[一两二三四五六七八]|{_ALONE}[1-8])[个张条]
  | (?<![^\s+带加拖上着])个 | (?<=[+带加拖上着])张  # 张三 is a name
)"""
_ROCKET = "王炸|火箭|ROCKET"  # all the jokers, however many the deck has
_TWO_JOKERS = "(?:大小|[双俩]|一?对|[两二][个张]?)[王鬼]"
_FOUR_JOKERS = rf"(?:四大)?天王炸?|(?:四[个张]?|{_ALONE}4[个张])[王鬼]|FOUR\ JOKERS"
_RANK = any_of(RANKS)
_END = rf"{_COUNT}\s*{_RANK} | {_RANK}{{1,4}}"  # of a range
_TOKEN = rf"""(?sx)
    (?P<gap>(?:{_GAP})+)
  | (?P<plus>{_PLUS})
  | (?P<word>(?<![^{SEPARATORS}+带]) [BRCS]J (?![^{SEPARATORS}+带]) | JOKER)
  | (?P<rocket>{_ROCKET})
  | (?P<two_jokers>{_TWO_JOKERS})
  | (?P<four_jokers>{_FOUR_JOKERS})
  | (?P<pairs>(?<![0-9A-Z二三四五六七八九十]) [2-4两二三四] 对)
  | (?P<range>从? (?P<low>{_END}) \s* (?:{_TO}) \s* (?P<high>{_END}))
  | (?P<several>(?P<count>{_COUNT}) \s* (?P<of>{_RANK}))
  | (?P<lone_count>{_COUNT} (?![王鬼]))
  | (?P<to>{_TO})
  | (?P<rank>{_RANK})
  | (?P<suit>(?P<symbol>{any_of(SUITS)}) [\ufe0e\ufe0f]?)
  | (?P<letter>[{SUIT_LETTERS}])
  | (?P<other>(?:{_COUNT})?[王鬼] | .)
"""
_NOT_A_JOKER = "(?![王鬼])[一-龥]"  # any other Chinese character
_NOT_A_CARD = f"is not a card: write {RANK_LETTERS}"


def parse_plain_cards(text: str, deck: Deck) -> ParsedCards:
    """Read cards without wild notes, or raise ParseFailure or InvalidCardsError."""
    whole = fold(text)
    if is_pass(whole):
        return ParsedCards(0, is_pass=True)
    folded, named = strip_affixes(whole)
    refuse_numbers(folded)
    tokens = list(re.finditer(_TOKEN, folded))
    _check_tokens(text, tokens)
    refuse_chatter(whole)
    suit_of = suits_of(text, tokens)
    width = named.width if named and _body_is_one_item(tokens, suit_of) else 1
    counts = suits = 0
    before: list[int] = []  # for each token, the cards that came before it
    for i, token in enumerate(tokens):
        before.append(counts)
        if token.lastgroup == "plus":
            width = 1
        cards, times = _jokers(token, deck) or _item(token)
        if cards:
            suit = cards << suit_of[i] if i in suit_of else 0
            for _ in range(width if times is None else times):
                counts, suits = join(counts, suits, cards, suit, deck)
    kinds = named.kinds if named else ()
    dashed = any(dash in folded for dash in "-—–")
    body, is_required = _body(tokens, before)
    kickers = counts - body if is_required else 0
    return ParsedCards(counts, suits, body, False, kinds, dashed, kickers=kickers)


def _body(tokens: Tokens, before: list[int]) -> tuple[int, bool]:
    """Return the cards that are written as the body, and whether they must be it.

    The cards before a word such as 带 must be the body. Those before a + need not be.
    An airplane may be written one trio at a time, as in 333带5，444带6.
    """
    pluses = [i for i, token in enumerate(tokens) if token.lastgroup == "plus"]
    words = [i for i in pluses if tokens[i][0] not in _PLAIN_PLUS]
    if not words:
        return before[pluses[0]] if pluses else 0, False
    body = before[words[0]]
    for last, word in itertools.pairwise(words):
        gaps = [i for i in range(last + 2, word) if tokens[i].lastgroup == "gap"]
        body += before[word] - before[gaps[0]] if gaps else 0
    return body, True


def _body_is_one_item(tokens: Tokens, suit_of: dict[int, int]) -> bool:
    """Say whether a kind word may set the count, as it does in 炸弹9 and 三带一5带6."""
    kinds = [token.lastgroup for token in tokens if token.lastgroup != "gap"]
    return not suit_of and kinds[1:2] in ([], ["plus"])


def _item(token: re.Match[str]) -> tuple[int, int | None]:
    """Return one card of each rank in a token, and its count if it has one."""
    match token.lastgroup:
        case "rank":
            return RANKS[token[0]], None
        case "several":
            return RANKS[token["of"]], count_of(token["count"])
        case "range":
            return _range(token)
    return 0, 0


def _jokers(token: re.Match[str], deck: Deck) -> tuple[int, int] | None:
    """Like ``_item``, but for the words that mean jokers of both sizes."""
    word = token[0]
    match token.lastgroup:
        case "rocket":
            return JOKERS, deck.copies
        case "four_jokers":
            return JOKERS, 2
        case "two_jokers" if deck.copies == 1 or word.startswith("大小"):
            return JOKERS, 1
        case "two_jokers":
            problem = f"with two decks, {word!r} may be 对小王, 对大王 or 王炸"
            raise several_meanings(word, token.start(), problem, ("BB", "RR", "BBRR"))
    return None


def _range(token: re.Match[str]) -> tuple[int, int | None]:
    """Like ``_item``, but for a range such as 3到7, 33到55 or 对3到5."""
    (low, times), (high, high_times) = _end(token["low"]), _end(token["high"])
    counted_once = high_times is None and re.match(_COUNT, token["low"], re.VERBOSE)
    if not (low and high and (times == high_times or counted_once)):
        raise failure_at(token, "range_without_ends", f"{token[0]!r} {_ENDS}")
    if low not in CHAIN_RANKS or high not in CHAIN_RANKS:
        raise failure_at(token, "range_too_high", "a range has only ranks from 3 to A")
    if low >= high:
        raise failure_at(token, "range_backwards", "a range must start at its low rank")
    return sum(map(one, range(low, high + 1))), times


def _end(text: str) -> tuple[int, int | None]:
    """Return the rank at one end of a range (0 if there are several), and how many."""
    items = [_item(token) for token in re.finditer(_TOKEN, text)]
    card, times = items[0]
    if not card or len(set(items)) > 1:  # here BJ is two ranks, and not a joker
        return 0, None
    return ranks(card)[0], len(items) if len(items) > 1 else times


def _check_tokens(text: str, tokens: Tokens) -> None:
    """Refuse the first token that is not cards, or that is ambiguous where it is."""
    items = [i for i, t in enumerate(tokens) if t.lastgroup not in ("gap", "plus")]
    inside = range(items[0], items[-1]) if items else ()  # with cards on both sides
    # Look for ordinary Chinese first: 对不起 is not a pair that lacks its rank.
    for i, token in enumerate(tokens):
        is_talk = token.lastgroup == "other" and re.fullmatch(_NOT_A_JOKER, token[0])
        if is_talk or (i not in inside and re.search("[加拖和]", token[0])):  # 加QQ
            raise unexpected_token("not_a_card", text, token, _NOT_A_CARD)
    for i, token in enumerate(tokens):
        match token.lastgroup:
            case "word" | "other":
                raise unexpected_token("not_a_card", text, token, _NOT_A_CARD)
            case "plus" if token[0] not in _PLAIN_PLUS and i not in inside:
                problem = "needs cards before it, and their kickers after it"
                raise unexpected_token("kickers_unfinished", text, token, problem)
            case "lone_count":
                problem = "needs a rank after it, with no suit"
                raise unexpected_token("count_without_rank", text, token, problem)
            case "to":
                raise unexpected_token("range_without_ends", text, token, _ENDS)
            case "rank" if _may_count(tokens, i):
                problem = "this numeral may be a card or a count: add a space or 个"
                word = token[0] + tokens[i + 1][0]
                raise ParseFailure("card_or_count", token.start(), problem, word=word)
            case "pairs":
                problem = "this number may be a card or a count of pairs: add a space"
                raise failure_at(token, "card_or_count", problem)
            case "rank" if i and tokens[i - 1].lastgroup == "several":
                raise _count_may_cover(tokens[i - 1], token)


def _may_count(tokens: Tokens, i: int) -> bool:
    """Say whether a numeral starts a word and has a digit or letter next, as in 三K."""
    starts = not i or tokens[i - 1].lastgroup in ("gap", "plus")
    after = tokens[i + 1 : i + 2]
    has_rank = any(t.lastgroup == "rank" and t[0].isascii() for t in after)
    return tokens[i][0] in ("二", "三", "四") and starts and has_rank


def _count_may_cover(several: re.Match[str], rank: re.Match[str]) -> ParseFailure:
    """Explain a count before two ranks: 对34 may mean 334 or 3344."""
    card, times = _item(several)
    assert times is not None
    counted, other = letters(card) * times, letters(RANKS[rank[0]])
    covered = counted if other in counted or times == 1 else counted + other * times
    problem = "the count may cover this rank too: add a space or another count"
    facts = {"word": several[0] + rank[0], "meanings": (counted + other, covered)}
    return ParseFailure("count_may_cover", rank.start(), problem, **facts)
