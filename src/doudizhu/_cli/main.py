"""Running a command, and ending cleanly whatever happens."""

import contextlib
import errno
import json
import os
import sys
from collections.abc import Sequence

from .. import DoudizhuError
from .._base.strings import one_line
from .._words.translator import Translator
from . import commands, console
from .commands import CommandError, complaint
from .endgame import play_out
from .parser import parse_arguments
from .replay import replay
from .signals import Stopped
from .solving import solve, solve_file
from .values import language_of


def _run(tr: Translator, argv: Sequence[str]) -> None:
    args = parse_arguments(tr, argv)
    if args is None:
        return
    # Only the commands that have bots pay for importing them.
    if args.command == "play":
        from .play import play

        play(args, tr)
    elif args.command == "solve" and args.play:
        play_out(args, tr)
    elif args.command == "solve":
        _print((solve_file if args.file else solve)(args, tr), args.json)
    elif args.command == "replay":
        _print(replay(args, tr), args.json)
    elif args.command == "duel":
        from .duel import duel

        _print(duel(args, tr), args.json)
    else:
        _print(getattr(commands, args.command)(args, tr), args.json)


def _print(answers: commands.Answers, as_json: bool) -> None:
    with contextlib.closing(answers):  # so that work stops if the output is closed
        for data, text in answers:
            print(json.dumps(data) if as_json else text, flush=True)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    console.prepare()
    argv = sys.argv[1:] if argv is None else argv
    tr = Translator(language_of(argv))
    try:
        try:
            _run(tr, argv)
        finally:
            sys.stdout.flush()  # so that a closed pipe shows here, and not at exit
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 130
    except Stopped as stop:
        return 128 + stop.signal
    except EOFError:
        return _fail(tr.say("input_ended"))
    except MemoryError:
        return _fail(tr.say("no_memory"))
    except TimeoutError:
        return _fail(tr.say("timed_out"))
    except OSError as error:
        if _is_closed_output(error):
            with contextlib.suppress(OSError):  # or exiting would fail again
                output = sys.stdout.fileno()
                os.dup2(os.open(os.devnull, os.O_WRONLY), output)
            return 141
        return _fail(_about_a_file(tr, error) if error.filename else error)
    except (DoudizhuError, CommandError) as error:
        return _fail(complaint(tr, error))
    return 0


def _is_closed_output(error: OSError) -> bool:
    # Windows says EINVAL. An error about a user's file has that file's name.
    closed_on_windows = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or closed_on_windows


def _about_a_file(tr: Translator, error: OSError) -> str:
    name = errno.errorcode.get(error.errno or 0, "")
    problem = tr.language.builtin.get(name, error.strerror)
    return tr.say("file_error", path=error.filename, problem=problem)


def _fail(problem: object) -> int:
    print(f"doudizhu: {one_line(problem)}", file=sys.stderr)
    return 1
