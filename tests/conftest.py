import asyncio
import inspect
import math
import multiprocessing
import shutil
from functools import partial

import pytest
import simcord
from pebble import ProcessPool

from bot.app import create_bot
from bot.autopilot.balancing import propose
from bot.autopilot.forecast import play_battles
from bot.store.database import Database
from bot.tables.worker import Worker
from bot.ui import round_pictures as pictures_of_rounds
from bot.ui.channel_calls import ChannelCalls
from bot.ui.interaction import Request
from tests.table import Dice, Table

SIMCORD_POLL_SECONDS = inspect.signature(simcord.Env.settle).parameters["idle"].default


@pytest.fixture(autouse=True)
def no_rate_limit(monkeypatch):
    """SimCord has none to wait out."""
    monkeypatch.setattr(ChannelCalls, "a_second", math.inf)


@pytest.fixture(autouse=True)
def no_round_pictures(request, monkeypatch):
    """Few tests look at one."""
    if "round_pictures" not in request.fixturenames:
        monkeypatch.setattr(pictures_of_rounds, "_MOST_AT_ONCE", 0)


@pytest.fixture
def round_pictures():
    """For a test in which they are drawn."""


@pytest.fixture(autouse=True)
def counted_forecasts(monkeypatch):
    """By the clock, a forecast would take seconds, and find something else each time."""

    def counted(run):
        async def run_counted(request, job):
            if job.func in (play_battles, propose):
                job = partial(job, seconds=600, battles=20, seed=1)
            return await run(request, job)

        return run_counted

    for name in ("long_job", "shared_job"):
        monkeypatch.setattr(Request, name, counted(getattr(Request, name)))
    monkeypatch.setattr("bot.tables.worker._CORES", 2)


@pytest.fixture(scope="session")
def shared_pool():
    pool = ProcessPool(max_workers=1, context=multiprocessing.get_context("spawn"))
    yield pool
    pool.stop()
    pool.join()


@pytest.fixture(autouse=True)
def jobs_in_one_process(request, monkeypatch, shared_pool):
    """Starting a worker process takes longer than most tests, so one serves them all."""
    if "own_workers" not in request.fixturenames:
        monkeypatch.setattr(Worker, "_new_pool", lambda worker: shared_pool)


@pytest.fixture
def own_workers():
    """For a test in which the bot starts and stops its worker processes itself."""


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    async def create(database):
        await database.open()
        await database.close()

    path = tmp_path_factory.mktemp("empty") / "crosshairs.db"
    asyncio.run(create(Database(path)))
    return path


@pytest.fixture
async def quick_settling(monkeypatch):
    """SimCord waits 50 ms between looks at whether the bot is done, and its actors take no other figure."""
    loop = asyncio.get_running_loop()
    call_later = loop.call_later

    def sooner(delay, *args, **kwargs):
        return call_later(0.002 if delay == SIMCORD_POLL_SECONDS else delay, *args, **kwargs)

    monkeypatch.setattr(loop, "call_later", sooner)


@pytest.fixture
def dice():
    return Dice()


@pytest.fixture
async def env(tmp_path, dice, empty_database, quick_settling):
    database = shutil.copy(empty_database, tmp_path / "crosshairs.db")
    # The first job for a worker process has to start one, which is slow on a busy machine.
    env = simcord.Env(create_bot(database, roll=dice), settle_timeout=60)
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
