"""How the tests are run. It stands above `tests` so that it is read before any of that is imported."""

import gc
import os
import sys

import pytest

pytest.register_assert_rewrite("tests")

# Container images often turn bytecode off, and each process that a test starts would compile the bot anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# Every commit waits for a sync, which takes no time in a folder that is kept in memory.
if os.access("/dev/shm", os.W_OK):
    os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", "/dev/shm")

# By default the collector would take a sixth of the run, most of it walking modules and collected tests.
gc.set_threshold(100_000)


def pytest_collection_finish():
    gc.freeze()


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if a test is skipped or expected to fail")


def pytest_sessionfinish(session):
    # An xdist worker's results are counted where they are gathered.
    if not session.config.getoption("no_skips") or hasattr(session.config, "workerinput"):
        return
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if any(map(reporter.stats.get, ("skipped", "xfailed", "xpassed"))):
        reporter.write_line("\nWith --no-skips, every test must run and be expected to pass.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
