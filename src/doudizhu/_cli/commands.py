"""The commands that answer a question. Each yields a JSON value and text for it."""

import json
from argparse import Namespace
from collections.abc import Iterator
from typing import Any, TypeAlias

import attrs

import doudizhu

from .. import record, search
from .._game.scoring import flee_score
from .._words.narration import describe_action, describe_cards, describe_state
from . import console

_MOST_FAULTS = 20  # after these, a file is unlikely to be records at all

Answers: TypeAlias = Iterator[tuple[Any, str]]


def rules_of(args: Namespace) -> doudizhu.Rules:
    rules: doudizhu.Rules = args.rules
    return rules.replace(banned=rules.banned | {*args.ban})


def _facts(move: doudizhu.Move) -> dict[str, Any]:
    return {
        "move": str(move),
        "kind": move.kind,
        "rank": move.rank,
        "chain_length": move.chain_length,
        "body": str(move.body),
        "kickers": str(move.kickers),
    }


def _named(moves: tuple[doudizhu.Move, ...]) -> str:
    width = max((len(str(move)) for move in moves), default=0)
    return "\n".join(
        f"{move!s:<{width}}  {move.kind.replace('_', ' ')}"
        + console.if_showable(f" ({move.kind.chinese})")
        for move in moves
    )


def classify(args: Namespace) -> Answers:
    cards, rules = " ".join(args.cards), rules_of(args)
    # If there is no reading, classify raises the error that says why.
    found = doudizhu.readings(cards, rules=rules) or (
        doudizhu.classify(cards, rules=rules),
    )
    yield [_facts(move) for move in found], _named(found)


def moves(args: Namespace) -> Answers:
    function = doudizhu.hints if args.hints else doudizhu.legal_moves
    found = function(" ".join(args.hand), " ".join(args.last), rules=rules_of(args))
    yield [_facts(move) for move in found], _named(found) or "no moves"


def score(args: Namespace) -> Answers:
    table = {
        name: getattr(args, name) for name in ("base", "bombs", "shown", "doubled")
    }
    if not args.fled:
        won = args.winner == "landlord"
        result = doudizhu.score(landlord_won=won, spring=args.spring, **table)
    elif args.spring:
        raise doudizhu.DoudizhuError("a game that someone left has no spring")
    else:
        result = flee_score(args.fled, **table)
    yield attrs.asdict(result), str(result)


def solve(args: Namespace) -> Answers:
    position = doudizhu.Position(
        args.hand,
        turn=args.turn,
        last=" ".join(args.last),
        passes=args.passes,
        rules=rules_of(args),
    )
    with console.spinner("solving"):
        solution = search.solve(position, timeout=args.timeout)
        winners = (
            search.winning_moves(position, timeout=args.timeout) if args.all else None
        )
    data = {
        "wins": solution.wins,
        "move": None if solution.move is None else str(solution.move),
        "line": [str(move) for move in solution.line],
    }
    verdict = "wins" if solution.wins else "loses"
    opening = "" if solution.move is None else f" with {solution.move}"
    lines = [
        f"{position.turn.name.lower()} {verdict}{opening}",
        "line: " + " ".join(map(str, solution.line)),
    ]
    if winners is not None:
        data["winning_moves"] = [str(move) for move in winners]
        lines.append("winning moves: " + (" ".join(map(str, winners)) or "none"))
    yield data, "\n".join(lines)


def replay(args: Namespace) -> Answers:
    """Tell every good game, even after a bad record, and then name the first fault."""
    faults: list[doudizhu.RecordError] = []

    def note(fault: doudizhu.RecordError) -> None:
        faults.append(fault)
        if len(faults) == _MOST_FAULTS:
            raise doudizhu.DoudizhuError(f"{faults[0]}; gave up at line {fault.line}")

    number = 0
    for number, (game, meta) in enumerate(record.entries(args.file, on_error=note), 1):
        data = {
            name: getattr(game, name)
            for name in ("phase", "landlord", "winner", "points")
        }
        data["record"] = json.loads(record.dumps(game, meta=meta))
        yield data, _story(number, game, meta)
    if faults:
        lines = ", ".join(str(fault.line) for fault in faults[1:])
        more = f"; other bad lines: {lines}" if lines else ""
        raise doudizhu.DoudizhuError(f"{faults[0]}{more}")
    if not number:
        raise doudizhu.DoudizhuError(f"there are no games in {args.file}")


def _story(number: int, game: doudizhu.Game, meta: object) -> str:
    lines = [f"game {number}" if number == 1 else f"\ngame {number}"]
    if meta is not None:
        lines.append(
            f"meta:   {console.one_line(json.dumps(meta, ensure_ascii=False))}"
        )
    lines.append(describe_cards(game.start))
    lines += [f"  seat {a.seat} {describe_action(a)}" for a in game.history]
    return "\n".join([*lines, describe_state(game)])
