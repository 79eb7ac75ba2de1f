"""Opening text as people save it: in UTF-8, UTF-16 or UTF-32."""

import codecs
import contextlib
import errno
import io
import json
import os
import re
import stat
from collections.abc import Iterator
from typing import Any, TextIO, TypeAlias, cast

from ._locking import file_lock

FilePath: TypeAlias = str | os.PathLike[str]

_ENDING_LENGTH = 8192  # in bytes; it covers several records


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
def opened_text(path: FilePath) -> Iterator[TextIO]:
    """Open a file as ``text_of`` does, once no line is being added to it.

    Text that is added later is not read.
    """
    with errors_naming(path), io.FileIO(os.fspath(path)) as file:
        is_regular = stat.S_ISREG(os.fstat(file.fileno()).st_mode)
        with text_of(
            io.BufferedReader(_AsOpened(file) if is_regular else file)
        ) as text:
            yield text


def text_of(stream: io.BufferedReader) -> TextIO:
    """Read a stream as text.

    Invalid bytes become a lone surrogate, which valid bytes never give. So the reader
    can refuse just their line with ``has_bad_bytes``, and go on to the next.
    """
    codecs.register_error(__name__, lambda error: ("\udcff", cast("Any", error).end))
    return io.TextIOWrapper(stream, encoding_of(stream.peek()[:4]), __name__)


def has_bad_bytes(text: str) -> bool:
    return not text.isascii() and re.search("[\ud800-\udfff]", text) is not None


class _AsOpened(io.RawIOBase):
    """The bytes that a file had when it was opened.

    ``record.write`` may overwrite the file in place, and always does on Windows. A
    reader that continued could then skip or repeat games. So each read checks that the
    latest bytes that were read, and the bytes at the old end, are still there.
    """

    def __init__(self, file: io.FileIO) -> None:
        self._file, self._position, self._latest = file, 0, b""
        with file_lock(file):
            self._size = os.fstat(file.fileno()).st_size
            self._ending = self._read_up_to(self._size, min(self._size, _ENDING_LENGTH))

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        end = min(self._position + len(buffer), self._size)
        if end == self._position:
            return 0
        data = self._read_up_to(end, end - self._position)
        self._position += len(data)
        self._check(self._position, self._latest + data)
        self._check(self._size, self._ending)
        buffer[: len(data)] = self._latest = data
        return len(data)

    def _read_up_to(self, end: int, length: int) -> bytes:
        self._file.seek(end - length)
        return self._file.read(length)

    def _check(self, end: int, expected: bytes) -> None:
        if self._read_up_to(end, len(expected)) != expected:
            raise OSError(errno.EBUSY, "the file was overwritten: read it again")
