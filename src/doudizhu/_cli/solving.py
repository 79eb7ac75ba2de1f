"""Solving one position, or a file of them."""

import contextlib
import functools
import itertools
from argparse import Namespace
from concurrent import futures
from typing import Any

from .. import search
from .._backend import MOST_THREADS
from .._base.arguments import integer
from .._play.position import Position
from .._rules.role import Role
from .._words.translator import Translator
from . import console
from .commands import Answers
from .positions import position_of, positions_in


def side_of(translator: Translator, role: Role) -> str:
    """Name a role's side. In English, the role stands for it."""
    if translator.is_english or role is Role.LANDLORD:
        return translator.name(role)
    return translator.say("peasant")


def limits_of(args: Namespace) -> dict[str, Any]:
    threads = integer("--threads", args.threads, 1, MOST_THREADS)
    return {"timeout": args.timeout, "threads": threads}


def solve(args: Namespace, translator: Translator) -> Answers:
    position, limits = position_of(args), limits_of(args)
    with console.spinner(lambda seconds: translator.say("solving", seconds=seconds)):
        solution = search.solve(position, **limits)
        winners = search.winning_moves(position, **limits) if args.all else None
    data, spelled = (
        _facts(position, solution),
        Translator(translator.lang, log=True).move,
    )
    turns = [
        translator.say("line_turn", role=role, move=spelled(move))
        for role, move in zip(data["roles"], solution.line, strict=True)
    ]
    lines = [
        _verdict(translator, position, solution),
        translator.say(
            "line", turns=translator.joined("comma", turns) or translator.say("none")
        ),
    ]
    if winners is not None:
        data["winning_moves"] = [str(move) for move in winners]
        listed = translator.joined("and", map(spelled, winners))
        lines.append(
            translator.say("winning_moves", moves=listed or translator.say("none"))
        )
    yield data, "\n".join(lines)


def solve_file(args: Namespace, translator: Translator) -> Answers:
    """Read every line first, so that a bad one is refused before any long search."""
    threads, positions = limits_of(args)["threads"], positions_in(args, translator)
    label = functools.partial(translator.say, "solve_progress")
    with contextlib.ExitStack() as stack:
        pool = None
        if threads > 1:
            pool = stack.enter_context(futures.ThreadPoolExecutor(threads))
        found = search.solve_many(
            positions.values(), timeout=args.timeout, executor=pool
        )
        stack.callback(found.close)  # which stops the pool's searches
        for done, (number, position) in enumerate(positions.items()):
            with console.progress_bar(label) as progress:
                progress(done, len(positions))
                solution = next(found)
            verdict = _verdict(translator, position, solution)
            yield (
                {"number": number} | _facts(position, solution),
                translator.say("on_line", number=number, text=verdict),
            )


def _facts(position: Position, solution: search.Solution | None) -> dict[str, Any]:
    if solution is None:
        return {"wins": None, "move": None, "line": [], "roles": []}
    steps = itertools.accumulate(solution.line, Position.play, initial=position)
    return {
        "wins": solution.wins,
        "move": None if solution.move is None else str(solution.move),
        "line": [str(move) for move in solution.line],
        "roles": [step.turn for step in steps][:-1],
    }


def _verdict(
    translator: Translator, position: Position, solution: search.Solution | None
) -> str:
    if solution is None:
        return translator.say("timed_out")
    side = side_of(translator, position.turn)
    if solution.move is None:
        return translator.say("wins" if solution.wins else "loses", side=side)
    return translator.say(
        "wins_with",
        side=side,
        move=Translator(translator.lang, log=True).move(solution.move),
    )
