"""Finding the records in a file, and reading one as JSON, within limits."""

import itertools
import json
import re
import reprlib
from collections.abc import Iterator
from typing import Any, TextIO

from .._base.errors import DoudizhuError, Reason, RecordError

MAX_BYTES = 1 << 20
# The JSON parser recurses, so this is what keeps it within a small thread's stack.
MAX_DEPTH = 32
BLANK = "\ufeff \t\r\n"
_STRING = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"?'  # which may be cut off
_ONE_LINE_RECORD = '{"format":'


def record_error(
    problem: object,
    line: int,
    action: int | None = None,
    reason: Reason = Reason.BAD_RECORD,
) -> RecordError:
    place = f"line {line}" + (f", action {action}" if action else "")
    if isinstance(problem, DoudizhuError) and action:
        reason = problem.reason
    return RecordError(f"{place}: {problem}", reason, line=line, action=action)


def record_texts(file: TextIO) -> Iterator[tuple[int, str]]:
    """Yield the number of each record's first line, and its text."""
    parts: list[str] = []  # the lines so far of an indented record
    first = depth = length = 0
    for number, line in enumerate(_lines(file), 1):
        if parts and line.startswith(_ONE_LINE_RECORD):  # the one before was cut off
            yield first, "".join(parts).removesuffix("\n")
            parts = []
        if not parts and line.strip(BLANK) != "{":
            if line.strip(BLANK) or len(line) > MAX_BYTES:
                yield number, line.removesuffix("\n")
            continue
        if not parts:
            first, depth, length = number, 0, 0
        parts.append(line)
        length += len(line)
        depth += sum(_bracket_steps(line))
        if depth <= 0 or length > MAX_BYTES:
            yield first, "".join(parts).removesuffix("\n")
            parts = []
    if parts:
        yield first, "".join(parts).removesuffix("\n")


def _lines(file: TextIO) -> Iterator[str]:
    """Yield each line, but of one that is too long only enough to show that."""
    while line := file.readline(MAX_BYTES + 2):
        yield line
        while line and not line.endswith("\n"):
            line = file.readline(MAX_BYTES)


def _bracket_steps(text: str) -> list[int]:
    """Return 1 for each opening bracket and -1 for each closing one."""
    brackets = re.findall(r"[\[\]{}]", re.sub(_STRING, "", text))
    return [1 if bracket in "[{" else -1 for bracket in brackets]


def parse_json(text: str, line: int) -> Any:
    if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
        raise record_error("the record is over 1 MiB", line, reason=Reason.TOO_LONG)
    if max(itertools.accumulate(_bracket_steps(text)), default=0) > MAX_DEPTH:
        raise record_error(f"the record is nested more than {MAX_DEPTH} deep", line)
    if text.lstrip(BLANK).startswith("["):
        raise record_error("a record must be a JSON object, and not in an array", line)
    try:
        return json.loads(
            text.removeprefix("\ufeff"), object_pairs_hook=_without_repeats
        )
    except json.JSONDecodeError as error:
        cut_off = error.pos >= len(text.strip(BLANK)) or error.msg.startswith("Unterm")
        problem = "the record is cut off" if cut_off else "the record is not JSON"
        detail = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        raise record_error(f"{problem} ({detail})", line + error.lineno - 1) from error
    except ValueError as error:
        raise record_error(error, line) from error


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise ValueError(f"the field {reprlib.repr(key)} is there twice")
        data[key] = value
    return data
