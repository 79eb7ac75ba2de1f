"""Measure the library beside its peers, on both back ends."""

import argparse
import multiprocessing
import os
import sys
from concurrent.futures import ProcessPoolExecutor

from . import peers, publish
from .harness import Figures, run_section

PUBLISHED = [
    "core",
    "games",
    "rl",
    "batch",
    "hints",
    "search",
    "server",
    "one_seat",
    "records",
    "footprint",
    "variants",
    "wild",
    "sizes",
    "bots",
]
DEFAULT = [*PUBLISHED, "endgames", "growth", "setters"]
# These are slow, or need PyTorch, Wine or FastAPI.
ONLY_BY_NAME = [
    "deals",
    "strength",
    "bidding",
    "chances",
    "vectors",
    "selfplay",
    "wine",
    "web_table",
]
C_ONLY = {"sizes", "endgames", *ONLY_BY_NAME}
BACKENDS = ["c", "python"]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "sections",
        nargs="*",
        help=f"by default {', '.join(DEFAULT)}; only by name {', '.join(ONLY_BY_NAME)}",
    )
    parser.add_argument("--backend", choices=BACKENDS, help="by default both")
    parser.add_argument(
        "--publish",
        action="store_true",
        help="rewrite the figures of docs/performance.md and of the READMEs",
    )
    args = parser.parse_args()
    if unknown := set(args.sections) - {*DEFAULT, *ONLY_BY_NAME}:
        parser.error(f"no such section: {', '.join(sorted(unknown))}")
    if args.publish:
        if args.sections or args.backend:
            parser.error("--publish is one whole run: give no section and no --backend")
        if sys.platform != "linux":
            parser.error("--publish needs Linux, to measure memory")
        if not all(map(peers.installed, peers.MODULES)):
            parser.error("--publish needs every peer: run it through nox -s benchmarks")
    return args


def run_in_new_process(section: str, backend: str) -> Figures:
    """The back end is chosen at import, so each one needs a process of its own."""
    os.environ["DOUDIZHU_PURE_PYTHON"] = str(int(backend == "python"))
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(run_section, section, backend).result()


def main() -> None:
    args = parse_arguments()
    figures = {backend: {} for backend in BACKENDS}
    for section in args.sections or (PUBLISHED if args.publish else DEFAULT):
        for backend in [args.backend] if args.backend else BACKENDS:
            if backend == "c" or section not in C_ONLY:
                figures[backend] |= run_in_new_process(section, backend)
    if args.publish:
        publish.save(figures)
        publish.rewrite_files()


main()
