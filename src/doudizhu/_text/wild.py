"""Reading text that says what wild cards stand for.

    text = move "=" cards               34567=34679, 555+99=55579
         | "*" cards                    *7799
         | cards 当 (move | kind word)  57当对5, 5557当炸弹
         | [bomb word] cards {note}     纯癞子炸弹7799, 顺子3到7（9当5）, 3467 9 as 5
    note = [count] ranks 当 ranks [x count]

The cards before a note can mean three things. With 7 wild, these are the same play:

    5555 7当5    the move that the cards stand for
    5557 7当5    the cards that are played
    555 7当5     the cards that are played, apart from those in the note

Only the wild ranks can tell which is meant, so the result lists each possible meaning.
Text that has been read is replaced by spaces, so that an error's index stays right.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from .._base.errors import InvalidCardsError
from .._packed.deck import BELOW_JOKERS, ONE_DECK, TWO_DECKS, Deck, join
from .._packed.packing import at_least, holds, size
from .._patterns import PURE_GRADES, Grade
from .affixes import refuse_chatter, strip_suffixes
from .grammar import parse_plain_cards
from .result import Meaning, ParsedCards, ParseFailure, WildText
from .vocabulary import KICKER_WORDS, KIND_WORDS, RANKS, SUITS, any_of, count_of, fold

_BOMB_WORDS = {  # each word before 炸弹, and the grades that it allows
    "软|SOFT ": (Grade.SOFT,),
    "硬|HARD ": (Grade.HARD,),
    "纯(?:[癞赖]子)?|PURE ": PURE_GRADES,
    "[癞赖]子": (Grade.SOFT, *PURE_GRADES),
}
_AS = r"当[作做成]?|[代顶]替?|[替作做]|变成?|(?<=\s)AS(?=\s)"
_INSIDE = rf"[\s,、](?:10|\w)(?:{_AS})(?:10|\w)[\s,、]"  # a note, as in 3 4 9当5 6 7
# ``_with_note`` puts a | in place of a note, and then looks for this.
_BESIDE_KICKER_WORD = rf"(?:{KICKER_WORDS})\s*\||\|\s*(?:{KICKER_WORDS})"
_RANK = any_of(RANKS)
_COUNT = r"(?:[对俩仨]|(?:[一两二三四]|(?<![0-9A-Z])[1-4])[个张])"
_NOTE = (
    rf"(?P<count>{_COUNT})?(?P<cards>(?:{_RANK}[、和]?){{1,20}}+)\s*"
    rf"(?P<verb>都?(?:{_AS}))\s*(?P=count)?(?P<meant>{_RANK}{{1,8}}?)"
    rf"(?=$|{_RANK}(?:{_AS})|(?!{_RANK}))(?:\s*[X×](?P<times>[1-4]))?[用使]?"
)
_MOST_CHANGED = 8  # all the cards of two wild ranks


class _Notes(NamedTuple):
    """What all the notes in some text say."""

    rest: str  # the text without them
    changed: int = 0  # the wild cards that stand for something else
    meant: int = 0  # what they stand for
    among_rest: int = 0  # those of the changed cards that are still in ``rest``
    in_brackets: bool = False


def parse_wild_text(text: str, failure: ParseFailure, deck: Deck) -> ParsedCards:
    """Read text that is not plain cards. The *failure* says why it is not."""
    folded = fold(text)
    parsed = _read_meanings(strip_suffixes(folded), WildText(text, failure), deck)
    refuse_chatter(folded)
    return parsed


def _read_meanings(folded: str, info: WildText, deck: Deck) -> ParsedCards:
    if folded.count("=") == 1:
        before, _, after = folded.partition("=")
        meant = read_ordinary(before, deck)
        cards = parse_plain_cards(" " * len(before + "=") + after, deck)
        return _played_as(cards, meant, info._replace(is_spelling=True))
    if folded.lstrip().startswith("*"):
        cards = parse_plain_cards(folded.replace("*", " ", 1), deck)
        info = info._replace(grades=PURE_GRADES, is_spelling=True)
        meaning = Meaning(cards.counts, cards.suits, None, None, cards)
        return _result(info, [meaning], cards)
    for words, grades in _BOMB_WORDS.items():
        if word := re.search(f"(?:{words})(?=炸|BOMB)", folded):
            info, folded = info._replace(grades=grades), _blank(folded, *word.span())
            break
    if not re.search(_INSIDE, folded) and (sides := _cards_as_move(folded, deck)):
        return _played_as(*sides, info)
    notes = _notes(folded)
    if not notes.changed and not info.grades:
        raise info.failure
    cards = read_ordinary(notes.rest, deck)
    prefers_first = notes.in_brackets or holds(cards.counts, notes.changed)
    meanings = _possible_meanings(cards, notes, deck)
    return _result(info._replace(prefers_first=prefers_first), meanings, cards)


def read_ordinary(
    text: str, deck: Deck, read: Callable[[str, Deck], ParsedCards] = parse_plain_cards
) -> ParsedCards:
    """Read the move that wild cards stand for, which may be a long bomb like 55555."""
    card = RANKS.get((bomb := "".join(fold(text).split()))[:1], 0)
    if card & BELOW_JOKERS and 4 < len(bomb) < 16 and len(set(bomb)) == 1:
        return ParsedCards(card * len(bomb))
    try:
        return read(text, deck)
    except InvalidCardsError:
        bomb_in_words = read(text, TWO_DECKS)  # such as 五个5
        if size(at_least(bomb_in_words.counts, 1)) > 1 or bomb_in_words.suits:
            raise
        return bomb_in_words


def _cards_as_move(text: str, deck: Deck) -> tuple[ParsedCards, ParsedCards] | None:
    """Read text such as 57当对5 or 5557当炸弹, as the cards and what they stand for."""
    before, *after = re.split(_AS, text)
    if len(after) != 1:
        return None
    try:
        cards = parse_plain_cards(before, deck)
        if named := KIND_WORDS.get(after[0].strip().rstrip("出打用")):
            return cards, ParsedCards(0, kinds=named.kinds)
        meant = read_ordinary(after[0], deck)
    except (ParseFailure, InvalidCardsError):
        return None  # it may still be cards and a note
    return (cards, meant) if size(cards.counts) == size(meant.counts) else None


def _played_as(cards: ParsedCards, meant: ParsedCards, info: WildText) -> ParsedCards:
    ranks = meant.counts if meant.counts or not meant.kinds else None
    meaning = Meaning(cards.counts, cards.suits, ranks, meant.body or None, cards)
    return _result(info, [meaning], meant)


def _result(info: WildText, meanings: list[Meaning], move: ParsedCards) -> ParsedCards:
    """Put the result together. *move* is the part of the text that may name a kind."""
    if move.is_pass or not meanings or not meanings[0].counts:
        raise info.failure
    info = info._replace(meanings=tuple(meanings))
    counts, suits, *_ = meanings[0]
    return ParsedCards(counts, suits, kinds=move.kinds, wild_text=info)


def _blank(text: str, start: int, end: int) -> str:
    return text[:start] + " " * (end - start) + text[end:]


def _notes(text: str) -> _Notes:
    notes = _Notes(text)
    # Stop once more cards have changed than can be wild, as that cannot be a move.
    while size(notes.changed) <= _MOST_CHANGED and re.search(_AS, notes.rest):
        note = re.search(_NOTE, notes.rest)
        if note is None or (more := _with_note(notes, note)) is None:
            break
        notes = more
    if notes.changed and (brackets := re.search(r"\([\s,;、]*\)", notes.rest)):
        rest = _blank(notes.rest, *brackets.span())
        return notes._replace(rest=rest, in_brackets=True)
    return notes


def _with_note(notes: _Notes, note: re.Match[str]) -> _Notes | None:
    """Take one more note out of the text, unless it has too few cards to be one."""
    text, changed, meant, among_rest, _ = notes
    cards, ranks = _ranks_in(note["cards"]), _ranks_in(note["meant"])
    other_ranks = _ranks_in(_blank(text, *note.span()))
    if len(ranks) == 1 and len(set(cards)) <= (2 if other_ranks else 1):
        ranks *= len(cards)  # 77当5, or 555 79当5
    if len(ranks) > len(cards):
        return None
    times = int(note["times"] or 1)
    # The note's cards may also be the last of the play's cards, as in 34679当5 and
    # ♦9当5. Then they stay in the text.
    stays = len(ranks) < len(cards) or text[: note.start()].endswith(tuple(SUITS))
    cards = cards[-len(ranks) :]
    count = count_of(note["count"]) if note["count"] and not stays else 1
    for card, rank in zip(cards * count * times, ranks * count * times, strict=True):
        changed, _ = join(changed, 0, card, 0, ONE_DECK)
        meant += rank
    # Beside 带, as in 555带7当3, the note's cards are the body or the kickers too.
    marked = f"{text[: note.start()]}|{text[note.end() :]}"
    stays |= re.search(_BESIDE_KICKER_WORD, marked) is not None
    among_rest += sum(cards) * count if stays else 0
    rest = _blank(text, note.start("verb") if stays else note.start(), note.end())
    return _Notes(rest, changed, meant, among_rest)


def _ranks_in(text: str) -> list[int]:
    return [RANKS[name] for name in re.findall(_RANK, text)]


def _possible_meanings(cards: ParsedCards, notes: _Notes, deck: Deck) -> list[Meaning]:
    counts, suits, body = cards.counts, cards.suits, cards.body
    _, changed, meant, among_rest, in_brackets = notes
    has_wilds, meanings = holds(counts, changed), []
    if changed and not suits and not among_rest and holds(counts, meant):
        # 5555 7当5: the text is the move. If it could also be the cards that are
        # played, this meaning must have the whole text as its body, with no kickers.
        spelled = body or (counts if has_wilds else None)
        meanings.append(Meaning(counts - meant + changed, 0, counts, spelled))
    if has_wilds:  # 5557 7当5: the text is the cards that are played
        ranks = counts - changed + meant if changed else None
        meanings.append(Meaning(counts, suits, ranks, None, cards))
    others = changed - among_rest  # 555 7当5: the note adds these to the text
    if others and holds(deck.counts, counts) and not (in_brackets and meanings):
        ranks = counts - among_rest + meant
        meanings.append(Meaning(counts + others, suits, ranks, None, cards))
    possible = [meaning for meaning in meanings if holds(deck.counts, meaning.counts)]
    if not possible:  # let join raise its error, which names the rank with too many
        join(*join(0, 0, counts, 0, deck), changed, 0, deck)
    return possible
