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


def play_out(args: Namespace, translator: Translator) -> None:
    position, limits = position_of(args), limits_of(args)
    ours, was_winning = position.turn, None
    asked: list[Position] = []  # where the user has answered, for undo
    print(translator.say("endgame_help"), end="\n\n")
    while position.winner is None:
        if same_side(position.turn, ours):
            position, was_winning = _our_turn(translator, position, limits, was_winning)
        elif after := _their_turn(translator, position, asked):
            position = after
        else:
            return
    print(bold(translator.say("role_went_out", role=position.winner)))


def _our_turn(
    translator: Translator,
    position: Position,
    limits: dict[str, Any],
    was_winning: bool | None,
) -> tuple[Position, bool]:
    role = position.turn
    with console.spinner(lambda seconds: translator.say("solving", seconds=seconds)):
        solution = search.solve(position, **limits)
    if solution.wins != was_winning:
        print(
            translator.say(
                "can_win" if solution.wins else "cannot_win",
                side=side_of(translator, role),
            )
        )
    move = solution.move
    if move is None:  # all lose, so play what a player would
        hand, rules, wild = position.hand(role), position.rules, position.wild
        spared = cards_spared(role is Role.LANDLORD, position.handicap)
        best = hints(hand, position.last, rules=rules, wild=wild, handicap=spared)
        move = best[0] if best else PASS
    print(
        bold(translator.say("advice" if move else "advice_pass", role=role, move=move))
    )
    return position.play(move), solution.wins


def _their_turn(
    translator: Translator, position: Position, asked: list[Position]
) -> Position | None:
    """Return the position after a reply or an undo, or None if the user quits."""
    for role, hand in zip(position.roles, position.hands, strict=True):
        cards = shown(translator, hand, position.wild)
        print(f"  {translator.say('holds', role=role)}{cards}")
    forced = translator.move(PASS) if position.legal_moves() == (PASS,) else ""
    while True:
        typed, control = ask(
            translator, translator.say("ask_reply", role=position.turn), forced
        )
        if control == "quit":
            return None
        if control == "undo":
            print(translator.say("undone" if asked else "nothing_to_undo"))
            return asked.pop() if asked else position
        if control is not None:
            print(translator.say("endgame_help"))
            continue
        try:
            after = position.play(PASS if fold(typed) == "P" else typed)
        except DoudizhuError as error:
            print(_objection(translator, error, position.turn))
        else:
            asked.append(position)
            return after


def _objection(translator: Translator, error: DoudizhuError, role: Role) -> str:
    """Word an error about the other side's cards, where it must not say "you"."""
    if isinstance(error, IllegalMoveError) and error.reason is Reason.NOT_HELD:
        return translator.say("they_lack", role=role, missing=error.missing)
    if error.reason is Reason.PASS_ON_LEAD:
        return translator.say("they_lead", role=role)
    return translator.error(error)
