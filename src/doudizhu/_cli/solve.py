"""The ``solve`` command: one position, a file of them, or a position played out."""

import contextlib
import itertools
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from .. import PASS, DoudizhuError, Move, Position, Reason, Role, hints, search
from .._backend import MOST_THREADS
from .._base.arguments import integer
from .._play.turns import cards_spared
from .._rules.role import same_side
from .._text.vocabulary import fold
from .._words.translator import Translator
from . import console
from .commands import Answers
from .positions import position_of, positions_in


def solve(args: Namespace, tr: Translator) -> Answers:
    position, limits = position_of(args), _limits(args)
    with console.spinner(tr, "solving"):
        solution = search.solve(position, **limits)
        winners = search.winning_moves(position, **limits) if args.all else None
    data = _as_json(position, solution)
    turns = [
        tr.say("line_turn", role=role, move=move)
        for role, move in zip(data["roles"], solution.line, strict=True)
    ]
    lines = [
        _verdict(tr, position, solution),
        tr.say("line", turns=tr.joined("comma", turns) or tr.say("none")),
    ]
    if winners is not None:
        data["winning_moves"] = [str(move) for move in winners]
        lines.append(tr.say("winning_moves", moves=winners or tr.say("none")))
    yield data, "\n".join(lines)


def solve_file(args: Namespace, tr: Translator) -> Answers:
    """Read every line first, so that a bad one is refused before any long search."""
    threads, positions = _limits(args)["threads"], positions_in(args, tr)
    with ThreadPoolExecutor(threads) as pool:
        options = {"timeout": args.timeout, "executor": pool if threads > 1 else None}
        solutions = search.solve_many(positions.values(), **options)
        with contextlib.closing(solutions):  # closing stops the pool's searches
            for done, (number, position) in enumerate(positions.items()):
                with console.progress_bar(tr, "solve_progress") as show_progress:
                    show_progress(done, len(positions))
                    solution = next(solutions)
                data = {"number": number} | _as_json(position, solution)
                verdict = _verdict(tr, position, solution)
                yield data, tr.say("on_line", number=number, text=verdict)


def _limits(args: Namespace) -> dict[str, Any]:
    threads = integer("--threads", args.threads, 1, MOST_THREADS)
    return {"timeout": args.timeout, "threads": threads}


def _as_json(position: Position, solution: search.Solution | None) -> dict[str, Any]:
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
    side = _side_name(tr, position.turn)
    if solution.move is None:
        return tr.say("wins" if solution.wins else "loses", side=side)
    return tr.say("wins_with", side=side, move=solution.move)


def _side_name(tr: Translator, role: Role) -> str:
    """Name a role's side. English uses the name of the role itself."""
    if tr.is_english or role is Role.LANDLORD:
        return tr.name(role)
    return tr.say("peasant")


def play_out(args: Namespace, tr: Translator) -> None:
    """Let the solver move for the side on turn, and the user for the other side."""
    position, limits = position_of(args), _limits(args)
    ours, was_winning = position.turn, None
    answered: list[Position] = []  # where the user has moved, for undo
    print(tr.say("endgame_help"), end="\n\n")
    while position.winner is None:
        if same_side(role := position.turn, ours):
            with console.spinner(tr, "solving"):
                solution = search.solve(position, **limits)
            if solution.wins != was_winning:
                phrase = "can_win" if solution.wins else "cannot_win"
                print(tr.say(phrase, side=_side_name(tr, role)))
            move = _first_hint(position) if solution.move is None else solution.move
            phrase = "advice" if move else "advice_pass"
            print(console.bold(tr.say(phrase, role=role, move=move)))
            position, was_winning = position.play(move), solution.wins
        elif after := _ask_for_reply(tr, position, answered):
            position = after
        else:
            return
    print(console.bold(tr.say("role_went_out", role=position.winner)))


def _first_hint(position: Position) -> Move:
    """Return a natural move, for a position in which every move loses."""
    hand, rules, wild = position.hand(position.turn), position.rules, position.wild
    spared = cards_spared(position.turn is Role.LANDLORD, position.handicap)
    found = hints(hand, position.last, rules=rules, wild=wild, handicap=spared)
    return found[0] if found else PASS


def _ask_for_reply(
    tr: Translator, position: Position, answered: list[Position]
) -> Position | None:
    """Return the position after a reply or an undo, or None if the user quits."""
    for role, hand in zip(position.roles, position.hands, strict=True):
        cards = console.card_text(tr, hand, position.wild)
        print(f"  {tr.name(role)}{tr.say('colon')}{cards}")
    role = position.turn
    default = tr.move(PASS) if position.legal_moves() == (PASS,) else ""
    while True:
        typed, control = console.ask(tr, tr.say("ask_reply", role=role), default)
        if control == "quit":
            return None
        if control == "undo":
            print(tr.say("undone" if answered else "nothing_to_undo"))
            return answered.pop() if answered else position
        if control is not None:
            print(tr.say("endgame_help"))
            continue
        try:
            after = position.play(PASS if fold(typed) == "P" else typed)
        except DoudizhuError as error:
            print(_error_text(tr, error, role))
        else:
            answered.append(position)
            return after


def _error_text(tr: Translator, error: DoudizhuError, role: Role) -> str:
    """Describe an error in the other side's reply, without calling that side "you"."""
    if error.reason is Reason.NOT_HELD and hasattr(error, "missing"):
        return tr.say("they_lack", role=role, missing=error.missing)
    if error.reason is Reason.PASS_ON_LEAD:
        return tr.say("they_lead", role=role)
    return tr.error(error)
