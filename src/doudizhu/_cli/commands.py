"""The commands that answer a question. Each yields a JSON value and text for it."""

import json
from argparse import Namespace
from collections.abc import Iterator
from typing import Any, TypeAlias

import attrs

import doudizhu

from .. import record, search
from .._game.scoring import flee_score
from .._words.narration import describe_action, describe_state, describe_table
from . import console

Answers: TypeAlias = Iterator[tuple[Any, str]]


def rules_of(args: Namespace) -> doudizhu.Rules:
    rules: doudizhu.Rules = args.rules
    return attrs.evolve(rules, banned=rules.banned | {*args.ban})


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
    number = 0
    for number, game in enumerate(record.read(args.file), 1):
        start = game
        while start.previous:
            start = start.previous
        lines = ["\n" * (number > 1) + f"game {number}", describe_table(start)]
        lines += [
            f"  seat {action.seat} {describe_action(action)}" for action in game.history
        ]
        lines.append(describe_state(game))
        data = {
            name: getattr(game, name)
            for name in ("phase", "landlord", "winner", "points")
        }
        yield data | {"record": json.loads(record.dumps(game))}, "\n".join(lines)
    if not number:
        raise doudizhu.DoudizhuError(f"there are no games in {args.file}")
