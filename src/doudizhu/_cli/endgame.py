"""Playing an endgame out: the solver moves for one side, and the user for the other."""

from argparse import Namespace
from typing import Any

from .. import search
from .._base.errors import DoudizhuError, IllegalMoveError, Reason
from .._moves.move import PASS
from .._play.hints import hints
from .._play.position import Position
from .._play.turns import cards_spared
from .._rules.role import Role, same_side
from .._text.vocabulary import fold
from .._words.translator import Translator
from . import console
from .positions import position_of
from .solving import limits_of, side_of
from .terminal import ask, bold, shown


def play_out(args: Namespace, tr: Translator) -> None:
    position, limits = position_of(args), limits_of(args)
    ours, was_winning = position.turn, None
    asked: list[Position] = []  # where the user has answered, for undo
    print(tr.say("endgame_help"), end="\n\n")
    while position.winner is None:
        if same_side(position.turn, ours):
            position, was_winning = _our_turn(tr, position, limits, was_winning)
        elif after := _their_turn(tr, position, asked):
            position = after
        else:
            return
    print(bold(tr.say("role_went_out", role=position.winner)))


def _our_turn(
    tr: Translator, position: Position, limits: dict[str, Any], was_winning: bool | None
) -> tuple[Position, bool]:
    role = position.turn
    with console.spinner(lambda seconds: tr.say("solving", seconds=seconds)):
        solution = search.solve(position, **limits)
    if solution.wins != was_winning:
        print(
            tr.say("can_win" if solution.wins else "cannot_win", side=side_of(tr, role))
        )
    move = solution.move
    if move is None:  # all lose, so play what a player would
        hand, rules, wild = position.hand(role), position.rules, position.wild
        spared = cards_spared(role is Role.LANDLORD, position.handicap)
        best = hints(hand, position.last, rules=rules, wild=wild, handicap=spared)
        move = best[0] if best else PASS
    print(bold(tr.say("advice" if move else "advice_pass", role=role, move=move)))
    return position.play(move), solution.wins


def _their_turn(
    tr: Translator, position: Position, asked: list[Position]
) -> Position | None:
    """Return the position after a reply or an undo, or None if the user quits."""
    for role, hand in zip(position.roles, position.hands, strict=True):
        cards = shown(tr, hand, position.wild)
        print(f"  {tr.say('holds', role=role)}{cards}")
    forced = tr.move(PASS) if position.legal_moves() == (PASS,) else ""
    while True:
        typed, control = ask(tr, tr.say("ask_reply", role=position.turn), forced)
        if control == "quit":
            return None
        if control == "undo":
            print(tr.say("undone" if asked else "nothing_to_undo"))
            return asked.pop() if asked else position
        if control is not None:
            print(tr.say("endgame_help"))
            continue
        try:
            after = position.play(PASS if fold(typed) == "P" else typed)
        except DoudizhuError as error:
            print(_objection(tr, error, position.turn))
        else:
            asked.append(position)
            return after


def _objection(tr: Translator, error: DoudizhuError, role: Role) -> str:
    """Word an error about the other side's cards, where it must not say "you"."""
    if isinstance(error, IllegalMoveError) and error.reason is Reason.NOT_HELD:
        return tr.say("they_lack", role=role, missing=error.missing)
    if error.reason is Reason.PASS_ON_LEAD:
        return tr.say("they_lead", role=role)
    return tr.error(error)
