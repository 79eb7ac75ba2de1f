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


def side_of(tr: Translator, role: Role) -> str:
    """Name a role's side. In English, the role stands for it."""
    if tr.is_english or role is Role.LANDLORD:
        return tr.name(role)
    return tr.say("peasant")


def limits_of(args: Namespace) -> dict[str, Any]:
    threads = integer("--threads", args.threads, 1, MOST_THREADS)
    return {"timeout": args.timeout, "threads": threads}


def solve(args: Namespace, tr: Translator) -> Answers:
    position, limits = position_of(args), limits_of(args)
    with console.spinner(lambda seconds: tr.say("solving", seconds=seconds)):
        solution = search.solve(position, **limits)
        winners = search.winning_moves(position, **limits) if args.all else None
    data, spelled = (_facts(position, solution), Translator(tr.lang, log=True).move)
    turns = [
        tr.say("line_turn", role=role, move=spelled(move))
        for role, move in zip(data["roles"], solution.line, strict=True)
    ]
    lines = [
        _verdict(tr, position, solution),
        tr.say("line", turns=tr.joined("comma", turns) or tr.say("none")),
    ]
    if winners is not None:
        data["winning_moves"] = [str(move) for move in winners]
        listed = tr.joined("and", map(spelled, winners))
        lines.append(tr.say("winning_moves", moves=listed or tr.say("none")))
    yield data, "\n".join(lines)


def solve_file(args: Namespace, tr: Translator) -> Answers:
    """Read every line first, so that a bad one is refused before any long search."""
    threads, positions = limits_of(args)["threads"], positions_in(args, tr)
    label = functools.partial(tr.say, "solve_progress")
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
            verdict = _verdict(tr, position, solution)
            yield (
                {"number": number} | _facts(position, solution),
                tr.say("on_line", number=number, text=verdict),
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
    tr: Translator, position: Position, solution: search.Solution | None
) -> str:
    if solution is None:
        return tr.say("timed_out")
    side = side_of(tr, position.turn)
    if solution.move is None:
        return tr.say("wins" if solution.wins else "loses", side=side)
    return tr.say(
        "wins_with", side=side, move=Translator(tr.lang, log=True).move(solution.move)
    )
