"""A game in the terminal against two bots."""

import itertools
from argparse import Namespace
from pathlib import Path

from .. import record
from .._base.errors import DoudizhuError, RecordError
from .._cards import deck as _shuffle
from .._cards.hand import Hand
from .._cards.text import PASS_WORDS, tidy
from .._game.actions import Bid, Double, Show
from .._game.game import Game
from .._game.public import Phase
from .._game.view import View
from .._words.narration import describe_action
from . import bot, console
from .commands import rules_of

_YOU = 0
_NAMES = ("you", "bot 1", "bot 2")
_HELP = (
    "Type cards in any order (10 or T; B and R are the jokers), or pass.\n"
    "? gives a hint, and another each time. Enter takes it. quit stops."
)
_YES = {"Y", "YES", "是", "要", "亮", "亮牌", "明牌", "加", "加棒", "加倍"}
_NO = {"N", "NO", "P", "否", "不", "不叫", *PASS_WORDS, *("不" + word for word in _YES)}
_BIDS = {"一": "1", "二": "2", "两": "2", "三": "3"}


def play(args: Namespace) -> None:
    if args.save:
        _save(args.save)  # find out now, not after the game, if that cannot be done
    seed = args.seed
    game = Game.deal(seed, rules=rules_of(args))
    print(_HELP, end="\n\n")
    try:
        while game.phase is not Phase.OVER:
            if game.turn is None:
                print("Nobody bid, so the cards are dealt again.\n")
                seed = None if seed is None else _shuffle.draw(seed)
                game = game.next_deal(seed)
                continue
            before = game
            if game.turn != _YOU:
                game = game.apply(bot.choose(game.view(game.turn)))
            elif (after := _ask(game)) is None:
                return
            else:
                game = after
            _announce(before, game)
    finally:
        if args.save:
            _save(args.save, game)
            print(f"Saved to {console.one_line(args.save)}.")


def _save(path: Path, *games: Game) -> None:
    earlier = record.read(path) if path.is_file() else ()
    try:
        record.write(path, itertools.chain(earlier, games))
    except RecordError as error:
        raise DoudizhuError(f"cannot add a game to {path}: {error}") from error


def _cards(hand: Hand | None) -> str:
    return " ".join(map(str, Hand(hand or ()).without_suits()))


def _announce(before: Game, game: Game) -> None:
    action = game.history[-1]
    if action.seat != _YOU:
        print(_NAMES[action.seat], describe_action(action))
    if game.landlord is not None and before.landlord is None:
        print(f"Landlord: {_NAMES[game.landlord]}. Kitty: {_cards(game.kitty)}")
    if game.points is not None and game.phase is Phase.OVER:
        points = game.points[_YOU]
        print(f"\n{game.score()}\n\nYou {'win' if points > 0 else 'lose'}: {points:+}")


def _show(view: View) -> None:
    counts = ", ".join(
        f"{_NAMES[seat]}{' (landlord)' * (seat == view.landlord)} {count}"
        for seat, count in enumerate(view.counts)
    )
    print(f"\nCards left: {counts}\nYour hand:  {_cards(view.hand)}")


def _question(view: View) -> str:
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
        typed = input(f"{_question(view)}{f' [{hint}]' * bool(hint)}: ").strip() or hint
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
    if game.phase is Phase.BIDDING:
        if word in _NO:
            return game.bid(0)
        number = word.removeprefix("叫").removesuffix("分")
        number = _BIDS.get(number, number)
        if len(number) == 1 and number.isdecimal():
            return game.bid(int(number))
        raise DoudizhuError("type a number, or pass")
    if word not in _YES | _NO:
        raise DoudizhuError("type y or n")
    return (game.show if game.landlord == _YOU else game.double)(word in _YES)
