import pickle

import pytest

from bot.tables.worker import Worker

pytest.register_assert_rewrite("tests.packs.house")


@pytest.fixture(autouse=True)
def _jobs_in_this_process(request, monkeypatch):
    """Starting a process for each test's import would take longer than all the rest of it."""

    async def run(worker, job):
        return pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(job))()))

    if "real_worker" not in request.fixturenames:
        monkeypatch.setattr(Worker, "_in_a_process", run)


@pytest.fixture
def real_worker():
    """For a test whose jobs do run in another process."""
