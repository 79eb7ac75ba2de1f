"""The commands' arguments."""

import argparse
import contextlib
import functools
import re
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from .. import BACKEND, Bidding, Role, Rules, __version__
from .._base.strings import columns, one_line
from .._rules.rules import PRESETS, QQ
from .._words.translator import Translator
from . import values
from .commands import CommandError
from .console import wrapped

T = TypeVar("T")


class _Formatter(argparse.HelpFormatter):
    def __init__(self, usage_word: str, prog: str) -> None:
        super().__init__(prog)
        self.usage_word, self.stand_in = usage_word, "\0" * columns(usage_word)

    def add_usage(
        self,
        usage: str | None,
        actions: Iterable[argparse.Action],
        groups: Iterable[Any],
        prefix: str | None = None,
    ) -> None:
        # argparse counts characters and not columns, so give it a stand-in word.
        super().add_usage(
            usage, actions, groups, self.stand_in if prefix is None else prefix
        )

    def format_help(self) -> str:
        return super().format_help().replace(self.stand_in, self.usage_word, 1)

    def _split_lines(self, text: str, width: int) -> list[str]:
        return wrapped(text, width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        """Wrap a paragraph, but leave whole the commands, which are indented."""
        return "\n".join(
            line if line.startswith(" ") else "\n".join(wrapped(line, width))
            for line in text.splitlines()
        )


@contextlib.contextmanager
def _translated(tr: Translator) -> Iterator[None]:
    """Translate argparse's own messages, which it passes through gettext as ``_``."""
    original, messages = vars(argparse)["_"], tr.language.builtin
    vars(argparse)["_"] = lambda message: messages.get(message, message)
    try:
        yield
    finally:
        vars(argparse)["_"] = original


class Parser(argparse.ArgumentParser):
    """A parser whose help and errors are in the translator's language."""

    def __init__(self, tr: Translator, command: str, **options: Any) -> None:
        self.tr, self.command = tr, command
        # Without abbreviations, a new flag can never break an old command line.
        super().__init__(
            formatter_class=functools.partial(_Formatter, tr.say("usage")),
            allow_abbrev=False,
            add_help=False,
            **options,
        )

    def take(self, *names: str, group: Any = None, **options: Any) -> None:
        """Add an argument, with its help."""
        helps, name = self.tr.language.arguments, names[-1]
        presets = self.tr.joined("and", PRESETS).lower()
        about = helps.get(f"{self.command} {name}") or helps[name]
        (group or self).add_argument(
            *names, help=about.format(presets=presets), **options
        )

    def one_of(
        self, listed: Mapping[str, T], *more: Mapping[str, T]
    ) -> Callable[[str], T]:
        """Return an argument type that takes the *listed* names, and some *more*."""

        def convert(text: str) -> T:
            value = values.look_up(text, listed, *more)
            if value is None:
                raise self._not_one_of(text, listed)
            return value

        return convert

    def bot_name(self, text: str) -> str:
        if values.look_up(text, values.BOTS) or re.fullmatch(r"[\w.-]+:\w+", text):
            return text
        raise self._not_one_of(text, ["random", "basic", "search", "module:name"])

    def language(self, text: str) -> str:
        if lang := values.language_named(text):
            return lang
        raise self._not_one_of(text, ["en", "zh"])

    def _not_one_of(self, text: str, names: Iterable[str]) -> Exception:
        tr = self.tr
        shown = [name for name in names if name.isascii() or not tr.is_english]
        choices = tr.joined("and", shown).lower()
        problem = tr.say("not_one_of", text=text, choices=choices)
        return argparse.ArgumentTypeError(problem)

    def error(self, message: str) -> NoReturn:
        problem = self.tr.say("see_help", problem=message)
        self.exit(2, f"{self.prog}: {problem}\n")

    def refuse(self, phrase: str) -> NoReturn:
        self.error(self.tr.say(phrase))

    def check_cards(self, args: argparse.Namespace) -> None:
        if getattr(args, "hand", None) == []:
            # --last takes every word after it. If it took two, the second is the hand.
            if args.command != "moves" or len(args.last) != 2:
                self.refuse("hand_first")
            args.hand = [args.last.pop()]
        if getattr(args, "wild", "") is None and args.rules.wild_ranks:
            self.refuse("which_wild")


class LineParser(Parser):
    """Reads a line of ``solve --file``, which has the arguments of a position."""

    def __init__(self, tr: Translator) -> None:
        super().__init__(tr, "solve")
        _add_position(self)
        _add_rules(self, QQ)

    def error(self, message: str) -> NoReturn:
        raise CommandError(one_line(message))

    def read(self, words: list[str], defaults: Namespace) -> Namespace:
        with _translated(self.tr):
            args = self.parse_args(words, defaults)
        self.check_cards(args)
        return args


def parse_arguments(tr: Translator, argv: Sequence[str]) -> Namespace | None:
    """Return the arguments. Without a command, print the help and return None."""
    with _translated(tr):
        parser = _make_parser(tr)
        args = parser.parse_args(argv)
    if args.command is None:
        parser.print_help()
        return None
    if args.command != "solve" or args.file is None:
        parser.check_cards(args)
    elif args.hand or args.all or args.play:
        parser.refuse("file_alone")
    if args.command == "score" and args.base is None:
        if args.rules.bidding is Bidding.POINTS:
            parser.refuse("base_needed")
        args.base = 1
    if args.command == "replay" and args.timeout is not None and not args.review:
        parser.refuse("timeout_alone")
    if args.command == "solve" and args.play and (args.json or args.all):
        parser.refuse("play_alone")
    return args


def _make_parser(tr: Translator) -> Parser:
    say, commands = tr.say, tr.language.commands

    def examples(names: Iterable[str], most: int) -> str:
        lines = [
            f"  doudizhu {n} {x}" for n in names for x in commands[n][1 : 1 + most]
        ]
        return "\n".join([say("examples"), *lines])

    texts = {"description": say("about"), "epilog": examples(commands, 1)}
    top = Parser(tr, "", prog="doudizhu", **texts)
    adder = top.add_subparsers(dest="command", metavar="COMMAND")
    add = {
        name: adder.add_parser(
            name,
            tr=tr,
            command=name,
            help=about,
            description=about.capitalize() + say("full_stop"),
            epilog=examples([name], 2),
        )
        for name, (about, *_) in commands.items()
    }
    for parser in (top, *add.values()):
        parser.take("-h", "--help", action="help")
        parser.take("--lang", type=parser.language, metavar="LANG")
    version = f"doudizhu {__version__} ({BACKEND} back end)"
    top.take("--version", action="version", version=version)
    add["classify"].take("cards", nargs="+")
    add["moves"].take("hand", nargs="*")
    add["moves"].take("--hints", action="store_true")
    add["moves"].take("--handicap", type=int, metavar="N")
    add["moves"].take("--last", nargs="+", default=[], metavar="CARDS")
    _add_score(add["score"])
    _add_solve(add["solve"])
    add["play"].take("--seed", type=int, metavar="N")
    add["play"].take("--deals", type=int, metavar="N")
    add["play"].take("--save", type=Path, metavar="FILE")
    add["play"].take("--show-early", action="store_true")
    level = top.one_of(values.LEVELS, values.BOTS)
    add["play"].take("--level", type=level, default="normal")
    _add_duel(add["duel"])
    add["replay"].take("file", type=Path)
    add["replay"].take("--review", action="store_true")
    add["replay"].take("--timeout", type=float, metavar="SECONDS")
    for name, parser in add.items():
        _add_rules(parser, {"replay": None, "duel": Rules.DOUZERO}.get(name, QQ))
        if name != "play":
            parser.take("--json", action="store_true")
    return top


def _add_rules(parser: Parser, default: Rules | None) -> None:
    rules = parser.one_of(values.RULES, values.OTHER_RULES_NAMES)
    parser.take("--rules", type=rules, default=default, metavar="NAME")
    if parser.command in ("classify", "moves", "solve", "play"):
        kind = parser.one_of(values.KINDS, values.OTHER_KIND_NAMES)
        parser.take("--ban", type=kind, action="append", default=[], metavar="KIND")
    if parser.command in ("classify", "moves", "solve"):
        parser.take("--wild", metavar="RANKS")


def _add_score(parser: Parser) -> None:
    take, role = parser.take, parser.one_of(values.ROLE_NAMES)
    take("--base", type=int, metavar="N")
    ending = parser.add_mutually_exclusive_group(required=True)
    take("--winner", group=ending, type=parser.one_of(values.WINNERS), metavar="SIDE")
    take("--fled", group=ending, type=role, metavar="ROLE")
    bombs = parser.add_mutually_exclusive_group()
    take("--bombs", group=bombs, type=int, default=0, metavar="N")
    take("--bomb", group=bombs, action="append", default=[], metavar="CARDS")
    take("--grabs", type=int, default=0, metavar="N")
    take("--spring", action="store_true")
    take("--shown", action="store_true")
    take("--shown-early", action="store_true")
    for name in ("--doubled", "--super-doubled"):
        take(name, type=role, nargs="+", action="extend", default=[], metavar="ROLE")


def _add_duel(parser: Parser) -> None:
    for name in "ab":
        parser.take(name, type=parser.bot_name, metavar=name.upper())
    for name, default in [("--deals", 1000), ("--seed", 0), ("--jobs", 1)]:
        parser.take(name, type=int, default=default, metavar="N")


def _add_position(parser: Parser) -> None:
    take, role = parser.take, parser.one_of(values.ROLE_NAMES)
    take("hand", nargs="*", metavar="HAND")
    take("--turn", type=role, default=Role.LANDLORD, metavar="ROLE")
    take("--last", nargs="+", default=[], metavar="CARDS")
    take("--passes", type=int, default=0, metavar="N")
    take("--handicap", type=int, metavar="N")


def _add_solve(parser: Parser) -> None:
    _add_position(parser)
    take = parser.take
    take("--file", type=Path, metavar="FILE")
    take("--threads", type=int, default=1, metavar="N")
    take("--all", action="store_true")
    take("--play", action="store_true")
    take("--timeout", type=float, metavar="SECONDS")
