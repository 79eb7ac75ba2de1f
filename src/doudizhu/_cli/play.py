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


def play(args: Namespace, tr: Translator) -> None:
    deals = None if args.deals is None else integer("--deals", args.deals, 1)
    if args.save:
        _check_file(tr, args.save)  # find out now, and not after the game
    rules = rules_of(args)
    names = [tr.say("bot", number=seat) for seat in range(1, rules.players)]
    tr = Translator(tr.lang, [tr.say("you"), *names])
    bot = built_in(args.level, args.seed)
    seeds, totals = _seeds(args.seed), (0,) * rules.players
    if args.show_early and rules.stakes.early_show is None:
        raise not_in_these_rules("--show-early")
    open_hands = [YOU] if args.show_early else []
    game = Game.deal(next(seeds), open_hands=open_hands, rules=rules)
    print(play_help(tr, rules), end="\n\n")
    for number in itertools.count(1):
        game = _play_and_save(tr, game, _moments(tr, game, seeds, bot), args.save)
        if game.points is None:
            return
        totals = tuple(map(sum, zip(totals, game.points, strict=True)))
        if number > 1:
            points = points_words(tr, totals)
            print(bold(tr.say("totals", deals=number, points=points)))
        if number == deals or (deals is None and not _wants_another(tr)):
            return
        print()
        game = game.next_deal(next(seeds), open_hands=open_hands)


def _seeds(seed: int | None) -> Iterator[int | None]:
    while True:
        yield seed
        seed = None if seed is None else random_number(seed)


def _wants_another(tr: Translator) -> bool:
    answer = None
    with contextlib.suppress(EOFError):  # between deals, no game is lost
        while answer is None and sys.stdin.isatty():
            typed, control = ask(tr, tr.say("ask_again"))
            answer = (
                control == "again" if control in ("again", "quit") else yes_or_no(typed)
            )
    return bool(answer)


def _play_and_save(
    tr: Translator, game: Game, moments: Iterator[Game], path: Path | None
) -> Game:
    """Play until the game is over or you quit. Whatever happens, save it."""
    with stopping_once() as hold_signals:
        try:
            try:
                for after in moments:
                    before, game = game, after
                    _announce(tr, before, game)
            finally:
                hold_signals()
        finally:  # this runs even if a signal comes just before signals are held
            if path:
                record.append(path, game)
                print(tr.say("saved", path=path))
    return game


def _moments(
    tr: Translator, game: Game, seeds: Iterator[int | None], bot: Bot
) -> Iterator[Game]:
    """Yield the game after each step."""
    while game.phase is not Phase.OVER:
        after: Game | None
        if game.turn is None:
            after = game.next_deal(next(seeds))
        elif game.turn == YOU:
            after = your_turn(tr, game)
        else:
            after = game.apply(bot(game.view(game.turn)))
        if after is None:
            return
        game = after
        yield game


def _check_file(tr: Translator, path: Path) -> None:
    """Refuse a file that cannot be added to, or that holds anything but records."""
    try:
        check_appendable(path)
    except RecordError as error:
        words = tr.say("cannot_add", path=path, fault=complaint(tr, error))
        raise CommandError(words) from None


def _announce(tr: Translator, before: Game, game: Game) -> None:
    if game.previous is not before:
        print(tr.say("dealt_again" if before.turn is None else "undone"))
        return
    action = game.history[-1]
    if action.seat != YOU:
        print(action_words(tr, action))
    elif isinstance(action, Play) and action.move.wilds:  # say which reading it was
        print(tr.say("you_played", move=action.move))
    if game.landlord is not None and before.landlord is None:
        kitty = shown(tr, game.kitty, game.wild)
        print(tr.say("landlord", seat=game.landlord) + kitty)
        if game.wild:
            print(tr.say("wild", ranks=game.wild))
        if game.handicap:
            print(tr.say("handicap_note", count=game.handicap))
    if game.points is not None and game.phase is Phase.OVER:
        points = game.points[YOU]
        print(f"\n{describe(game.score(), tr.lang)}")
        print(bold(tr.say("you_win" if points > 0 else "you_lose", points=points)))
