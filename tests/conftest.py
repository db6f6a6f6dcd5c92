import pytest
import simcord

pytest.register_assert_rewrite("tests.table", "tests.limits")

from bot.app import create_bot  # noqa: E402
from bot.ui import channel_calls  # noqa: E402
from bot.ui import round_pictures as pictures_of_rounds  # noqa: E402
from tests.table import Dice, Table  # noqa: E402


@pytest.fixture(autouse=True)
def unhurried(request, monkeypatch):
    """SimCord has no rate limit to wait out, and a round's picture would start a process in every test."""
    monkeypatch.setattr(channel_calls, "_CALLS_A_SECOND", 100_000)
    if "round_pictures" not in request.fixturenames:
        monkeypatch.setattr(pictures_of_rounds, "_MOST_AT_ONCE", 0)


@pytest.fixture
def round_pictures():
    """For a test in which they are drawn."""


@pytest.fixture
def dice():
    return Dice()


@pytest.fixture
async def env(tmp_path, dice):
    # The first job for a worker process has to start one, which is slow on a busy machine.
    env = simcord.Env(create_bot(tmp_path / "crosshairs.db", roll=dice), settle_timeout=60)
    await env.start()
    try:
        yield env
    finally:
        await env.bot.close()
        await env.shutdown()
    env.raise_errors()


@pytest.fixture
async def table(env, tmp_path, dice):
    return Table(env, tmp_path / "crosshairs.db", dice)
