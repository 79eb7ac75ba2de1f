"""Measure the library beside its peers: python -m benchmarks [SECTION ...]

It runs once for each back end, in a process of its own.
"""

import argparse
import importlib
import os
import platform
import subprocess
import sys

SECTIONS = ["core", "footprint", "games", "records", "search", "sizes", "deals", "rl"]
SECTIONS += [
    "batch",
    "variants",
    "wild",
    "release",
    "server",
    "hints",
    "setters",
    "bots",
]
ONLY_BY_NAME = ["strength"]  # which takes longer than all the rest
C_ONLY = {"records", "search", "sizes", "deals", "hints", "strength"}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument(
    "sections", nargs="*", help=f"by default {', '.join(SECTIONS)}; or strength"
)
parser.add_argument("--backend", choices=["c", "python"], help="default both")
args = parser.parse_args()
if unknown := set(args.sections) - {*SECTIONS, *ONLY_BY_NAME}:
    parser.error(f"no such section: {', '.join(unknown)}")

if args.backend is None:
    for backend in ("c", "python"):
        command = [sys.executable, "-m", "benchmarks", "--backend", backend]
        subprocess.run(command + args.sections, check=True)
else:
    os.environ["DOUDIZHU_PURE_PYTHON"] = str(int(args.backend == "python"))
    if args.backend != importlib.import_module("doudizhu").BACKEND:
        sys.exit("the C back end is not built: pass --backend python")
    print(f"\n=== {args.backend} back end, Python {platform.python_version()} ===")
    for name in args.sections or SECTIONS:
        if args.backend == "c" or name not in C_ONLY:
            importlib.import_module(f"benchmarks.{name}").run()
