"""Living with terminals, pipes and old encodings."""

import contextlib
import io
import itertools
import sys
import threading
import time
from collections.abc import Iterator


def prepare() -> None:
    """Make sure that no character, and no missing stream, can be an error."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # the shell closed it
            setattr(sys, name, io.StringIO())
    for stream, errors in [(sys.stdin, "replace"), (sys.stdout, "backslashreplace")]:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def if_showable(text: str) -> str:
    """Return *text*, or nothing if the output's encoding lacks some of it."""
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return ""
    return text


def one_line(text: object) -> str:
    """Escape line breaks and control codes, which may have come from a user."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(text))


@contextlib.contextmanager
def spinner(label: str) -> Iterator[None]:
    """Show on a terminal, after a moment, that work is going on."""
    done, start = threading.Event(), time.monotonic()

    def spin() -> None:
        line, marks = "", itertools.cycle("|/-\\")
        while not done.wait(0.25):
            seconds = time.monotonic() - start
            line = f"{next(marks)} {label}, {seconds:.0f} s (Ctrl-C stops)"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
        if line:
            print(f"\r{' ' * (len(line) + 2)}\r", end="", file=sys.stderr, flush=True)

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
