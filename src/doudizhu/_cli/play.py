"""Games in the terminal against bots."""

import contextlib
import itertools
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from .. import record
from .._base.arguments import integer
from .._base.errors import RecordError
from .._cards.shuffle import random_number
from .._game.actions import Play
from .._game.game import Game
from .._game.parse_action import yes_or_no
from .._game.state import Phase
from .._rules.rules import not_in_these_rules
from .._words.describe import action_words, describe, points_words
from .._words.translator import Translator
from ..bots import Bot
from ..record._splitting import check_appendable
from .commands import CommandError, complaint, rules_of
from .duel import built_in
from .signals import stopping_once
from .terminal import ask, bold, shown
from .turn import YOU, play_help, your_turn


def play(args: Namespace, translator: Translator) -> None:
    deals = None if args.deals is None else integer("--deals", args.deals, 1)
    if args.save:
        _check_file(translator, args.save)  # find out now, and not after the game
    rules = rules_of(args)
    names = [translator.say("bot", number=seat) for seat in range(1, rules.players)]
    translator = Translator(translator.lang, [translator.say("you"), *names])
    bot = built_in(args.level, args.seed)
    seeds, totals = _seeds(args.seed), (0,) * rules.players
    if args.show_early and rules.stakes.early_show is None:
        raise not_in_these_rules("--show-early")
    open_hands = [YOU] if args.show_early else []
    game = Game.deal(next(seeds), open_hands=open_hands, rules=rules)
    print(play_help(translator, rules), end="\n\n")
    for number in itertools.count(1):
        game = _play_and_save(
            translator, game, _moments(translator, game, seeds, bot), args.save
        )
        if game.points is None:
            return
        totals = tuple(map(sum, zip(totals, game.points, strict=True)))
        if number > 1:
            points = points_words(translator, totals)
            print(bold(translator.say("totals", deals=number, points=points)))
        if number == deals or (deals is None and not _wants_another(translator)):
            return
        print()
        game = game.next_deal(next(seeds), open_hands=open_hands)


def _seeds(seed: int | None) -> Iterator[int | None]:
    while True:
        yield seed
        seed = None if seed is None else random_number(seed)


def _wants_another(translator: Translator) -> bool:
    answer = None
    with contextlib.suppress(EOFError):  # between deals, no game is lost
        while answer is None and sys.stdin.isatty():
            typed, control = ask(translator, translator.say("ask_again"))
            answer = (
                control == "again" if control in ("again", "quit") else yes_or_no(typed)
            )
    return bool(answer)


def _play_and_save(
    translator: Translator, game: Game, moments: Iterator[Game], path: Path | None
) -> Game:
    """Play until the game is over or you quit. Whatever happens, save it."""
    with stopping_once() as hold_signals:
        try:
            try:
                for after in moments:
                    before, game = game, after
                    _announce(translator, before, game)
            finally:
                hold_signals()
        finally:  # this runs even if a signal comes just before signals are held
            if path:
                record.append(path, game)
                print(translator.say("saved", path=path))
    return game


def _moments(
    translator: Translator, game: Game, seeds: Iterator[int | None], bot: Bot
) -> Iterator[Game]:
    """Yield the game after each step."""
    while game.phase is not Phase.OVER:
        after: Game | None
        if game.turn is None:
            after = game.next_deal(next(seeds))
        elif game.turn == YOU:
            after = your_turn(translator, game)
        else:
            after = game.apply(bot(game.view(game.turn)))
        if after is None:
            return
        game = after
        yield game


def _check_file(translator: Translator, path: Path) -> None:
    """Refuse a file that cannot be added to, or that holds anything but records."""
    try:
        check_appendable(path)
    except RecordError as error:
        words = translator.say(
            "cannot_add", path=path, fault=complaint(translator, error)
        )
        raise CommandError(words) from None


def _announce(translator: Translator, before: Game, game: Game) -> None:
    if game.previous is not before:
        print(translator.say("dealt_again" if before.turn is None else "undone"))
        return
    action = game.history[-1]
    if action.seat != YOU:
        print(action_words(translator, action))
    elif isinstance(action, Play) and action.move.wilds:  # say which reading it was
        print(translator.say("you_played", move=action.move))
    if game.landlord is not None and before.landlord is None:
        kitty = shown(translator, game.kitty, game.wild)
        print(translator.say("landlord", seat=game.landlord) + kitty)
        if game.wild:
            print(translator.say("wild", ranks=game.wild))
        if game.handicap:
            print(translator.say("handicap_note", count=game.handicap))
    if game.points is not None and game.phase is Phase.OVER:
        points = game.points[YOU]
        print(f"\n{describe(game.score(), translator.lang)}")
        print(
            bold(translator.say("you_win" if points > 0 else "you_lose", points=points))
        )
