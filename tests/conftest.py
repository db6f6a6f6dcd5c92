import pytest
import simcord

pytest.register_assert_rewrite("tests.table", "tests.limits")

from bot.app import create_bot  # noqa: E402
from tests.table import Dice, Table  # noqa: E402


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
