"""Opening text as people save it."""

import codecs
import contextlib
import io
import json
import math
import os
import re
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO, TypeAlias

FilePath: TypeAlias = str | os.PathLike[str]

HEAD_SIZE = 8  # enough of a file's start to tell its encoding
_SIGNATURES = {
    b"\x1f\x8b": "gzip",
    b"BZh": "bzip2",
    b"\xfd7zXZ": "xz",
    b"\x28\xb5\x2f\xfd": "zstd",
    b"PK\x03\x04": "zip",
}


class CompressedError(ValueError):
    """Bytes that have to be unpacked before they are text."""

    def __init__(self, program: str) -> None:
        super().__init__(f"this is compressed with {program}: unpack it first")
        self.program = program


def encoding_of(head: bytes) -> str:
    """Name the encoding of JSON that starts so. It leaves a byte-order mark in."""
    for signature, program in _SIGNATURES.items():
        if head.startswith(signature):
            raise CompressedError(program)
    if not any(head[:4]):  # a crash can leave zeros, which are no sign of UTF-32
        return "utf-8"
    name = json.detect_encoding(head)
    if name in ("utf-16", "utf-32"):
        return f"{name}-le" if head.startswith(codecs.BOM_LE) else f"{name}-be"
    return name.removesuffix("-sig")


@contextlib.contextmanager
def naming(path: FilePath) -> Iterator[None]:
    """Make an OSError name the file as the user did, and no draft or link target."""
    try:
        yield
    except OSError as error:
        if error.errno is None or error.filename == os.fspath(path):
            raise
        named = OSError(error.errno, error.strerror, os.fspath(path))
        raise named.with_traceback(error.__traceback__) from None


@contextlib.contextmanager
def opened_text(path: FilePath) -> Iterator[TextIO]:
    """Open a file as ``text_of`` does. What is added to it later is not read."""
    with naming(path), Path(path).open("rb") as file:
        status = os.fstat(file.fileno())
        size = status.st_size if stat.S_ISREG(status.st_mode) else math.inf
        with text_of(file, size) as text:
            yield text


def text_of(source: io.BufferedIOBase, size: float = math.inf) -> TextIO:
    """Read UTF-8, UTF-16 or UTF-32, up to *size* bytes. The source is left open.

    Bad bytes become a lone surrogate, which good bytes never give. So the reader can
    refuse their own line with ``has_bad_bytes``, and go on to the next.
    """
    codecs.register_error(__name__, _mark_bad_bytes)
    stream = io.BufferedReader(_Limited(source, size))
    return io.TextIOWrapper(stream, encoding_of(stream.peek(HEAD_SIZE)), __name__)


def has_bad_bytes(text: str) -> bool:
    return not text.isascii() and re.search("[\ud800-\udfff]", text) is not None


def _mark_bad_bytes(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return "\udcff", error.end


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
