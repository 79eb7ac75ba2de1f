"""The commands that answer a question. Each yields a JSON value and text for it."""

import itertools
import json
from argparse import Namespace
from collections.abc import Iterator
from typing import Any, TypeAlias

import doudizhu

from .. import record, search
from .._base.details import refusal
from .._base.plain import columns, padded
from .._game.answers import SUPER_DOUBLE
from .._words.describing import action_words
from .._words.narration import Narrator
from . import console
from .phrases import CommandError, Voice

_MOST_FAULTS = 20  # after these, a file is unlikely to be records at all

Answers: TypeAlias = Iterator[tuple[Any, str]]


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


def position_of(args: Namespace) -> doudizhu.Position:
    return doudizhu.Position(
        args.hand,
        turn=args.turn,
        last=" ".join(args.last),
        passes=args.passes,
        handicap=args.handicap,
        wild=args.wild,
        rules=rules_of(args),
    )


def side_of(voice: Voice, role: doudizhu.Role) -> str:
    """Name a role's side. In English, the role stands for it."""
    if voice.is_english or role is doudizhu.Role.LANDLORD:
        return voice.name(role)
    return voice.say("peasant")


def _named(voice: Voice, moves: tuple[doudizhu.Move, ...]) -> str:
    texts, lines = list(map(Narrator(voice.lang).move, moves)), []
    width = max(map(columns, texts), default=0)
    for move, text in zip(moves, texts, strict=True):
        line = f"{padded(text, width)}  {voice.name(move.kind)}"
        if voice.is_english and console.can_show(move.kind.chinese):
            line += f" ({move.kind.chinese})"
        lines.append(line)
    return "\n".join(lines) or voice.tell("no_moves")


def classify(args: Namespace, voice: Voice) -> Answers:
    cards, rules = " ".join(args.cards), rules_of(args)
    # If there is no reading, classify raises the error that says why.
    found = doudizhu.readings(cards, rules=rules, wild=args.wild) or (
        doudizhu.classify(cards, rules=rules, wild=args.wild),
    )
    yield [_facts(move) for move in found], _named(voice, found)


def moves(args: Namespace, voice: Voice) -> Answers:
    function = doudizhu.hints if args.hints else doudizhu.legal_moves
    hand, last = " ".join(args.hand), " ".join(args.last)
    found = function(hand, last, rules=rules_of(args), wild=args.wild)
    yield [_facts(move) for move in found], _named(voice, found)


def score(args: Namespace, voice: Voice) -> Answers:
    names = "base", "shown", "shown_early", "grabs", "rules"
    table = {name: getattr(args, name) for name in names}
    table["bombs"] = args.bomb or args.bombs
    table["doubled"] = dict.fromkeys(args.doubled, True)
    table["doubled"] |= dict.fromkeys(args.super_doubled, SUPER_DOUBLE)
    if not args.fled:
        result = doudizhu.score(landlord_won=args.winner, spring=args.spring, **table)
    elif args.spring:
        raise refusal("spring_after_leaving", "a game that someone left has no spring")
    else:
        result = doudizhu.flee_score(args.fled, **table)
    text = str(result) if voice.is_english else doudizhu.describe(result, voice.lang)
    yield result.to_dict(), text


def solve(args: Namespace, voice: Voice) -> Answers:
    position = position_of(args)
    with console.spinner(lambda seconds: voice.tell("solving", seconds=seconds)):
        solution = search.solve(position, timeout=args.timeout)
        winners = (
            search.winning_moves(position, timeout=args.timeout) if args.all else None
        )
    steps = itertools.accumulate(
        solution.line, doudizhu.Position.play, initial=position
    )
    roles = [step.turn for step in steps][:-1]
    data = {
        "wins": solution.wins,
        "move": None if solution.move is None else str(solution.move),
        "line": [str(move) for move in solution.line],
        "roles": roles,
    }
    side, spelt = side_of(voice, position.turn), Narrator(voice.lang).move
    verdict = voice.tell("wins" if solution.wins else "loses", side=side)
    if solution.move is not None:
        verdict = voice.tell("wins_with", side=side, move=spelt(solution.move))
    turns = [
        voice.tell("turn", role=role, move=spelt(move))
        for role, move in zip(roles, solution.line, strict=True)
    ]
    lines = [
        verdict,
        voice.tell("line", turns=voice.joined("comma", turns) or voice.tell("none")),
    ]
    if winners is not None:
        data["winning_moves"] = [str(move) for move in winners]
        listed = voice.joined("and", map(spelt, winners))
        lines.append(voice.tell("winning_moves", moves=listed or voice.tell("none")))
    yield data, "\n".join(lines)


def replay(args: Namespace, voice: Voice) -> Answers:
    """Tell every good game, even after a bad record, and then name the first fault."""
    faults: list[doudizhu.RecordError] = []

    def failure(phrase: str, **fields: object) -> CommandError:
        return CommandError(
            voice.tell(phrase, fault=voice.complaint(faults[0]), **fields)
        )

    def note(fault: doudizhu.RecordError) -> None:
        faults.append(fault)
        if len(faults) == _MOST_FAULTS:
            raise failure("gave_up", line=fault.line)

    number = told = 0
    for number, (game, meta) in enumerate(record.entries(args.file, on_error=note), 1):
        if args.rules not in (None, game.rules):
            continue
        data = {
            name: getattr(game, name)
            for name in ("phase", "landlord", "winner", "points")
        }
        data["record"] = json.loads(record.dumps(game, meta=meta))
        story = "" if args.json else _story(voice, number, game, meta)
        yield data, f"\n{story}" if told else story
        told += 1
    if len(faults) > 1:
        raise failure("more_faults", lines=tuple(fault.line for fault in faults[1:]))
    if faults:
        raise faults[0]
    if not told:
        phrase = "no_such_games" if number else "no_games"
        raise CommandError(voice.tell(phrase, path=args.file))


def _story(voice: Voice, number: int, game: doudizhu.Game, meta: object) -> str:
    narrator, lines = Narrator(voice.lang), [voice.tell("game", number=number)]
    if meta is not None:
        lines.append(voice.tell("meta", meta=json.dumps(meta, ensure_ascii=False)))
    lines.append(narrator.all_cards(game.start))
    actions = [*map(doudizhu.Show, game.open_hands), *game.history]
    lines += [f"  {action_words(narrator, action)}" for action in actions]
    return "\n".join([*lines, narrator.latest_state(game)])
