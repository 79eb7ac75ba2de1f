"""Builds the C core, and the README for PyPI. The rest is in pyproject.toml.

DOUDIZHU_BUILD chooses the mode: "auto" (the default) falls back on the Python back
end if the C does not compile, "c" fails instead, and "pure" does not try.

DOUDIZHU_REPOSITORY is the project's address on GitHub, for the README's links.
"""

import os
import re
import sys
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext


class BuildCore(build_ext):
    def build_extension(self, ext: Extension) -> None:
        # The compiler decides, and not the system: MinGW is gcc on Windows.
        if self.compiler.compiler_type == "msvc":
            ext.extra_compile_args = ["/std:c11"]
        else:
            ext.extra_compile_args = ["-O3", "-fvisibility=hidden"]
        super().build_extension(ext)


def extensions(mode: str) -> list[Extension]:
    if mode not in ("auto", "c", "pure"):
        sys.exit(f"DOUDIZHU_BUILD must be auto, c or pure, not {mode!r}")
    # The C reads objects as CPython lays them out. PyPy compiles it, but then aborts.
    on_cpython = sys.implementation.name == "cpython"
    if mode == "c" and not on_cpython:
        sys.exit(f"DOUDIZHU_BUILD=c needs CPython, not {sys.implementation.name}")
    if mode == "pure" or not on_cpython:
        return []
    sources = sorted(path.as_posix() for path in Path("src/c").rglob("*.c"))
    return [Extension("doudizhu._native", sources, optional=mode == "auto")]


def for_pypi(readme: str, repository: str, tag: str) -> str:
    """Point relative links at the repository. With none, keep only their words."""

    def rewrite(link: re.Match[str]) -> str:
        picture, words, path = link.groups()
        if not repository:
            return "" if picture else words
        view = "raw" if picture else "blob"
        return f"{picture}[{words}]({repository}/{view}/{tag}/{path})"

    return re.sub(r"(!?)\[([^][\n]+)\]\((?!https?:|#)([^)\s]+)\)", rewrite, readme)


def main() -> None:
    repository = os.environ.get("DOUDIZHU_REPOSITORY", "").rstrip("/")
    source = Path("src/doudizhu/__init__.py").read_text(encoding="utf-8")
    (version,) = re.findall(r'__version__ = "(.+)"', source)
    readme = Path("README.md").read_text(encoding="utf-8")
    # A build folder of its own keeps out a stale binary, or one made with other flags.
    with tempfile.TemporaryDirectory() as scratch:
        setup(
            version=version,
            long_description=for_pypi(readme, repository, f"v{version}"),
            long_description_content_type="text/markdown",
            project_urls={"Source": repository} if repository else {},
            ext_modules=extensions(os.environ.get("DOUDIZHU_BUILD") or "auto"),
            cmdclass={"build_ext": BuildCore},
            options={"build": {"build_base": scratch}},
        )


if __name__ == "__main__":
    main()
