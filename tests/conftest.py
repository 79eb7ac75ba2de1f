import pytest
from hypothesis import HealthCheck, settings

import doudizhu

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "thorough", settings.get_profile("quick"), derandomize=False, max_examples=3000
)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption(
        "--backend", choices=["c", "python"], help="fail unless this back end is in use"
    )
    parser.addoption("--no-skips", action="store_true", help="fail a skipped test")


def pytest_configure(config):
    if config.getoption("--backend") not in (None, doudizhu.BACKEND):
        raise pytest.UsageError(f"the back end in use is {doudizhu.BACKEND!r}")


def pytest_report_header():
    return f"doudizhu: {doudizhu.BACKEND} back end, from {doudizhu.__path__[0]}"


def pytest_collection_modifyitems(config, items):
    """Leave the tests of the C core itself to the run on the C back end."""
    if doudizhu.BACKEND != "c":
        native = [item for item in items if item.get_closest_marker("native")]
        items[:] = [item for item in items if not item.get_closest_marker("native")]
        config.hook.pytest_deselected(items=native)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter.stats.get("skipped"):
        reporter.write_line("\nERROR: tests were skipped, and --no-skips was given")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
