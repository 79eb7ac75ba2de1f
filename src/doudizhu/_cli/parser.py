"""The commands' arguments and help."""

import argparse
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NoReturn, TypeVar

from .. import BACKEND, Kind, Role, __version__
from .._moves.rules import PRESETS, QQ
from .._play.role import PEASANTS, ROLES
from . import console

T = TypeVar("T")

# For each command: what it does, and examples.
_COMMANDS = {
    "classify": (
        "name the move that some cards make",
        "8 8 6 8",
        "333444555666 --json",
    ),
    "moves": (
        "list the legal moves of a hand",
        "34999KKKK --last 8886",
        "559KKKK --last 4 --hints",
    ),
    "score": (
        "score a game",
        "--base 3 --winner landlord --bombs 1 --doubled down",
        "--base 2 --fled up",
    ),
    "solve": (
        "find out who wins an endgame",
        "346T222 679TTK --turn down",
        "345667 479QR 7TQK2 --turn down --all",
    ),
    "play": ("play against two bots", "--save games.jsonl", "--seed 7 --rules douzero"),
    "replay": ("check and list the games in a record file", "games.jsonl"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {console.one_line(message)} (see --help)\n")


def _one_of(choices: Mapping[str, T]) -> Callable[[str], T]:
    """Return an argument type that minds neither case nor dashes."""

    def squash(text: str) -> str:
        return text.lower().replace("-", "").replace("_", "")

    def convert(text: str) -> T:
        for name, value in choices.items():
            if squash(name) == squash(text):
                return value
        raise argparse.ArgumentTypeError(
            f"{text!r} is not one of {', '.join(choices).lower()}"
        )

    return convert


def _examples(names: Sequence[str], most: int) -> str:
    lines = [
        f"  doudizhu {name} {line}"
        for name in names
        for line in _COMMANDS[name][1 : 1 + most]
    ]
    return "\n".join(["examples:", *lines])


def make_parser() -> argparse.ArgumentParser:
    # Without abbreviations, a new flag can never break an old command line.
    top = _Parser(
        prog="doudizhu",
        description="Dou Dizhu by QQ's rules. Cards are 3456789TJQKA2, low to high,\n"
        "then B and R for the jokers. 10 works for T.",
        epilog=_examples(list(_COMMANDS), 1),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    top.add_argument(
        "--version",
        action="version",
        version=f"doudizhu {__version__} ({BACKEND} back end)",
    )
    adder = top.add_subparsers(dest="command", metavar="COMMAND")
    add = {
        name: adder.add_parser(
            name,
            help=about,
            description=about.capitalize() + ".",
            epilog=_examples([name], 2),
            formatter_class=top.formatter_class,
            allow_abbrev=False,
        )
        for name, (about, *_) in _COMMANDS.items()
    }
    role = _one_of(
        {role.name: role for role in ROLES} | {role.value: role for role in PEASANTS}
    )

    add["classify"].add_argument("cards", nargs="+", help="the cards, in any order")

    add["moves"].add_argument("hand", nargs="*", help="the cards held")
    add["moves"].add_argument(
        "--hints", action="store_true", help="best first, without the pass"
    )

    option = add["score"].add_argument
    option("--base", type=int, required=True, metavar="N", help="the winning bid")
    ending = add["score"].add_mutually_exclusive_group(required=True).add_argument
    ending("--winner", type=str.lower, choices=["landlord", "peasants"], help="who won")
    ending("--fled", type=role, metavar="ROLE", help="who left: landlord, down or up")
    option(
        "--bombs", type=int, default=0, metavar="N", help="bombs, the rocket included"
    )
    option("--spring", action="store_true", help="it was a spring or an anti-spring")
    option("--shown", action="store_true", help="the landlord showed their hand")
    option(
        "--doubled",
        type=role,
        nargs="+",
        action="extend",
        default=[],
        metavar="ROLE",
        help="who doubled: down, up, or down up",
    )

    option = add["solve"].add_argument
    option(
        "hand",
        nargs="*",
        metavar="HAND",
        help="the landlord's, down's and, if there are three, up's",
    )
    option(
        "--turn",
        type=role,
        default=Role.LANDLORD,
        metavar="ROLE",
        help="who moves: landlord (default), down or up",
    )
    option("--passes", type=int, default=0, metavar="N", help="passes since --last")
    option("--all", action="store_true", help="list every winning move too")
    option(
        "--timeout",
        type=float,
        metavar="SECONDS",
        help="give up on a search after this",
    )

    add["play"].add_argument("--seed", type=int, metavar="N", help="choose the deal")
    add["play"].add_argument(
        "--save", type=Path, metavar="FILE", help="add the game's record to this file"
    )

    add["replay"].add_argument(
        "file", type=Path, help="records, as doudizhu.record writes them"
    )

    for name in ("moves", "solve"):
        add[name].add_argument(
            "--last", nargs="+", default=[], metavar="CARDS", help="the play to beat"
        )
    for name in ("classify", "moves", "solve", "play"):
        option = add[name].add_argument
        option(
            "--rules",
            type=_one_of(PRESETS),
            default=QQ,
            metavar="NAME",
            help=f"{', '.join(PRESETS).lower()} (default: qq)",
        )
        option(
            "--ban",
            type=_one_of(Kind.__members__),
            action="append",
            default=[],
            metavar="KIND",
            help="leave out a kind of move, such as four_with_pairs",
        )
    for name in add.keys() - {"play"}:
        add[name].add_argument(
            "--json", action="store_true", help="print JSON, one answer a line"
        )
    return top
