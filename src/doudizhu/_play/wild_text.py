"""Choosing the readings that a player means by text about wild cards."""

import re
from collections.abc import Iterable, Sequence

from .._cards.card import Rank
from .._cards.hand import check_words
from .._cards.wild_ranks import Wild, wild_letters, wild_mask
from .._moves.move import Move, body_of, plain_of
from .._packed.deck import BELOW_JOKERS, ONE_DECK
from .._packed.packing import (
    at_least,
    changes,
    excess,
    holds,
    letters,
    one,
    ranks,
    size,
    whole_digits,
)
from .._patterns import GROUPS, Kind, grade_of
from .._rules.rules import Rules
from .._text.ambiguity import several_meanings
from .._text.parser import parse
from .._text.result import Meaning, ParsedCards, WildText, checked_text, parse_error
from .._text.wild import read_ordinary
from .wild import all_readings

_WILD_CARD = re.compile("配?[癞赖癩賴]子(?!炸)")


def replace_wild_word(text: str, wild: Wild) -> str:
    """Put the wild rank in place of the word for it, as in 55癞子."""
    if not (word := _WILD_CARD.search(text)):
        return text
    if len(wild) == 1:
        return _WILD_CARD.sub(lambda word: wild_letters(wild).ljust(len(word[0])), text)
    meanings = wild_letters(wild)
    problem = f"{word[0]!r} may be {' or '.join(meanings)}: write its rank"
    raise several_meanings(word[0], word.start(), problem, meanings).error_in(text)


def with_written_body(
    moves: Sequence[Move], written: ParsedCards, wild: Wild
) -> tuple[Move, ...]:
    """Keep the readings whose body is the cards before a + or a word such as 带.

    If no reading has that body, a + is taken as only a separator. The *written* cards
    may leave out wild cards that a note adds, as in 55带3 7当5.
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
    """Keep the readings that can stand for the ranks *meant*, and have this *body*."""

    def fits(move: Move) -> bool:
        if move.is_bomb:
            return meant == (body_of(move) or move._counts) and body in (None, meant)
        return _can_become(move._counts, meant, wild) and any(
            ordinary._group == move._group
            and body in (None, body_of(ordinary))
            and not ordinary._traits & rules._forbidden & ~move._traits
            for ordinary in rules._table.match(meant)
        )

    return list(filter(fits, moves))


def meant_as(
    moves: Iterable[Move], reading: Move | str, rules: Rules, wild: Wild
) -> Move | None:
    """Return the first of *moves* that can stand for the ordinary move *reading*."""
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
    meant, moves = plain_of(move), all_readings(cards, rules, wild)
    found = played_as(moves, meant._counts, body_of(meant), rules, wild)
    return next((m for m in found if not m._traits & rules._forbidden), None)


def _can_become(counts: int, meant: int, wild: Wild) -> bool:
    """Return whether changing only wild cards can turn *counts* into *meant*."""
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
    text = parsed.wild_text
    assert text is not None
    if not wild:
        check_words(parsed, rules._deck)
        return text.meanings[0], ()
    possible = [
        (meaning, moves)
        for meaning in text.meanings
        if (moves := _readings_for(meaning, text, parsed.kinds, rules, wild))
    ]
    if len(possible) > 1 and not text.prefers_first:
        meanings = tuple(letters(meaning.counts) for meaning, _ in possible)
        problem = f"the cards may be {' or '.join(meanings)}: put the note in brackets"
        raise parse_error("note_unclear", text.text, 0, problem, meanings=meanings)
    meaning, moves = possible[0] if possible else (text.meanings[0], ())
    if meaning.written and meaning.written.kickers:
        moves = with_written_body(moves, meaning.written, wild)
    return meaning, moves


def _readings_for(
    meaning: Meaning, text: WildText, kinds: tuple[Kind, ...], rules: Rules, wild: Wild
) -> tuple[Move, ...]:
    moves = [*all_readings(meaning.counts, rules, wild)]
    if kinds:
        moves = [move for move in moves if move.kind in kinds]
    if text.grades:
        bombs = [move for move in moves if move.kind is Kind.BOMB]
        moves = [bomb for bomb in bombs if grade_of(GROUPS[bomb._group]) in text.grades]
    if meaning.meant is not None:
        moves = played_as(moves, meaning.meant, meaning.body, rules, wild)
        if text.is_spelling:
            moves = [move for move in moves if plain_of(move)._counts == meaning.meant]
    return tuple(moves)


def wild_ranks_for(bomb: Move | str, rules: Rules) -> Wild:
    """Choose wild ranks that make a bomb valid, as many as the rules have."""
    if isinstance(bomb, Move):
        counts, meant = bomb._counts, plain_of(bomb)._counts
    elif text := parse(bomb, rules._deck).wild_text:
        counts, meant = text.meanings[0].counts, text.meanings[0].meant or 0
    else:
        return ()
    changed, _ = changes(counts, meant)
    unused = rules._deck.may_be_wild & ~whole_digits(counts)
    found = ranks(at_least(changed & BELOW_JOKERS, 1)) + ranks(unused)
    return tuple(map(Rank, found[: rules.wild_ranks]))
