"""Reading positions, from the arguments or from a file that has one on each line."""

import contextlib
import copy
import csv
import io
import re
import shlex
import sys
import unicodedata
from argparse import Namespace
from pathlib import Path
from typing import TextIO, cast

from .. import DoudizhuError, Position
from .._words.translator import Translator
from ..record._encoding import has_bad_bytes, opened_text, text_of
from .commands import CommandError, rules_of
from .parser import LineParser

_LONGEST_LINE = 2000
_MARKS = "|/;,\t"  # the separators that people put between hands
_COMMA_BESIDE_TWO_CARDS = f"[^{_MARKS}]{{2}},|,[^{_MARKS}]{{2}}"  # as in KK,A


def position_of(args: Namespace) -> Position:
    return Position(
        args.hand,
        turn=args.turn,
        last=" ".join(args.last),
        passes=args.passes,
        handicap=args.handicap,
        wild=args.wild,
        rules=rules_of(args),
    )


def positions_in(args: Namespace, tr: Translator) -> dict[int, Position]:
    """Return the positions in ``--file`` by their line numbers."""
    parser, positions = LineParser(tr), {}
    with _opened(args.file) as file:
        lines = iter(lambda: file.readline(_LONGEST_LINE + 1), "")
        for number, line in enumerate(lines, 1):
            try:
                if words := _words(line, tr):
                    positions[number] = position_of(parser.read(words, copy.copy(args)))
            except (DoudizhuError, CommandError) as error:
                text = tr.say("on_line", number=number, text=error)
                raise CommandError(text) from None
    if not positions:
        raise CommandError(tr.say("no_positions", path=args.file))
    return positions


def _opened(path: Path) -> contextlib.AbstractContextManager[TextIO]:
    if str(path) != "-":
        return opened_text(path)
    if not isinstance(sys.stdin, io.TextIOWrapper):  # it has no bytes to decode
        return contextlib.nullcontext(sys.stdin)
    return text_of(cast("io.BufferedReader", sys.stdin.buffer))  # ignoring the locale


def _words(line: str, tr: Translator) -> list[str]:
    """Split a line as a shell would, or at the marks that people put between hands."""
    if len(line) > _LONGEST_LINE:
        raise CommandError(tr.say("long_line"))
    line = unicodedata.normalize("NFKC", line).replace("\ufeff", "").partition("#")[0]
    if has_bad_bytes(line):
        raise CommandError(tr.say("not_unicode"))
    line = re.sub("[“”]", '"', line)
    hands, dashes, options = line.partition("--")
    try:
        return [*_hands(hands, tr), *shlex.split(dashes + options)]
    except ValueError:
        raise CommandError(tr.say("open_quote")) from None


def _hands(text: str, tr: Translator) -> list[str]:
    """Split at the one kind of mark that the text has, or else at spaces."""
    # A spreadsheet may leave separators at the end of a row.
    text = re.sub(r"\s*([|/;,])\s*", r"\1", text.strip()).rstrip(f"{_MARKS} ")
    hands = shlex.split(text)  # this also refuses an open quotation mark
    bare = re.sub(r""""[^"]*"|'[^']*'""", "x", text).replace("10", "T")
    marks = [mark for mark in _MARKS if mark in bare]
    if len(marks) > 1 and not re.search(_COMMA_BESIDE_TWO_CARDS, bare):
        marks = [mark for mark in marks if mark != ","]  # as in 3,K,K | A
    # Commas and spaces both go between cards too, so 3 KK, A may be two hands or three.
    if len(marks) > 1 or (marks == [","] and " " in bare):
        raise CommandError(tr.say("mixed_marks"))
    if marks:
        (cells,) = csv.reader([text], delimiter=marks[0], skipinitialspace=True)
        hands = [" ".join(shlex.split(cell)) for cell in cells]
    if not all(map(str.strip, hands)):
        raise CommandError(tr.say("empty_hand"))
    return hands
