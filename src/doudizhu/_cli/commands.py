"""The commands that answer a question. Each yields a JSON value and text for it."""

import functools
from argparse import Namespace
from collections.abc import Generator
from typing import Any, TypeAlias

import doudizhu

from .._base.details import make_error
from .._base.strings import columns, padded
from .._game.parse_action import SUPER_DOUBLE
from .._words.translator import Translator
from . import console

Answers: TypeAlias = Generator[tuple[Any, str], None, None]


class CommandError(Exception):
    """A command cannot go on, and this says why in the user's language."""


def complaint(tr: Translator, error: Exception) -> str:
    """Word a failure. In English, the message for programmers says the most."""
    return str(error) if tr.is_english else tr.format_field(error, "")


def rules_of(args: Namespace) -> doudizhu.Rules:
    rules: doudizhu.Rules = args.rules
    return rules.replace(banned=rules.banned | {*args.ban})


def _facts(move: doudizhu.Move) -> dict[str, Any]:
    facts = {
        "move": str(move),
        "kind": move.kind,
        "rank": move.rank,
        "chain_length": move.chain_length,
        "body": str(move.body),
        "kickers": str(move.kickers),
    }
    if move.wilds:
        facts |= {"wilds": str(move.wilds), "stands_for": str(move.stands_for)}
    return facts


def _listed(tr: Translator, moves: tuple[doudizhu.Move, ...]) -> str:
    texts, lines = list(map(Translator(tr.lang, log=True).move, moves)), []
    width = max(map(columns, texts), default=0)
    for move, text in zip(moves, texts, strict=True):
        line = f"{padded(text, width)}  {tr.name(move.kind)}"
        if tr.is_english and console.can_show(move.kind.chinese):
            line += f" ({move.kind.chinese})"
        lines.append(line)
    return "\n".join(lines) or tr.say("no_moves")


def classify(args: Namespace, tr: Translator) -> Answers:
    cards, rules = " ".join(args.cards), rules_of(args)
    # If there is no reading, classify raises the error that says why.
    found = doudizhu.readings(cards, rules=rules, wild=args.wild) or (
        doudizhu.classify(cards, rules=rules, wild=args.wild),
    )
    yield [_facts(move) for move in found], _listed(tr, found)


def moves(args: Namespace, tr: Translator) -> Answers:
    hints = functools.partial(doudizhu.hints, handicap=args.handicap)
    function = hints if args.hints else doudizhu.legal_moves
    hand, last = " ".join(args.hand), " ".join(args.last)
    found = function(hand, last, rules=rules_of(args), wild=args.wild)
    yield [_facts(move) for move in found], _listed(tr, found)


def score(args: Namespace, tr: Translator) -> Answers:
    names = "base", "shown", "shown_early", "grabs", "rules"
    table = {name: getattr(args, name) for name in names}
    table["bombs"] = args.bomb or args.bombs
    table["doubled"] = dict.fromkeys(args.doubled, True)
    table["doubled"] |= dict.fromkeys(args.super_doubled, SUPER_DOUBLE)
    if not args.fled:
        result = doudizhu.score(landlord_won=args.winner, spring=args.spring, **table)
    elif args.spring:
        raise make_error(
            "spring_after_leaving", "a game that someone left has no spring"
        )
    else:
        result = doudizhu.flee_score(args.fled, **table)
    text = str(result) if tr.is_english else doudizhu.describe(result, tr.lang)
    yield result.to_dict(), text
