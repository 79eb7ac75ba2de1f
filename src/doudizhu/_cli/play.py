"""A game in the terminal against two bots."""

import itertools
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from .. import record
from .._base import saving
from .._base.errors import DoudizhuError, RecordError
from .._base.files import CompressedError
from .._cards.deck import random_number
from .._cards.hand import Hand
from .._cards.text import tidy
from .._game.actions import Bid, Double, Show
from .._game.game import Game
from .._game.phase import Phase
from .._game.view import View
from .._words.narration import describe_action
from . import bot, console
from .commands import rules_of
from .signals import stopping_once

_YOU = 0
_NAMES = ("you", "bot 1", "bot 2")
_HELP = (
    "Type cards in any order (10 or T; B and R are the jokers), or pass.\n"
    "? gives a hint, and another each time. Enter takes it. quit stops."
)
_YES = {"Y", "YES", "是", "要"}
_NO = {"N", "NO", "P", "PASS", "否", "不", "不是", "不要", "过"}
# Each of these answers only its own question. With 不 in front, it is a no.
_VERBS: dict[type, set[str]] = {
    Bid: {"叫", "叫分"},
    Show: {"亮", "亮牌", "明", "明牌"},
    Double: {"加", "加棒", "加倍"},
}
_OPENINGS = ('{"format": 1, "rules": {', '{"format": 2, "rules": {')
_BIDS = {"一": "1", "二": "2", "两": "2", "三": "3"}


def play(args: Namespace) -> None:
    if args.save:
        _check_file(args.save)  # find out now, and not after the game
    game = Game.deal(args.seed, rules=rules_of(args))
    print(_HELP, end="\n\n")
    with stopping_once() as hold_signals:
        try:
            try:
                for after in _moments(game, args.seed):
                    before, game = game, after
                    _announce(before, game)
            finally:
                hold_signals()
        finally:  # which is reached even if a signal comes just before they are held
            if args.save:
                record.append(args.save, game)
                print(f"Saved to {console.one_line(args.save)}.")


def _moments(game: Game, seed: int | None) -> Iterator[Game]:
    """Yield the game after each step, until it is over or you quit."""
    while game.phase is not Phase.OVER:
        after: Game | None
        if game.turn is None:
            seed = None if seed is None else random_number(seed)
            after = game.next_deal(seed)
        elif game.turn == _YOU:
            after = _ask(game)
        else:
            after = game.apply(bot.choose(game.view(game.turn)))
        if after is None:
            return
        game = after
        yield game


def _check_file(path: Path) -> None:
    """Refuse a file that cannot be added to, or that holds anything but records."""
    try:
        start = saving.start_for_appending(path).lstrip("\ufeff")
        # What a crash left of the first record is no reason to refuse the file.
        if not any(
            opening.startswith(start.strip()) or opening in start
            for opening in _OPENINGS
        ):
            next(record.read(path), None)
    except (CompressedError, RecordError) as error:
        raise DoudizhuError(f"cannot add a game to {path}: {error}") from None


def _spaced(hand: Hand | None) -> str:
    return " ".join(map(str, Hand(hand or ()).without_suits()))


def _announce(before: Game, game: Game) -> None:
    if not game.history:
        print("Nobody bid, so the cards are dealt again.\n")
        return
    action = game.history[-1]
    if action.seat != _YOU:
        print(_NAMES[action.seat], describe_action(action))
    if game.landlord is not None and before.landlord is None:
        print(f"Landlord: {_NAMES[game.landlord]}. Kitty: {_spaced(game.kitty)}")
    if game.points is not None and game.phase is Phase.OVER:
        points = game.points[_YOU]
        print(f"\n{game.score()}\n\nYou {'win' if points > 0 else 'lose'}: {points:+}")


def _show(view: View) -> None:
    counts = ", ".join(
        f"{_NAMES[seat]}{' (landlord)' if seat == view.landlord else ''} {count}"
        for seat, count in enumerate(view.counts)
    )
    print(f"\nCards left: {counts}\nYour hand:  {_spaced(view.hand)}")


def _prompt(view: View) -> str:
    match view.legal_actions()[0]:
        case Bid():
            return f"Bid {', '.join(map(str, view.legal_bids()[1:]))} or pass"
        case Show():
            return "Show your hand, for triple stakes? y/n"
        case Double():
            return "Double your stake? y/n"
    return f"Beat {view.last} or pass" if view.last else "Your lead"


def _ask(game: Game) -> Game | None:
    """Ask until the answer is a legal action. Return None if the player quits."""
    view = game.view(_YOU)
    _show(view)
    hints, hint = itertools.cycle(_suggestions(view)), ""
    while True:
        prompt = f"{_prompt(view)} [{hint}]" if hint else _prompt(view)
        typed = input(f"{prompt}: ").strip() or hint
        word = tidy(typed).strip().upper()
        if word in ("QUIT", "EXIT", "退出"):
            return None
        if word in ("?", "H", "HINT", "提示"):
            hint = next(hints)
        elif word in ("", "HELP"):
            print(_HELP)
        else:
            try:
                return _act(game, typed, word)
            except DoudizhuError as error:
                print(console.one_line(error))


def _suggestions(view: View) -> list[str]:
    if view.phase is Phase.PLAYING:
        return [str(move) for move in view.hints()] or ["pass"]
    action = bot.choose(view)
    if isinstance(action, Bid):
        return [str(action.value or "pass")]
    return ["y" if action == Double(_YOU) else "n"]


def _act(game: Game, typed: str, word: str) -> Game:
    if game.phase is Phase.PLAYING:
        return game.play("pass" if word == "P" else typed)
    question = type(game.legal_actions()[0])
    no = word in _NO or word in {f"不{verb}" for verb in _VERBS[question]}
    if question is Bid:
        number = "0" if no else word.removeprefix("叫").removesuffix("分")
        number = _BIDS.get(number, number)
        if len(number) == 1 and number.isdecimal():
            return game.bid(int(number))
        raise DoudizhuError("type a number, or pass")
    if not no and word not in _YES | _VERBS[question]:
        raise DoudizhuError("type y or n")
    return game.show(not no) if question is Show else game.double(not no)
