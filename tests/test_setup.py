"""What setup.py decides. `nox -s packages` tests the builds themselves."""

import re
import runpy
import sys
from types import SimpleNamespace
from unittest import mock

import pytest

from .support import ROOT

README = (ROOT / "README.md").read_text(encoding="utf-8")


@pytest.fixture
def script(monkeypatch):
    monkeypatch.chdir(ROOT)
    return SimpleNamespace(**runpy.run_path(str(ROOT / "setup.py")))


def running_on(name):
    implementation = SimpleNamespace(**vars(sys.implementation) | {"name": name})
    return mock.patch.object(sys, "implementation", implementation)


@pytest.mark.parametrize(
    ("compiler", "flag"), [("msvc", "/std:c11"), ("mingw32", "-O3"), ("unix", "-O3")]
)
def test_each_compiler_gets_its_own_flags(script, compiler, flag):
    command = script.BuildCore(sys.modules["setuptools"].Distribution())
    command.compiler = SimpleNamespace(compiler_type=compiler)
    extension = script.Extension("core", [])
    with mock.patch.object(script.build_ext, "build_extension") as build:
        command.build_extension(extension)
    build.assert_called_once_with(extension)
    assert flag in extension.extra_compile_args
    assert {option[0] for option in extension.extra_compile_args} == {flag[0]}


def test_the_c_is_built_only_for_cpython(script):
    with running_on("cpython"):
        assert [len(script.extensions(m)) for m in ("auto", "c", "pure")] == [1, 1, 0]
    with running_on("pypy"):
        assert script.extensions("auto") == []
        with pytest.raises(SystemExit, match="needs CPython, not pypy"):
            script.extensions("c")


def test_on_pypi_the_readmes_links_go_to_files_of_the_repository(script):
    text = script.for_pypi(README, "https://example.org/us", "v9")
    links = re.findall(r"\]\((.*?)\)", text)
    assert len(links) == README.count("](")
    assert "https://example.org/us/raw/v9/docs/_static/cards.svg" in links
    for link in links:
        path = re.fullmatch(r"https://example\.org/us/(blob|raw)/v9/([^#]+).*", link)[2]
        assert (ROOT / path).is_file()


def test_without_a_repository_the_links_become_plain_text(script):
    text = script.for_pypi(README, "", "v9")
    assert "](" not in text
    assert "| Learn | tutorial, rules, the other games, glossary |" in text
