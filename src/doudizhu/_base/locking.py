"""Taking turns at a file with other threads and processes."""

import contextlib
import errno
import io
import sys
from collections.abc import Iterator

if sys.platform == "win32":
    import msvcrt

    # A lock here keeps readers out too, so it is on a byte far past the end.
    _FAR_BYTE = 2**40

    @contextlib.contextmanager
    def locked(file: io.FileIO) -> Iterator[None]:
        """Wait until no other writer has the file. This moves its position."""
        file.seek(_FAR_BYTE)
        while True:
            try:
                msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                break
            except OSError as error:
                if error.errno != errno.EDEADLOCK:  # which only means ten seconds
                    raise
        try:
            yield
        finally:
            file.seek(_FAR_BYTE)
            msvcrt.locking(file.fileno(), msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    @contextlib.contextmanager
    def locked(file: io.FileIO) -> Iterator[None]:
        """Wait until no other writer has the file."""
        fcntl.flock(file, fcntl.LOCK_EX)
        try:
            yield
        finally:  # closing would not do, if a forked child has the file too
            fcntl.flock(file, fcntl.LOCK_UN)
