"""Finding the records in a file, so that a damaged one does not hide the next."""

import contextlib
import json
import re
from collections.abc import Iterator
from typing import TextIO

from .._base.errors import RecordError
from ._encoding import FilePath, opened_text
from ._format import RecordDict
from ._parsing import (
    BLANK,
    MAX_BYTES,
    MAX_DEPTH,
    STRING,
    bracket_steps,
    parse_json,
    record_error,
)
from ._saving import prepare_to_append

# A record starts with one of its own fields. Inside one, only its meta can too.
_START = re.compile(r'\{\s*"(?:' + "|".join(RecordDict.__annotations__) + r')"\s*:')
_TOKEN = re.compile(rf"{STRING}|(?P<opens>[\[{{])|(?P<closes>[\]}}])")
_NOT_BLANK = re.compile(f"[^{BLANK}]")
_BETWEEN_RECORDS = re.compile(rf"[{BLANK},\]]*(?:\n|\Z|(?=\{{))")
# A line that starts as ``dumps`` writes one, and is not an item of an array.
_OUR_LINE = re.compile(r'(?:\A|[^\s,\[]\s*\n)\{"format": \d+, "rules": \{')
_HEAD_LENGTH = 4096


def texts_in(path: FilePath) -> Iterator[tuple[int, str]]:
    """Yield the number of each record's first line, and its text."""
    with opened_text(path) as file:
        for number, text in _records(file):
            yield number, text.removesuffix("\n")


def check_appendable(path: FilePath) -> None:
    """Refuse a file that cannot be added to, or that starts with something else.

    A crash can leave zeros or part of a record, and such a file is accepted.
    """
    if not prepare_to_append(path):
        return
    with opened_text(path) as file:
        head = file.read(_HEAD_LENGTH).strip(BLANK + "\0")
    if not head or _OUR_LINE.search(head):
        return
    with opened_text(path) as file:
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


def _records(file: TextIO) -> Iterator[tuple[int, str]]:
    """Yield each record's line number and text.

    Most records are one line. Lines are collected into a chunk while a record is
    unfinished, as an indented one is, and ``_spans`` then finds the records in the
    chunk. It has several if a closing bracket was lost, or if they are in an array.
    """
    chunk: list[str] = []
    first = depth = length = 0  # its first line, open brackets and characters
    number, is_mid_line = 0, False  # a very long line is read in several parts
    while line := file.readline(MAX_BYTES + 2):
        number += not is_mid_line
        was_mid_line, is_mid_line = is_mid_line, not line.endswith("\n")
        if was_mid_line and not chunk:  # skip the rest of a record that was too long
            line = line[found.start() :] if (found := _START.search(line)) else ""
        bare = line.strip(BLANK)
        if chunk:
            depth = max(depth + sum(bracket_steps(line)), 0)
        elif bare.startswith('"'):  # a field, after an opening brace that was lost
            first, depth, length = number, 1 + sum(bracket_steps(line)), 0
        else:
            first, depth, length = number, int(bare.endswith("{")), 0
        lacks_end = bool(chunk) and not was_mid_line and not bare.endswith("}")
        is_unfinished = is_mid_line or depth > 0 or lacks_end
        chunk.append(line)
        length += len(line)
        if is_unfinished and length <= 2 * MAX_BYTES:
            continue
        text, chunk = "".join(chunk), []
        for line_number, start, end in _spans(first, text):
            if is_unfinished and start >= length - MAX_BYTES:
                # This record may go on after the chunk, so it starts the next chunk.
                first, chunk, length = line_number, [text[start:]], length - start
                depth = sum(bracket_steps(chunk[0]))
                break
            yield line_number, text[start:end]
    text = "".join(chunk)
    for line_number, start, end in _spans(first, text):
        yield line_number, text[start:end]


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
