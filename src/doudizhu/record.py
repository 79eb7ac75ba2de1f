"""Saving games as JSON that a person can read, and replaying them.

>>> game = Game.deal(1).bid(3)
>>> record.loads(record.dumps(game)) == game
True
"""

import json
import os
import reprlib
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from ._base import files as _files
from ._base.arguments import instance, wrong_type
from ._base.errors import DoudizhuError, Reason, RecordError
from ._game.codec import FORMAT, decode_action, encode_action, encode_cards, format_of
from ._game.game import Game
from ._moves.rules import QQ, Rules, options

__all__ = ["dumps", "loads", "read", "write"]

_MAX_BYTES = 1 << 20
# Far more than the longest game has, and few enough for the JSON parser's stack.
_MAX_BRACKETS = 400
_FIELDS = {
    "format": int,
    "rules": dict,
    "first_bidder": int,
    "hands": list,
    "kitty": str,
    "actions": list,
}
_BLANK = "\ufeff \t\r\n"


def dumps(game: Game) -> str:
    """Return the record of a game in any phase: one line of ASCII JSON.

    >>> record.dumps(Game.deal(1, first_bidder=0).bid(3))
    '{"format": 1, "rules": {...}, ... "actions": [{"seat": 0, "bid": 3}]}'
    """
    hands, kitty = instance("game", game, Game)._dealt
    return json.dumps(
        {
            "format": format_of(game.rules),
            "rules": options(game.rules),
            "first_bidder": game.first_bidder,
            "hands": [encode_cards(hand) for hand in hands],
            "kitty": encode_cards(kitty),
            "actions": [encode_action(action) for action in game.history],
        }
    )


def loads(text: str | bytes) -> Game:
    """Replay one record, checking every action. Layout and key order are free.

    :raises RecordError: if it is malformed, illegal, over 1 MiB or in a newer format.
    """
    if isinstance(text, bytes):
        text = text.decode(_files.encoding_of(text), errors="replace")
    if not isinstance(text, str):
        raise wrong_type("a record", "text", text)
    return _load(text, 1)


def read(path: str | os.PathLike[str]) -> Iterator[Game]:
    """Yield the games of a JSON Lines file, holding only one in memory at a time.

    The file may be UTF-8 or, with a byte-order mark, UTF-16. It may have any line
    endings, blank lines, and indented records that start with ``{`` on its own line.

    :raises RecordError: on reaching a bad record. It names the line.
    :raises OSError: if the file cannot be read.
    """
    with _files.reading(path) as file:
        for line, text in _records(file):
            yield _load(text, line)


def write(path: str | os.PathLike[str], games: Iterable[Game]) -> None:
    """Replace a file with the games, one to a line.

    The file changes all at once at the end, so a failure half-way loses nothing,
    and *games* may be read from the same file.

    :raises OSError: if the file cannot be written.
    """
    with _files.replacing(path) as file:
        for game in games:
            file.write(dumps(game) + "\n")


def _records(file: TextIO) -> Iterator[tuple[int, str]]:
    """Yield the number of each record's first line, and its text."""
    lines = enumerate(iter(lambda: file.readline(_MAX_BYTES + 2), ""), 1)
    for number, line in lines:
        parts, length = [line], len(line)
        depth = int(line.strip(_BLANK) == "{")
        while depth > 0 and length <= _MAX_BYTES and (more := next(lines, (0, ""))[1]):
            parts.append(more)
            length += len(more)
            depth += more.count("{") - more.count("}")  # no valid string has a brace
        if line.strip(_BLANK) or length > _MAX_BYTES:
            yield number, "".join(parts).removesuffix("\n")


def _error(
    problem: object,
    line: int,
    action: int | None = None,
    reason: Reason = Reason.BAD_RECORD,
) -> RecordError:
    place = f"line {line}" + (f", action {action}" if action else "")
    if isinstance(problem, DoudizhuError) and action:
        reason = problem.reason
    return RecordError(f"{place}: {problem}", reason, line=line, action=action)


def _load(text: str, line: int) -> Game:
    data = _parse(text, line)
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is int and version > FORMAT:
        problem = f"format {reprlib.repr(version)} needs a later release of doudizhu"
        raise _error(problem, line, reason=Reason.NEWER_FORMAT)
    try:
        game = _deal(data)
    except (TypeError, ValueError) as error:
        raise _error(error, line) from error
    for number, action in enumerate(data["actions"], 1):
        try:
            game = game.apply(decode_action(action))
        except (TypeError, ValueError) as error:
            raise _error(error, line, number) from error
    return game


def _parse(text: str, line: int) -> Any:
    if len(text) > _MAX_BYTES or len(text.encode(errors="replace")) > _MAX_BYTES:
        raise _error("the record is over 1 MiB", line, reason=Reason.TOO_LONG)
    if text.count("[") + text.count("{") > _MAX_BRACKETS:
        raise _error(
            "the record is nested more deeply, or is longer, than any game", line
        )
    if text.lstrip(_BLANK).startswith("["):
        raise _error("a record must be a JSON object, and not in an array", line)
    try:
        return json.loads(
            text.removeprefix("\ufeff"), object_pairs_hook=_without_repeats
        )
    except json.JSONDecodeError as error:
        cut_off = error.pos >= len(text.strip(_BLANK)) or error.msg.startswith("Unterm")
        problem = "the record is cut off" if cut_off else "the record is not JSON"
        detail = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        raise _error(f"{problem} ({detail})", line + error.lineno - 1) from error
    except ValueError as error:
        raise _error(error, line) from error


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise ValueError(f"the field {reprlib.repr(key)} is there twice")
        data[key] = value
    return data


def _deal(data: object) -> Game:
    if not isinstance(data, dict):
        raise wrong_type("a record", "a JSON object", data)
    for name, cls in _FIELDS.items():
        if name not in data:
            raise ValueError(f"the field {name!r} is missing")
        if type(data[name]) is not cls:
            raise wrong_type(name, f"of type {cls.__name__}", data[name])
    if data["format"] != FORMAT:
        raise ValueError(f"there is no format {reprlib.repr(data['format'])}")
    # Skipping what we do not know would lose it, or replay by the wrong rules.
    unknown = data.keys() - _FIELDS.keys() | data["rules"].keys() - options(QQ).keys()
    if unknown:
        raise ValueError(f"the field {reprlib.repr(min(unknown))} is unknown")
    instance("banned", data["rules"].get("banned", []), list)
    return Game.from_deal(
        [instance("a hand", hand, str) for hand in data["hands"]],
        data["kitty"],
        first_bidder=data["first_bidder"],
        rules=Rules(**data["rules"]),
    )
