import asyncio
import subprocess
import sys
from functools import partial

import pytest

from benchmarks.loopback.fight import Fight
from benchmarks.loopback.server import loopback
from tests.load.forking import Fork
from tests.load.watching import until


@pytest.fixture(scope="session")
def fork_server(pytestconfig):
    with subprocess.Popen(
        [sys.executable, "-m", "tests.load.forking"],
        cwd=pytestconfig.rootpath,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        yield server


@pytest.fixture
def new_interpreter():
    """For a test in which the bot starts from nothing, as a child of the test."""


@pytest.fixture
async def discord(request, monkeypatch, fork_server, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    if "new_interpreter" not in request.fixturenames:
        monkeypatch.setattr(asyncio, "create_subprocess_exec", partial(Fork.start, fork_server))
    async with loopback(channels=50) as discord:
        yield discord


@pytest.fixture
async def fight(discord):
    """Round 1 on a running bot, with the tracker posted and pinned."""
    await discord.connect()
    fight = Fight(discord, 0)
    # A round's picture comes whenever it is drawn, among the calls that a test counts.
    await fight.say("encounter settings", pictures="off")
    await fight.open_sturdy()
    await until(lambda: discord.rest.counts["pin"])
    discord.rest.calls.clear()
    yield fight
    assert "Traceback" not in discord.bot.output
