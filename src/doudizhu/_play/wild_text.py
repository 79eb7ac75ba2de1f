"""Choosing the readings that a player means by text about wild cards."""

import re
from collections.abc import Iterable, Sequence

from .._cards.card import Rank
from .._cards.hand import check_words
from .._cards.wild_ranks import Wild, wild_letters, wild_mask
from .._moves.move import Move, body_of, plain_of
from .._packed.deck import ONE_DECK
from .._packed.packing import (
    BELOW_JOKERS,
    at_least,
    common,
    excess,
    holds,
    letters,
    one,
    ranks,
    size,
    whole_digits,
)
from .._patterns import GROUPS, Grade, Kind, grade_of
from .._rules.rules import Rules
from .._text.parser import parse
from .._text.result import Meaning, ParsedCards, WildText, checked_text, parse_error
from .._text.wild import read_ordinary
from .wild import all_readings

_WILD_CARD = re.compile("配?[癞赖癩賴]子(?!炸)")
_GRADES = {
    Grade.SOFT: "soft",
    Grade.HARD: "hard",
    Grade.PURE_OF_TWO: "pure",
    Grade.PURE_OF_ONE: "pure",
}


def replace_wild_word(text: str, wild: Wild) -> str:
    """Put the wild rank in place of the word for it, as in 55癞子."""
    if not (word := _WILD_CARD.search(text)):
        return text
    if len(wild) == 1:
        return _WILD_CARD.sub(lambda word: wild_letters(wild).ljust(len(word[0])), text)
    meanings = tuple(wild_letters(wild))
    problem = f"{word[0]!r} may be {' or '.join(meanings)}: write its rank"
    facts = {"word": word[0], "meanings": meanings}
    raise parse_error("several_meanings", text, word.start(), problem, **facts)


def with_written_body(
    moves: Sequence[Move], written: ParsedCards, wild: Wild
) -> tuple[Move, ...]:
    """Keep the readings whose body is the cards before a + or a word such as 带.

    If there are none, a + only separates cards. The *written* cards may lack some
    wild ones, which a note names.
    """
    body, naturals = written.body, ~wild_mask(wild)
    rest = size(written.counts - body)
    alike = [
        move
        for move in moves
        if 0 < rest <= len(move.kickers)
        and size(body) <= size(own := move.body._counts)
        and own & naturals == body & naturals
    ]
    spelled = [move for move in alike if type(move) is Move and body_of(move) == body]
    return tuple(spelled or alike or (() if written.kickers else moves))


def played_as(
    moves: Iterable[Move], meant: int, body: int | None, rules: Rules, wild: Wild
) -> list[Move]:
    """Keep the readings that may be played as an ordinary move of the *meant* ranks."""
    kept = []
    for move in moves:
        if move.is_bomb:
            serves = meant == (body_of(move) or move._counts) and body in (None, meant)
        else:
            serves = _can_become(move._counts, meant, wild) and any(
                ordinary._group == move._group
                and body in (None, body_of(ordinary))
                and not ordinary._traits & rules._forbidden & ~move._traits
                for ordinary in rules._table.match(meant)
            )
        if serves:
            kept.append(move)
    return kept


def meant_as(
    moves: Iterable[Move], reading: Move | str, rules: Rules, wild: Wild
) -> Move | None:
    """Return the first of some readings that is played as an ordinary move, if any."""
    if type(reading) is Move:
        meant = ParsedCards(reading._counts, body=body_of(reading))
    elif isinstance(reading, str):
        text = replace_wild_word(checked_text(reading), wild)
        meant = read_ordinary(text, rules._deck, parse)
    else:
        return None
    if meant.wild_text or not meant.counts:
        return None
    named = [move for move in moves if move.kind in (meant.kinds or Kind)]
    found = played_as(named, meant.counts, meant.body or None, rules, wild)
    return found[0] if found else None


def made_with_wilds(move: Move, held: int, rules: Rules, wild: Wild) -> Move | None:
    """Return how a hand can make a move with wild cards in place of those it lacks."""
    lacking = excess(move._counts, held)
    spare = ranks(excess(held, move._counts) & wild_mask(wild))[: size(lacking)]
    cards = move._counts - lacking + sum(map(one, spare))
    meant = plain_of(move)
    found = played_as(
        all_readings(cards, rules, wild), meant._counts, body_of(meant), rules, wild
    )
    return next((m for m in found if not m._traits & rules._forbidden), None)


def _can_become(counts: int, meant: int, wild: Wild) -> bool:
    if size(meant) != size(counts) or not holds(ONE_DECK.counts, meant):
        return False
    changed, missing = excess(counts, meant), excess(meant, counts)
    return not changed & ~wild_mask(wild) and missing <= BELOW_JOKERS


def choose_meaning(
    parsed: ParsedCards, rules: Rules, wild: Wild
) -> tuple[Meaning, tuple[Move, ...]]:
    """Return the one meaning of some text that is a move here, and its readings.

    If there is none, return the first meaning and no readings.
    """
    talk = parsed.wild_text
    assert talk is not None
    if not wild:
        check_words(parsed, rules._deck)
    possible = [
        (meaning, moves)
        for meaning in (talk.meanings if wild else ())
        if (moves := _readings_for(meaning, talk, parsed.kinds, rules, wild))
    ]
    if len(possible) > 1 and not talk.first_wins:
        meanings = tuple(letters(meaning.counts) for meaning, _ in possible)
        problem = f"the cards may be {' or '.join(meanings)}: put the note in brackets"
        raise parse_error("note_unclear", talk.text, 0, problem, meanings=meanings)
    meaning, moves = possible[0] if possible else (talk.meanings[0], ())
    if meaning.written and meaning.written.kickers:
        moves = with_written_body(moves, meaning.written, wild)
    return meaning, moves


def _readings_for(
    meaning: Meaning, talk: WildText, kinds: tuple[Kind, ...], rules: Rules, wild: Wild
) -> tuple[Move, ...]:
    moves = [*all_readings(meaning.counts, rules, wild)]
    if kinds:
        moves = [move for move in moves if move.kind in kinds]
    if talk.bomb:
        bombs = [move for move in moves if move.kind is Kind.BOMB]
        moves = [m for m in bombs if _GRADES[grade_of(GROUPS[m._group])] in talk.bomb]
    if meaning.meant is not None:
        moves = played_as(moves, meaning.meant, meaning.body, rules, wild)
        if talk.is_spelling:
            moves = [m for m in moves if plain_of(m)._counts == meaning.meant]
    return tuple(moves)


def wild_ranks_for(bomb: Move | str, rules: Rules) -> Wild:
    """Return as many wild ranks as the rules have, under which a bomb is valid."""
    if isinstance(bomb, Move):
        counts, meant = bomb._counts, plain_of(bomb)._counts
    elif talk := parse(bomb, rules._deck).wild_text:
        counts, meant = talk.meanings[0].counts, talk.meanings[0].meant or 0
    else:
        return ()
    changed = counts - common(counts, meant) & BELOW_JOKERS
    unused = rules._deck.may_be_wild & ~whole_digits(counts)
    found = ranks(at_least(changed, 1)) + ranks(unused)
    return tuple(map(Rank, found[: rules.wild_ranks]))
