"""Compiling a tool's C together with the core's, for ctypes."""

import subprocess
import sysconfig
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

ROOT = Path(__file__).parent.parent


def build(name: str, folder: str) -> str:
    """Compile ``tools/NAME.c`` into a folder, and return the library's path."""
    sources = map(str, [ROOT / f"tools/{name}.c", *(ROOT / "src/c").rglob("*.c")])
    include, library = sysconfig.get_path("include"), f"{folder}/{name}.so"
    flags = "-shared -fPIC -O3 -march=native -flto=auto -fno-semantic-interposition"
    flags += " -fno-math-errno -fno-trapping-math -fno-signed-zeros"
    flags += " -ffinite-math-only -fassociative-math"
    command = ["cc", *flags.split(), f"-I{include}", *sources, "-lm", "-o", library]
    subprocess.run(command, check=True)
    return library


def zeros(size: int) -> Floats:
    """Return an array that starts on a cache line, as each of its rows then does."""
    array = np.zeros(size + 16, np.float32)
    return array[-array.ctypes.data % 64 // 4 :][:size]
