"""Output that works on any terminal or pipe, and in any encoding."""

import contextlib
import io
import itertools
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator

from .._base.strings import columns

_BAR = 30  # columns
# A line may end after a space or Chinese punctuation. Only where that is not enough, it
# may also end between Chinese characters.
_PHRASE = r".+?(?:[ ，。、；：]+|(?=（)|$)"
_WORD = r"[（“]*(?:[!-~]+|.)[ ，。、；：）”]*"


def prepare() -> None:
    """Make sure that neither an odd character nor a closed stream causes an error."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # the shell closed it
            setattr(sys, name, io.StringIO())
    for stream, errors in [(sys.stdin, "replace"), (sys.stdout, "backslashreplace")]:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def can_show(text: str) -> bool:
    """Return whether the output's encoding has all of some text."""
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def wrapped(text: str, width: int) -> list[str]:
    """Break text into lines of so many columns, where a Chinese character takes two."""
    lines = [""]
    for phrase in re.findall(_PHRASE, text):
        for part in re.findall(_WORD, phrase) if columns(phrase) > width else [phrase]:
            if lines[-1] and columns(lines[-1] + part.rstrip()) > width:
                lines.append("")
            lines[-1] += part
    return [line.rstrip() for line in lines]


@contextlib.contextmanager
def spinner(label: Callable[[int], str]) -> Iterator[None]:
    """Show on a terminal, after a moment, how many seconds the work has taken."""
    done, start = threading.Event(), time.monotonic()

    def spin() -> None:
        line, marks = "", itertools.cycle("|/-\\")
        while not done.wait(0.25):
            line = f"{next(marks)} {label(round(time.monotonic() - start))}"
            _overwrite(line)
        _wipe(line)

    if not sys.stderr.isatty():
        yield
        return
    thread = threading.Thread(target=spin, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@contextlib.contextmanager
def progress_bar(label: Callable[..., str]) -> Iterator[Callable[[int, int], None]]:
    """Yield a function that shows on a terminal how much is ``done`` of a ``total``."""
    line = ""

    def show(done: int, total: int) -> None:
        nonlocal line
        if sys.stderr.isatty():
            bar = "#" * (_BAR * done // total)
            line = f"[{bar:{_BAR}}] {label(done=done, total=total)}"
            _overwrite(line)

    try:
        yield show
    finally:
        _wipe(line)


def _overwrite(line: str) -> None:
    print(f"\r{line}", end="", file=sys.stderr, flush=True)


def _wipe(line: str) -> None:
    if line:
        _overwrite(f"{' ' * (columns(line) + 2)}\r")  # the 2 are for an echoed ^C
