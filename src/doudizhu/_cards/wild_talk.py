"""Reading text that says what wild cards stand for.

    text = move = cards                 34567=34679, 555+99=55579
         | * cards                      *7799
         | [bomb word] cards {note}     纯癞子炸弹7799, 顺子3到7（9当5）, 3467 9 as 5
    note = [count] ranks 当 ranks [x count]

The cards beside a note may be the move that is meant, the cards that are played, or the
rest of those. Only the rules can tell which, so each that is possible becomes a claim.
What has been read is blanked and not cut, so that an index stays one into the text.
"""

import functools
import re
from collections.abc import Callable
from typing import TypeAlias

from .._base.errors import InvalidCardsError
from .deck import ONE_DECK, TWO_DECKS, Deck, join
from .packing import BELOW_JOKERS, at_least, holds, size
from .selection import Claim, Selection, WildTalk
from .unreadable import Snag
from .vocabulary import COUNT_WORDS, NUMERALS, RANKS, any_of, fold

Reader: TypeAlias = Callable[[str, Deck], Selection]

_BOMB_WORDS = {"软": "soft", "硬": "hard", "SOFT": "soft", "HARD": "hard"}  # or pure
_BOMB = r"(?:软|硬|纯?[癞赖]子|纯|(?:SOFT|HARD|PURE) )(?=炸|BOMB)"
_AS = r"当[作做成]?|[代顶]替?|替|变成?|(?<=\s)AS(?=\s)"


@functools.cache  # made on first use, to keep importing quick
def _note() -> re.Pattern[str]:
    rank = any_of(RANKS)
    count = r"(?:[对俩仨]|(?:[一两二三四]|(?<![0-9A-Z])[1-4])[个张])"
    return re.compile(
        rf"(?P<count>{count})?(?P<cards>{rank}{{1,20}}+)\s*(?:{_AS})\s*"
        rf"(?P<again>(?P=count))?(?P<meant>{rank}{{1,8}}?)"
        rf"(?=$|{rank}(?:{_AS})|(?!{rank}))(?:\s*[X×](?P<times>[1-4]))?[用使]?"
    )


def read_wild_talk(text: str, snag: Snag, deck: Deck, read: Reader) -> Selection:
    """Read text in which *read*, which takes plain cards, has met a *snag*."""
    folded = fold(text)
    if folded.count("=") == 1:
        return _spelling(WildTalk(text, snag, ()), folded, deck, read)
    if folded.lstrip().startswith("*"):
        cards = read(folded.replace("*", " ", 1), deck)
        claim = Claim(cards.counts, cards.suits, None, None)
        return _selection(
            WildTalk(text, snag, (claim,), "pure", is_spelling=True), cards
        )
    bomb = ""
    if word := re.search(_BOMB, folded):
        bomb, folded = _BOMB_WORDS.get(word[0].strip(), "pure"), _blank(folded, word)
    changed, meant, rest, in_brackets = _notes(folded, deck)
    if not changed and not bomb:
        raise snag
    cards = read_ordinary(rest, deck, read)
    claims = _claims(cards, changed, meant, deck)
    return _selection(WildTalk(text, snag, claims, bomb, first_wins=in_brackets), cards)


def read_ordinary(text: str, deck: Deck, read: Reader) -> Selection:
    """Read the move that some cards are played as. A long soft bomb fits no deck."""
    card = RANKS.get((bomb := "".join(fold(text).split()))[:1], 0)
    if card & BELOW_JOKERS and 4 < len(bomb) < 16 and len(set(bomb)) == 1:
        return Selection(card * len(bomb))
    try:
        return read(text, deck)
    except InvalidCardsError:
        bomb_in_words = read(text, TWO_DECKS)  # such as 五个5
        if size(at_least(bomb_in_words.counts, 1)) > 1 or bomb_in_words.suits:
            raise
        return bomb_in_words


def _spelling(talk: WildTalk, folded: str, deck: Deck, read: Reader) -> Selection:
    before, _, after = folded.partition("=")
    meant = read_ordinary(before, deck, read)
    cards = read(" " * len(before + "=") + after, deck)
    claim = Claim(cards.counts, cards.suits, meant.counts, meant.body or None)
    return _selection(talk._replace(claims=(claim,), is_spelling=True), meant)


def _selection(talk: WildTalk, words: Selection) -> Selection:
    counts, suits, _, _ = talk.claims[0]
    if words.is_pass or not counts:
        raise talk.snag
    return Selection(counts, suits, kinds=words.kinds, wild_talk=talk)


def _blank(text: str, part: re.Match[str]) -> str:
    return text[: part.start()] + " " * len(part[0]) + text[part.end() :]


def _notes(text: str, deck: Deck) -> tuple[int, int, str, bool]:
    """Return the cards that the notes change, what to, the rest, and if in brackets."""
    changed = meant = 0
    while re.search(_AS, text) and (note := _note().search(text)):
        cards = [*re.finditer(any_of(RANKS), note["cards"])]
        ranks = [RANKS[name] for name in re.findall(any_of(RANKS), note["meant"])]
        if len(ranks) == 1 and len({card[0] for card in cards}) == 1:
            ranks *= len(cards)  # 77当5
        if len(ranks) > len(cards):
            break
        # Cards that are run into a note, as in 34679当5, are no part of it.
        start, times = note.start("cards") + cards[-len(ranks)].start(), 1
        if note["count"] and len(cards) == 1:
            count, start = note["count"][0], note.start()
            times = COUNT_WORDS.get(count) or NUMERALS[count]
        for card, rank in zip(cards[-len(ranks) :], ranks, strict=True):
            for _ in range(times * int(note["times"] or 1)):
                changed, _ = join(changed, 0, RANKS[card[0]], 0, ONE_DECK)
                meant += rank
        if size(changed) > 8:  # before a digit of what they stand for can carry
            break
        text = text[:start] + " " * (note.end() - start) + text[note.end() :]
    brackets = re.search(r"\([\s,;、]*\)", text) if changed else None
    return changed, meant, _blank(text, brackets) if brackets else text, bool(brackets)


def _claims(
    cards: Selection, changed: int, meant: int, deck: Deck
) -> tuple[Claim, ...]:
    counts, suits, body = cards.counts, cards.suits, cards.body
    claims = []
    if changed and not suits and holds(counts, meant):  # the move, spelt as one
        claims.append(Claim(counts - meant + changed, 0, counts, body or counts))
    if holds(counts, changed):  # the cards
        played_as = counts - changed + meant if changed else None
        claims.append(Claim(counts, suits, played_as, None))
    if changed and holds(deck.counts, counts):  # the rest of the cards
        claims.append(Claim(counts + changed, suits, counts + meant, None))
    possible = tuple(claim for claim in claims if holds(deck.counts, claim.counts))
    if not possible:  # then this raises, saying which rank has too many
        join(*join(0, 0, counts, 0, deck), changed, 0, deck)
    return possible
