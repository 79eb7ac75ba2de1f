"""Opening text as people save it: in UTF-8, UTF-16 or UTF-32."""

import codecs
import contextlib
import io
import json
import math
import os
import re
import stat
from collections.abc import Iterator
from typing import Any, TextIO, TypeAlias, cast

from ._locking import file_lock

FilePath: TypeAlias = str | os.PathLike[str]


def encoding_of(head: bytes) -> str:
    """Return the encoding of JSON that starts with these four bytes."""
    # A crash can leave zeros at the start of a file. They do not mean UTF-32.
    return json.detect_encoding(head) if any(head) else "utf-8"


@contextlib.contextmanager
def errors_naming(path: FilePath) -> Iterator[None]:
    """Make an OSError name the user's path, and not a temporary file or link target."""
    try:
        yield
    except OSError as error:
        if error.errno is None or error.filename == os.fspath(path):
            raise
        named = OSError(error.errno, error.strerror, os.fspath(path))
        raise named.with_traceback(error.__traceback__) from None


@contextlib.contextmanager
def opened_text(path: FilePath, *, after_writers: bool = False) -> Iterator[TextIO]:
    """Open a file as ``text_of`` does. Text that is added later is not read.

    With *after_writers*, first wait for any line that is being added to be finished.
    """
    with errors_naming(path), io.FileIO(os.fspath(path)) as file:
        size = math.inf
        if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            with file_lock(file) if after_writers else contextlib.nullcontext():
                size = os.fstat(file.fileno()).st_size
            file.seek(0)
        with text_of(io.BufferedReader(file), size) as text:
            yield text


def text_of(source: io.BufferedIOBase, size: float = math.inf) -> TextIO:
    """Read up to *size* bytes as text. The source is left open.

    Invalid bytes become a lone surrogate, which valid bytes never give. So the reader
    can refuse just their line with ``has_bad_bytes``, and go on to the next.
    """
    codecs.register_error(__name__, lambda error: ("\udcff", cast("Any", error).end))
    stream = io.BufferedReader(_Limited(source, size))
    return io.TextIOWrapper(stream, encoding_of(stream.peek()[:4]), __name__)


def has_bad_bytes(text: str) -> bool:
    return not text.isascii() and re.search("[\ud800-\udfff]", text) is not None


class _Limited(io.RawIOBase):
    """The first *size* bytes of a stream."""

    def __init__(self, source: io.BufferedIOBase, size: float) -> None:
        self._source, self._left = source, size

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._source.read1(int(min(len(buffer), self._left)))
        buffer[: len(data)] = data
        self._left -= len(data)
        return len(data)
