import asyncio
import multiprocessing
import os
import subprocess
import sys
import time
from contextlib import asynccontextmanager
from functools import partial

import pytest

from bot.rules.refusal import Refusal
from bot.tables import worker as workers
from bot.tables.table import Caller
from bot.tables.worker import Worker

pytestmark = pytest.mark.usefixtures("own_workers")

ENDLESS = partial(time.sleep, 600)
BOT = """
import asyncio, os, time
from functools import partial
from bot.tables.table import Caller
from bot.tables.worker import Worker

async def main():
    worker = Worker(niceness=0)
    busy = asyncio.create_task(worker.run(Caller(1, 1, 1, "", 0), partial(time.sleep, 60)))
    await asyncio.sleep(0)
    print(await worker.run(Caller(2, 2, 2, "", 0), os.getpid), flush=True)
    await busy

asyncio.run(main())
"""


def by(user, server=1):
    return Caller(guild=server, channel=server, user=user, key="", at=0)


@pytest.fixture
async def worker():
    worker = Worker(niceness=0)
    yield worker
    await worker.close()


@asynccontextmanager
async def endless_jobs(worker, callers):
    jobs = [asyncio.create_task(worker.run(caller, ENDLESS)) for caller in callers]
    await asyncio.sleep(0)
    yield
    for job in jobs:
        assert job.cancel()
    await asyncio.wait(jobs)


async def test_a_worker_that_died_is_replaced_unnoticed(table):
    others = set(multiprocessing.active_children())
    answer = await table.ila("odds", dice="2d6", dc="7")
    for process in set(multiprocessing.active_children()) - others:
        process.kill()

    assert (await table.ila("odds", dice="2d6", dc="7")).text == answer.text


async def test_the_first_job_runs_in_the_process_that_was_warmed_up(worker, tmp_path):
    await worker.warm_up(partial(os.chdir, tmp_path))
    assert await worker.run(by(1), os.getcwd) == str(tmp_path)


async def test_a_job_that_kills_its_worker_is_explained_and_the_next_one_runs(worker):
    with pytest.raises(Refusal, match="stopped before it finished"):
        await worker.run(by(1), partial(os._exit, 1))
    assert await worker.run(by(1), partial(pow, 2, 5)) == 32


async def test_a_server_that_fills_its_queue_is_refused_more_and_holds_up_no_other(worker):
    async with endless_jobs(worker, map(by, range(10))):
        with pytest.raises(Refusal, match="Your last request is still being worked out"):
            await worker.run(by(1), os.getpid)
        with pytest.raises(Refusal, match="Many requests"):
            await worker.run(by(10), os.getpid)
        assert await worker.run(by(11, server=2), partial(pow, 2, 5)) == 32


async def test_servers_take_turns(worker):
    finished = []

    async def ask(user, server):
        await worker.run(by(user, server), os.getpid)
        finished.append(server)

    async with endless_jobs(worker, [by(0, server=9)]):
        await asyncio.gather(*(ask(user, server) for user, server in enumerate([1, 1, 1, 2, 2, 3], 1)))
    assert finished == [1, 2, 3, 1, 2, 1]


async def test_a_job_in_shares_has_two_processes_at_once(worker):
    with multiprocessing.get_context("spawn").Manager() as manager:
        shares = await worker.run_in_shares(by(1), partial(_meeting, manager.Barrier(2)))
    assert shares == [(0, 2), (1, 2)]


def _meeting(barrier, share, shares):
    barrier.wait()
    return share, shares


async def test_a_server_that_has_the_spare_process_holds_up_no_other(worker):
    endless = asyncio.create_task(worker.run_in_shares(by(1), _endless))
    await asyncio.sleep(0)
    assert await worker.run_in_shares(by(2, server=2), slice) == [slice(0, 1)]

    assert endless.cancel()
    await asyncio.wait([endless])
    assert await worker.run_in_shares(by(2, server=2), slice) == [slice(0, 2), slice(1, 2)]


def _endless(share, shares):
    ENDLESS()


async def test_a_host_with_one_core_starts_no_spare_process(worker, monkeypatch):
    monkeypatch.setattr(workers, "_CORES", 1)
    assert await worker.run_in_shares(by(1), slice) == [slice(0, 1)]


async def test_odds_wait_behind_no_forecast(table):
    forecasts = table.env.bot.long_jobs
    async with endless_jobs(forecasts, [by(1, table.guild.id), by(2, server=2)]):
        assert "58" in await table.ila("odds", dice="2d6", dc="7")


async def test_a_job_past_its_budget_is_stopped_and_no_other_is(worker, monkeypatch, tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    other = asyncio.create_task(worker.run(by(2, server=2), pipe.read_text))
    # It opens only once the other job is under way.
    with await asyncio.to_thread(pipe.open, "w") as to_other:
        monkeypatch.setattr(workers, "_BUDGET_SECONDS", 0.01)
        with pytest.raises(Refusal, match="was stopped"):
            await worker.run(by(1), ENDLESS)
        to_other.write("done")
    assert await other == "done"


def test_workers_busy_or_idle_do_not_outlive_a_bot_that_is_killed():
    with subprocess.Popen([sys.executable, "-c", BOT], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as bot:
        assert int(bot.stdout.readline()) != bot.pid
        bot.kill()
        # Every worker holds the bot's output open, so it ends only when the last of them has.
        rest, _ = bot.communicate(timeout=30)
    assert rest == b""
