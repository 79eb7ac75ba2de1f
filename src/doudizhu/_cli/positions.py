"""Reading positions, from the arguments or from a file that has one a line."""

import contextlib
import copy
import re
import shlex
import sys
import unicodedata
from argparse import Namespace
from collections.abc import Iterable

from .._base.errors import DoudizhuError
from .._base.files import CompressedError, opened_text
from .._play.position import Position
from ..record._text import compressed
from .commands import rules_of
from .parser import LineParser
from .phrases import CommandError, Voice

_LONGEST_LINE = 2000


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


def positions_in(args: Namespace, voice: Voice) -> dict[int, Position]:
    """Return the positions in ``--file`` by their line numbers."""
    is_piped = str(args.file) == "-"
    try:
        with (
            contextlib.nullcontext(sys.stdin)
            if is_piped
            else opened_text(args.file) as file
        ):
            lines = iter(lambda: file.readline(_LONGEST_LINE + 1), "")
            positions = dict(_read(lines, args, voice))
    except CompressedError as error:
        raise compressed(error) from None
    if not positions:
        raise CommandError(voice.tell("no_positions", path=args.file))
    return positions


def _read(
    lines: Iterable[str], args: Namespace, voice: Voice
) -> Iterable[tuple[int, Position]]:
    parser = LineParser(voice)
    for number, line in enumerate(lines, 1):
        try:
            if words := _words(line, voice):
                yield number, position_of(parser.read(words, copy.copy(args)))
        except (DoudizhuError, CommandError) as error:
            text = voice.complaint(error)
            raise CommandError(
                voice.tell("on_line", number=number, text=text)
            ) from None


def _words(line: str, voice: Voice) -> list[str]:
    """Split a line as a shell would, or at the marks that people put between hands."""
    if len(line) > _LONGEST_LINE:
        raise CommandError(voice.tell("long_line"))
    line = unicodedata.normalize("NFKC", line).replace("\ufeff", "").partition("#")[0]
    if "\ufffd" in line:
        raise CommandError(voice.tell("not_unicode"))
    line = re.sub("[“”]", '"', line)
    hands, dashes, options = line.partition("--")
    try:
        for marks in ("[|/;\t]", None, ","):
            cells = _cells(hands.strip(), marks)
            if len(cells) > 1:
                break
        return [*cells, *shlex.split(dashes + options)]
    except ValueError:
        raise CommandError(voice.tell("open_quote")) from None


def _cells(text: str, marks: str | None) -> list[str]:
    if marks is None:
        return shlex.split(text)
    cells = (" ".join(shlex.split(cell)) for cell in re.split(marks, text))
    return list(filter(None, cells))
