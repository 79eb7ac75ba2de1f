"""Opening text as people save it, and replacing a file without risking it."""

import codecs
import contextlib
import errno
import io
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def encoding_of(start: bytes) -> str:
    return next(
        (name for mark, name in _MARKS.items() if start.startswith(mark)), "utf-8"
    )


@contextlib.contextmanager
def reading(path: str | os.PathLike[str]) -> Iterator[TextIO]:
    """Open UTF-8, or UTF-16 or UTF-32 that has a byte-order mark.

    Bad bytes become U+FFFD, so that the reader refuses them on their own line, and
    not on whichever line it had reached when their block was decoded.
    """
    with (
        Path(path).open("rb") as file,
        io.TextIOWrapper(file, encoding_of(file.peek(4)), errors="replace") as text,
    ):
        yield text


@contextlib.contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[TextIO]:
    """Write a new file, which takes the place of *path* only if all goes well."""
    target = Path(os.path.realpath(path))  # through a link, which then stays a link
    if target.exists() and not target.is_file():
        raise OSError(errno.EINVAL, "not a regular file", os.fspath(path))
    draft = target.with_name(f".doudizhu-{secrets.token_hex(8)}.tmp")
    try:
        file = draft.open("x", encoding="utf-8", newline="\n")
    except OSError as error:
        error.filename = os.fspath(path)
        raise
    try:
        with file:
            with contextlib.suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
