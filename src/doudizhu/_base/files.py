"""Opening text as people save it."""

import codecs
import contextlib
import io
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO, TypeAlias

FilePath: TypeAlias = str | os.PathLike[str]

HEAD_SIZE = 8  # enough of a file's start for the two functions below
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
        if error.errno is None:
            raise
        named = OSError(error.errno, error.strerror, os.fspath(path))
        raise named.with_traceback(error.__traceback__) from None


@contextlib.contextmanager
def opened_text(path: FilePath) -> Iterator[TextIO]:
    """Open JSON text in UTF-8, UTF-16 or UTF-32.

    Bad bytes become U+FFFD, so that the reader refuses them on their own line, and
    not on whichever line it had reached when their block was decoded.
    """
    with naming(path), Path(path).open("rb") as file:
        encoding = encoding_of(file.peek(HEAD_SIZE))
        with io.TextIOWrapper(file, encoding, errors="replace") as text:
            yield text
