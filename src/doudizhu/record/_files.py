"""Finding the records in a file, so that a damaged one costs no other."""

import contextlib
import json
import re
from collections.abc import Iterator
from typing import TextIO

from .._base import files, saving
from .._base.errors import RecordError
from ._format import FIELDS
from ._text import (
    BLANK,
    MAX_BYTES,
    MAX_DEPTH,
    STRING,
    bracket_steps,
    compressed,
    parse_json,
    record_error,
)

# A record starts with one of its own fields. Inside it, only the meta can look so.
_START = re.compile(r'\{\s*"(?:' + "|".join(FIELDS) + r')"\s*:')
_TOKEN = re.compile(rf"{STRING}|(?P<opens>[\[{{])|(?P<closes>[\]}}])")
_NOT_BLANK = re.compile(f"[^{BLANK}]")
_BETWEEN_RECORDS = re.compile(rf"[{BLANK},\]]*(?:\n|\Z|(?=\{{))")
# A line that starts as ``dumps`` writes one, and is not an item of an array.
_OUR_LINE = re.compile(r'(?:\A|[^\s,\[]\s*\n)\{"format": \d+, "rules": \{')
_HEAD_LENGTH = 4096


def texts_in(path: files.FilePath) -> Iterator[tuple[int, str]]:
    """Yield the number of each record's first line, and its text."""
    with _opened(path) as file:
        for number, text in _records(file):
            yield number, text.removesuffix("\n")


def check_appendable(path: files.FilePath) -> None:
    """Refuse a file that cannot be added to, or that starts with something else.

    A damaged record, or the zeros that a crash can leave, are no reason to refuse it.
    """
    if not saving.prepare_to_append(path):
        return
    with _opened(path) as file:
        head = file.read(_HEAD_LENGTH).strip(BLANK + "\0")
    if not head or _OUR_LINE.search(head):
        return
    with _opened(path) as file:
        _, first = next(_records(file))
    try:
        data = parse_json(first, 1)
        is_record = isinstance(data, dict) and data.keys() >= {"format", "hands"}
    except RecordError:
        squeezed = re.sub(r"[\s\0]", "", first.strip(BLANK))
        is_record = '{"format":'.startswith(squeezed) or bool(_START.match(squeezed))
    if not is_record:
        problem = "the file holds something other than records, one to a line"
        raise record_error("not_a_record_file", problem, 1)


@contextlib.contextmanager
def _opened(path: files.FilePath) -> Iterator[TextIO]:
    try:
        with files.opened_text(path) as file:
            yield file
    except files.CompressedError as error:
        raise compressed(error) from None


def _records(file: TextIO) -> Iterator[tuple[int, str]]:
    """Take a line at a time, but an indented record's lines until its brackets close.

    Where a bracket is missing, that takes in the next records too.
    """
    lines: list[str] = []
    first = depth = length = 0
    for number, line in enumerate(_lines(file), 1):
        bare = line.strip(BLANK)
        if not lines:
            first, depth, length = number, int(bare.endswith("{")), 0
        if not lines and bare.startswith('"'):  # a field, after a lost opening brace
            depth = 1 + sum(bracket_steps(line))
        elif lines:
            depth = max(depth + sum(bracket_steps(line)), 0)
        goes_on = depth > 0 or (bool(lines) and not bare.endswith("}"))
        lines.append(line)
        length += len(line)
        if goes_on and length <= MAX_BYTES:
            continue
        records, lines = [*_separated(first, "".join(lines))], []
        if goes_on and len(records) > 1:  # the last of them may not be whole yet
            first, text = records.pop()
            lines, depth, length = [text], sum(bracket_steps(text)), len(text)
        yield from records
    yield from _separated(first, "".join(lines))


def _lines(file: TextIO) -> Iterator[str]:
    """Yield each line, but of one that is too long only enough to show that."""
    while line := file.readline(MAX_BYTES + 2):
        yield line if len(line) <= MAX_BYTES + 1 else line.removesuffix("\n") + "\n"
        while line and not line.endswith("\n"):
            line = file.readline(MAX_BYTES)


def _separated(number: int, text: str) -> Iterator[tuple[int, str]]:
    """Cut text, which starts at the line *number*, into good and damaged records."""
    is_one = text.rstrip(BLANK).endswith("}") or len(text) > MAX_BYTES
    if is_one and not _START.search(text, 1):
        yield number, text
        return
    start = end = 0
    while found := _NOT_BLANK.search(text, end):
        number += text.count("\n", start, found.start())
        start = found.start()
        end = _end_of_object(text, start)
        if between := end > start and _BETWEEN_RECORDS.match(text, end):
            yield number, text[start:end]
            end = between.end()
        else:
            following = _START.search(text, max(end, start + 1))
            end = following.start() if following else len(text)
            yield number, text[start:end]


def _end_of_object(text: str, start: int) -> int:
    """Return where a JSON object ends, or *start* if no good one starts there."""
    depth = 0
    for token in _TOKEN.finditer(text, start) if text[start] == "{" else ():
        depth += bool(token["opens"]) - bool(token["closes"])
        if depth == 0:
            with contextlib.suppress(ValueError):
                json.loads(text[start : token.end()])
                return token.end()
        if not 0 < depth <= MAX_DEPTH:
            break
    return start
