"""Handling the signals that stop a program, so that clean-up code always runs."""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # no system has all four


class Stopped(BaseException):
    """A signal other than Ctrl-C's asked the program to end."""

    def __init__(self, signal: int) -> None:
        self.signal = signal


@contextlib.contextmanager
def stopping_once() -> Iterator[Callable[[], None]]:
    """Raise an exception for the first signal, so that ``finally`` blocks run.

    Later signals are held until the end of the ``with``, so that they cannot interrupt
    the clean-up. Call the function that this yields to hold the first signal too.
    """
    holding, waiting = False, []

    def hold() -> None:
        nonlocal holding
        holding = True

    def handle(number: int, frame: object) -> None:
        if holding:
            waiting.append(number)
        else:
            hold()
            raise _exception_for(number)

    before = {number: signal.signal(number, handle) for number in _signals_to_catch()}
    try:
        yield hold
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
    if waiting:
        raise _exception_for(waiting[0])


def restore_defaults() -> None:
    """Let each of the signals end this process at once, with no traceback."""
    for number in _signals_to_catch():
        signal.signal(number, signal.SIG_DFL)


def _signals_to_catch() -> list[int]:
    if threading.current_thread() is not threading.main_thread():
        return []  # only the main thread may set handlers
    numbers = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
    # A signal that is being ignored, as under nohup, stays ignored.
    return [n for n in numbers if signal.getsignal(n) not in (signal.SIG_IGN, None)]


def _exception_for(number: int) -> BaseException:
    return KeyboardInterrupt() if number == signal.SIGINT else Stopped(number)
