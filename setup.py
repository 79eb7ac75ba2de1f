"""Builds the C core. Everything else is declared in pyproject.toml.

DOUDIZHU_BUILD chooses the mode: "auto" (the default) falls back on the Python back
end if the C does not compile, "c" fails instead, and "pure" does not try.
"""

import os
import sys
import tempfile
from pathlib import Path

from setuptools import Extension, setup

mode = os.environ.get("DOUDIZHU_BUILD") or "auto"
if mode not in ("auto", "c", "pure"):
    sys.exit(f"DOUDIZHU_BUILD must be auto, c or pure, not {mode!r}")

native = Extension(
    "doudizhu._native",
    sources=sorted(path.as_posix() for path in Path("src/c").rglob("*.c")),
    extra_compile_args=(
        ["/std:c11"] if sys.platform == "win32" else ["-O3", "-fvisibility=hidden"]
    ),
    optional=mode == "auto",
)

# A build folder of its own keeps a stale binary, or one made with other flags, out.
with tempfile.TemporaryDirectory() as scratch:
    setup(
        ext_modules=[] if mode == "pure" else [native],
        options={"build": {"build_base": scratch}},
    )
