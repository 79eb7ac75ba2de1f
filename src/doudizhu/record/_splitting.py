"""Finding the records in a file, so that a damaged one does not hide the next.

The file is read in chunks of lines. A chunk is usually one record: a single line, or
the lines of an indented record. It has several records if a closing bracket was lost,
or if they are in an array, and ``_spans`` then separates them.
"""

import contextlib
import itertools
import json
import re
from collections.abc import Iterator
from pathlib import Path

from .._base.errors import RecordError
from ._encoding import FilePath, errors_naming, opened_text, text_of
from ._format import RecordDict
from ._parsing import BLANK, MAX_BYTES, MAX_DEPTH, STRING, bracket_steps, parse_json

# A record starts with one of its own fields. Nothing inside it does, except its meta.
_START = re.compile(r'\{\s*"(?:' + "|".join(RecordDict.__annotations__) + r')"\s*:')
_TOKEN = re.compile(rf"{STRING}|(?P<opens>[\[{{])|(?P<closes>[\]}}])")
_NOT_BLANK = re.compile(f"[^{BLANK}]")
_BETWEEN_RECORDS = re.compile(rf"[{BLANK},\]]*(?:\n|\Z|(?=\{{))")
# A line that starts as ``dumps`` writes one, and is not an item of an array.
_OUR_LINE = re.compile(r'(?:\A|[^\s,\[]\s*\n)\{"format": \d+, "rules": \{')
_HEAD_LENGTH = 4096
_LONGEST_CHUNK = 2 * MAX_BYTES  # so a record that starts in the first half is whole


def starts_like_records(path: FilePath) -> bool:
    """Say whether a file is empty or starts with a record, even a damaged one.

    A crash can leave zeros or part of a record at the start, and that is accepted.
    """
    # ``opened_text`` would raise if the file were overwritten, and so fail an append.
    with errors_naming(path), text_of(Path(path).open("rb")) as file:
        head = file.read(_HEAD_LENGTH).strip(BLANK + "\0")
    if not head or _OUR_LINE.search(head):
        return True
    _, first = next(texts_in(path))
    try:
        data = parse_json(first, 1)
    except RecordError:
        squeezed = re.sub(r"[\s\0]", "", first.strip(BLANK))
        return '{"format":'.startswith(squeezed) or bool(_START.match(squeezed))
    return isinstance(data, dict) and data.keys() >= {"format", "hands"}


def texts_in(path: FilePath) -> Iterator[tuple[int, str]]:
    """Yield the number of each record's first line, and its text."""
    with opened_text(path) as file:
        lines = iter(lambda: file.readline(_LONGEST_CHUNK), "")  # or parts of lines
        number, left_over = 1, ""
        while first := left_over or next(lines, ""):
            chunk, is_cut_short = _read_chunk(first, lines)
            for line, start, end in _spans(number, chunk):
                if is_cut_short and start >= len(chunk) - MAX_BYTES:
                    # This record may go on after the chunk, so it starts the next one.
                    number, left_over = line, chunk[start:]
                    break
                yield line, chunk[start:end].removesuffix("\n")
            else:
                number += chunk.count("\n")
                left_over = "" if chunk.endswith("\n") else _skip_long_record(lines)


def _read_chunk(first: str, lines: Iterator[str]) -> tuple[str, bool]:
    """Add lines to the *first* until its brackets close, or the chunk is too long.

    Return the chunk, and whether it was cut short for its length.
    """
    bare = first.strip(BLANK)
    if "\n" in bare or not first.endswith("\n"):  # it is left over, or part of a line
        depths = [*itertools.accumulate(bracket_steps(first), initial=0)]
        depth = max(depths[-1] - min(depths), 1)  # the brackets that are still open
    elif bare.startswith('"'):  # it is a field, after an opening brace that was lost
        depth = 1 + sum(bracket_steps(first))
    else:
        depth = int(bare.endswith("{"))
    chunk, length = [first], len(first)
    for line in lines if depth > 0 else ():
        chunk.append(line)
        length += len(line)
        depth = max(depth + sum(bracket_steps(line)), 0)
        last = line.rstrip(BLANK)[-1:]
        if depth == 0 and last == "}" and line.endswith("\n"):
            break
        # A brace may start the next record, so avoid cutting straight after one.
        if length > (3 * _LONGEST_CHUNK if last == "{" else _LONGEST_CHUNK):
            return "".join(chunk), True
    return "".join(chunk), False


def _skip_long_record(lines: Iterator[str]) -> str:
    """Skip to the next record in this line, or else to its end. Return what is left."""
    for part in lines:
        # An indented record starts with a brace at the end of a line.
        if found := _START.search(part) or re.search(r"\{?\n", part):
            return part[found.start() :]
    return ""


def _spans(number: int, text: str) -> Iterator[tuple[int, int, int]]:
    """Yield the line, start and end of each record, good or damaged, in some text.

    *number* is the line at which the text starts.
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
