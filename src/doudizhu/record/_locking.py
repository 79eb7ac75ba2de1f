"""Locking a file against other threads and processes."""

import contextlib
import io
import sys
import time
from collections.abc import Iterator

TIMEOUT = 5.0  # in seconds; our own writers keep a lock for far less

if sys.platform == "win32":
    import msvcrt

    # A Windows lock keeps readers out too, so it is on a byte far past the end.
    _FAR_BYTE = 2**40
    _BUSY = PermissionError

    def _set_lock(file: io.FileIO, on: bool) -> None:
        file.seek(_FAR_BYTE)
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK if on else msvcrt.LK_UNLCK, 1)

else:
    _BUSY = BlockingIOError

    def _set_lock(file: io.FileIO, on: bool) -> None:
        import fcntl  # imported here because WebAssembly lacks it

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB if on else fcntl.LOCK_UN)


@contextlib.contextmanager
def file_lock(file: io.FileIO) -> Iterator[bool]:
    """Wait for the file's lock, and say whether we got it. This may move the position.

    We do not get it if another program keeps it, or if there are no locks here.
    """
    locked = _wait_for_lock(file)
    try:
        yield locked
    finally:
        if locked:  # closing would not unlock it, if a forked child has the file too
            _set_lock(file, on=False)


def _wait_for_lock(file: io.FileIO) -> bool:
    deadline = time.monotonic() + TIMEOUT
    while time.monotonic() < deadline:
        try:
            _set_lock(file, on=True)
        except _BUSY:
            time.sleep(0.001)
        except (OSError, ImportError):
            break
        else:
            return True
    return False
