import io
import sys

import pytest

from doudizhu._cli.main import main


@pytest.fixture
def run(capsys, monkeypatch):
    """Run the command in this process; return its status, output and errors."""

    def run(line, *more, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        try:
            status = main([*line.split(), *map(str, more)])
        except SystemExit as stop:
            status = stop.code
        return (status, *capsys.readouterr())

    return run
