"""What a Windows console needs. On other systems, these functions do nothing."""

import contextlib
import sys
from collections.abc import Callable, Iterator

_STD_OUTPUT_HANDLE = -11
_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4
_CTRL_C_EVENT, _CTRL_BREAK_EVENT = 0, 1

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes


def enable_colour_codes() -> bool:
    """Ask the terminal to obey colour codes, and return whether it will."""
    if sys.platform == "win32":
        kernel32, mode = ctypes.windll.kernel32, wintypes.DWORD()
        console = wintypes.HANDLE(kernel32.GetStdHandle(_STD_OUTPUT_HANDLE))
        if not kernel32.GetConsoleMode(console, ctypes.byref(mode)):
            return False
        wanted = mode.value | _ENABLE_VIRTUAL_TERMINAL_PROCESSING
        return bool(kernel32.SetConsoleMode(console, wanted))
    return True


@contextlib.contextmanager
def on_console_close(action: Callable[[], None]) -> Iterator[None]:
    """Call *action* if the user closes the console during the ``with``.

    Windows calls *action* on a new thread, and ends the process when it returns. That
    is before any signal handler or ``finally`` block of the main thread can run.
    """
    with contextlib.ExitStack() as cleanup:
        if sys.platform == "win32":

            def handle(event: int) -> bool:
                if event in (_CTRL_C_EVENT, _CTRL_BREAK_EVENT):
                    return False  # Python turns these into signals
                action()
                return True

            handler = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)(handle)
            set_handler = ctypes.windll.kernel32.SetConsoleCtrlHandler
            set_handler(handler, True)
            cleanup.callback(set_handler, handler, False)
        yield
