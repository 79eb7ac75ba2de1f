"""Running a command, and ending cleanly whatever happens."""

import contextlib
import errno
import json
import os
import sys
from collections.abc import Sequence

from .. import DoudizhuError
from . import commands, console
from .parser import make_parser
from .play import play
from .signals import Stopped


def _run(argv: Sequence[str] | None) -> None:
    parser = make_parser()
    args = parser.parse_args(argv)
    if getattr(args, "hand", None) == []:
        # --last takes every word after it. Only two words can be shared out safely.
        if args.command != "moves" or len(args.last) != 2:
            parser.error("give the cards that are held, before --last")
        args.hand = [args.last.pop()]
    if args.command is None:
        parser.print_help()
    elif args.command == "play":
        play(args)
    else:
        for data, text in getattr(commands, args.command)(args):
            print(json.dumps(data) if args.json else text)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    console.prepare()
    try:
        try:
            _run(argv)
        finally:
            sys.stdout.flush()  # so that a closed pipe shows here, and not at exit
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 130
    except Stopped as stop:
        return 128 + stop.signal
    except EOFError:
        return _fail("the input ended before the game did")
    except MemoryError:
        return _fail("out of memory")
    except OSError as error:  # TimeoutError is one
        if _is_closed_output(error):
            with contextlib.suppress(OSError):  # or the flush at exit would fail again
                output = sys.stdout.fileno()
                os.dup2(os.open(os.devnull, os.O_WRONLY), output)
            return 141
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else error)
    except DoudizhuError as error:
        return _fail(error)
    return 0


def _is_closed_output(error: OSError) -> bool:
    # Windows says EINVAL. An error about a user's file has that file's name.
    closed_on_windows = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or closed_on_windows


def _fail(problem: object) -> int:
    print(f"doudizhu: {console.one_line(problem)}", file=sys.stderr)
    return 1
