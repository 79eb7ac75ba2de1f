"""Fuzz one target with atheris: python -m fuzz TARGET [libFuzzer's options]"""

import functools
import sys
import tempfile
from pathlib import Path

import atheris

from .targets import SEED_LIMIT, TARGETS
from .twins import Twins

if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
    sys.exit(f"{__doc__}\nThe targets are {', '.join(TARGETS)}.")
name, *options = sys.argv[1:]

# The C reports its own coverage, and tracing the twin as well would only slow it.
traced = "none" if name in ("native", "bots", "batch") else "doudizhu"
with atheris.instrument_imports(include=[traced]):
    twins = Twins()

with tempfile.TemporaryDirectory() as corpus:
    for i, seed in enumerate(SEED_LIMIT.get(name, [bytes(range(128, 256))])):
        (Path(corpus) / str(i)).write_bytes(seed)
    atheris.Setup(
        [sys.argv[0], corpus, *options], functools.partial(TARGETS[name], twins)
    )
    atheris.Fuzz()
