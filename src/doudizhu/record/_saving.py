"""Writing lines of ASCII to a user's file, without risking what it holds."""

import codecs
import contextlib
import errno
import io
import os
import secrets
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from ._encoding import FilePath, encoding_of, errors_naming
from ._locking import file_lock
from ._parsing import record_error
from ._permissions import make_alike
from ._splitting import starts_like_records

_MOST_LINKS = 40
_MOST_TRIES = 100
_PREFIX = ".doudizhu-"
_CHANGED = "another writer changed the file, so it was not replaced: read it again"


def check_appendable(path: FilePath) -> None:
    """Refuse a file that cannot be added to, or that holds something else."""
    with errors_naming(path):
        if _descriptor_behind(path) is not None:
            return
        _open_to_append(path).close()
    if not starts_like_records(path):
        problem = "the file does not start with a record, so it may hold something else"
        raise record_error("not_a_record_file", problem, 1)


def append_line(path: FilePath, line: str) -> None:
    """Add a line in the file's own encoding. Under the lock, a failure is undone."""
    check_appendable(path)
    with errors_naming(path):
        if (descriptor := _descriptor_behind(path)) is not None:
            _send(io.BytesIO(f"{line}\n".encode()), descriptor, path)
            return
        with _locked(path) as (file, has_lock):
            if not file.seek(0, os.SEEK_END):  # an empty file may be a new one
                _sync_folder(path)
            _add(file, line, has_lock)


def replace_lines(path: FilePath, lines: Iterable[str]) -> None:
    """Write all the lines to a temporary file, and then put that in the file's place.

    Making the lines can take long, so the file is locked only for the last step. If
    another writer has changed it by then, this raises and leaves it as it is. Where a
    rename is not possible, the temporary file is copied into the file instead.
    """
    with errors_naming(path):
        descriptor = _descriptor_behind(path)
    if descriptor is not None:
        with tempfile.TemporaryFile(buffering=0) as spool:
            _fill(spool, lines, path)
            with errors_naming(path):
                _send(spool, descriptor, path)
        return
    with contextlib.ExitStack() as cleanup:
        with errors_naming(path):
            old = _writable_status(path)
            target = Path(os.path.realpath(path))  # so that a link stays a link
            temporary = _new_temporary(target, is_new=old is None)
            cleanup.callback(temporary.unlink, missing_ok=True)
            file = cleanup.enter_context(temporary.open("wb", buffering=0))
            # In the temporary folder, which others share, the file must stay private.
            is_beside = temporary.parent == target.parent
            can_rename = old is None or (is_beside and make_alike(temporary, target))
        _fill(file, lines, path)
        file.close()
        with errors_naming(path), _locked(path) as (current, _):
            if _version(os.fstat(current.fileno())) != _version(old):
                raise OSError(errno.EBUSY, _CHANGED)
            if not (can_rename and _renamed(temporary, target)):
                cleanup.pop_all()  # if the copy fails, the temporary file must stay
                _copy_over(temporary, path)
            _sync_folder(path)


@contextlib.contextmanager
def _locked(path: FilePath) -> Iterator[tuple[io.FileIO, bool]]:
    """Open a file to append, wait for its lock, and say whether we got it.

    The file is synced after the lock is released, so that others do not wait for that.
    """
    for _ in range(_MOST_TRIES):
        with _open_to_append(path) as file:
            with file_lock(file) as has_lock:
                # While we waited, ``replace_lines`` may have replaced the file.
                if not os.path.samestat(os.fstat(file.fileno()), Path(path).stat()):
                    continue
                yield file, has_lock
            os.fsync(file.fileno())
            return
    raise OSError(errno.EBUSY, "the file keeps being replaced")


def _version(status: os.stat_result | None) -> tuple[int, int, int] | None:
    """Return a value that changes when a file does. None means an empty or no file."""
    if status is None or not status.st_size:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def _new_temporary(target: Path, *, is_new: bool) -> Path:
    """Make an empty file beside the target, or else in the temporary folder."""
    temporary = target.with_name(f"{_PREFIX}{secrets.token_hex(8)}.tmp")
    try:
        temporary.touch(0o666 if is_new else 0o600, exist_ok=False)
    except OSError as error:  # a file can be writable though its folder is not
        if is_new or error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS):
            raise
        descriptor, name = tempfile.mkstemp(".tmp", _PREFIX)
        os.close(descriptor)
        return Path(name)
    return temporary


def _renamed(temporary: Path, target: Path) -> bool:
    """Try to rename. It fails for a bind mount, and on Windows for any open file."""
    try:
        temporary.replace(target)
    except OSError:
        return False
    return True


def _sync_folder(path: FilePath) -> None:
    """Sync the folder that contains the file. Not every system can do that."""
    with contextlib.suppress(OSError):
        descriptor = os.open(Path(os.path.realpath(path)).parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _writable_status(path: FilePath) -> os.stat_result | None:
    """Refuse anything but a regular file that may be written, or no file at all."""
    try:
        status = Path(path).stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(status.st_mode):
        raise OSError(errno.EINVAL, "not a regular file")
    # The system would let root write a read-only file. WASI has no permissions at all.
    if not status.st_mode & 0o222 and sys.platform != "wasi":
        raise OSError(errno.EACCES, "the file is read-only")
    os.close(os.open(path, os.O_WRONLY))  # a rename would not check the permission
    return status


def _open_to_append(path: FilePath) -> io.FileIO:
    _writable_status(path)
    return io.FileIO(os.fspath(path), "a+")


def _add(file: io.FileIO, line: str, has_lock: bool) -> None:
    """Add the line in one write, so that it stays whole even without the lock."""
    file.seek(0)
    encoding = encoding_of(head := file.read(4)).removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):  # these would write a new byte-order mark
        encoding += "-le" if head.startswith(codecs.BOM_LE) else "-be"
    newline, size = "\n".encode(encoding), file.seek(0, os.SEEK_END)
    data = line.encode(encoding) + newline
    # If an earlier writer crashed, finish its last character and its line.
    file.seek(max(size - len(newline), 0))
    if size % len(newline) or file.read(len(newline)) not in (b"", newline):
        data = bytes(-size % len(newline)) + newline + data
    try:
        _write_all(file, data)
    except BaseException:
        if has_lock:  # without the lock, this could cut off another writer's line
            file.truncate(size)
        raise


def _write_all(file: IO[bytes], data: bytes) -> None:
    """Write to an unbuffered file, which may take only a part at a time."""
    while data:
        data = data[file.write(data) :]


def _fill(file: IO[bytes], lines: Iterable[str], path: FilePath) -> None:
    for line in lines:  # an error in making a line is not about this path
        with errors_naming(path):
            _write_all(file, f"{line}\n".encode())
    with errors_naming(path):
        os.fsync(file.fileno())


def _copy_over(temporary: Path, path: FilePath) -> None:
    """Copy the temporary file into the file itself. Keep it if the copy fails."""
    interruption = None
    try:
        try:
            _overwrite(temporary, path)
        except KeyboardInterrupt as error:  # stopping now would leave the file damaged
            interruption = error
            _overwrite(temporary, path)
    except BaseException as error:
        error.add_note(f"All that was to be written is in {temporary}")
        raise
    temporary.unlink()
    if interruption:
        raise interruption


def _overwrite(source: Path, path: FilePath) -> None:
    with errors_naming(path), source.open("rb") as new, Path(path).open("r+b") as file:
        # Set the size first, so that a line added without the lock goes at the end.
        file.truncate(source.stat().st_size)
        shutil.copyfileobj(new, file)
        file.flush()
        os.fsync(file.fileno())


def _descriptor_behind(path: FilePath) -> int | None:
    """Return the open descriptor that a path such as ``/dev/stdout`` stands for."""
    folders = {os.path.realpath(name) for name in ("/dev/fd", "/proc/thread-self/fd")}
    place = Path(path)
    for _ in range(_MOST_LINKS):
        if place.name.isdecimal() and os.path.realpath(place.parent) in folders:
            return int(place.name) if place.exists() else None
        if not place.is_symlink():
            break
        place = place.parent / place.readlink()
    return None


def _send(source: IO[bytes], descriptor: int, path: FilePath) -> None:
    """Write to a stream as ``print`` would: after what is there, replacing nothing."""
    for printed in (sys.stdout, sys.stderr):
        with contextlib.suppress(AttributeError, ValueError):  # if it is not open
            printed.flush()
    source.seek(0)
    with open(descriptor, "wb", closefd=False) as stream:
        is_file = stat.S_ISREG(os.fstat(descriptor).st_mode)
        if is_file and stream.seek(0, os.SEEK_END) and _ends_in_mid_line(path):
            stream.write(b"\n")
        shutil.copyfileobj(source, stream)


def _ends_in_mid_line(path: FilePath) -> bool:
    try:
        with Path(path).open("rb") as file:
            file.seek(-1, os.SEEK_END)
            return file.read(1) != b"\n"
    except OSError:  # if we cannot read the file, an extra blank line is harmless
        return True
