"""Finding the records in a file, so that a damaged one costs no other."""

import contextlib
import json
import re
from collections.abc import Iterator
from typing import TextIO

from .._base.errors import RecordError
from . import _encoding as files
from . import _saving as saving
from ._format import FIELDS
from ._parsing import (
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

    A crash can leave zeros or part of a record, which are no reason to refuse it.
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
        problem = "the file does not start with a record, so it may hold something else"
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

    Where a bracket is missing, that takes in the next records too. A very long line,
    such as a whole JSON array, is taken in parts.
    """
    lines: list[str] = []
    number, is_mid_line = 0, False
    first = depth = length = 0
    while line := file.readline(MAX_BYTES + 2):
        number += not is_mid_line
        was_mid_line, is_mid_line = is_mid_line, not line.endswith("\n")
        if was_mid_line and not lines:  # skip the rest of a record that was too long
            line = line[found.start() :] if (found := _START.search(line)) else ""
        bare = line.strip(BLANK)
        if lines:
            depth = max(depth + sum(bracket_steps(line)), 0)
        else:
            first, depth, length = number, int(bare.endswith("{")), 0
            if bare.startswith('"'):  # a field, after a lost opening brace
                depth = 1 + sum(bracket_steps(line))
        lacks_end = bool(lines) and not was_mid_line and not bare.endswith("}")
        goes_on = is_mid_line or depth > 0 or lacks_end
        lines.append(line)
        length += len(line)
        if goes_on and length <= 2 * MAX_BYTES:
            continue
        text, lines = "".join(lines), []
        for start_line, start, end in _spans(first, text):
            if goes_on and start >= length - MAX_BYTES:  # it may not be whole yet
                first, lines, length = start_line, [text[start:]], length - start
                depth = sum(bracket_steps(lines[0]))
                break
            yield start_line, text[start:end]
    text = "".join(lines)
    for start_line, start, end in _spans(first, text):
        yield start_line, text[start:end]


def _spans(number: int, text: str) -> Iterator[tuple[int, int, int]]:
    """Yield the line, start and end of each record, good or damaged, in some text.

    The text itself starts at the line *number*.
    """
    is_one = text.rstrip(BLANK).endswith("}") or len(text) > MAX_BYTES
    if is_one and not _START.search(text, 1):
        yield number, 0, len(text)
        return
    start = end = 0
    while found := _NOT_BLANK.search(text, end):
        number += text.count("\n", start, found.start())
        start = found.start()
        end = _end_of_object(text, start)
        if between := end > start and _BETWEEN_RECORDS.match(text, end):
            yield number, start, end
            end = between.end()
        else:
            following = _START.search(text, max(end, start + 1))
            end = following.start() if following else len(text)
            yield number, start, end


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
