import asyncio
import multiprocessing
import os
import subprocess
import sys
import time
from functools import partial

import pytest

from bot.rules.refusal import Refusal
from bot.tables import worker as workers
from bot.tables.worker import Worker

ENDLESS = partial(time.sleep, 600)
BOT = """
import asyncio, os, time
from functools import partial
from bot.tables.worker import Worker

async def main():
    worker = Worker()
    busy = asyncio.create_task(worker.run(1, partial(time.sleep, 60)))
    await asyncio.sleep(0)
    print(await worker.run(2, os.getpid), flush=True)
    await busy

asyncio.run(main())
"""


@pytest.fixture
def worker():
    worker = Worker()
    yield worker
    worker.close()


async def started(worker, users):
    jobs = [asyncio.create_task(worker.run(user, ENDLESS)) for user in users]
    await asyncio.sleep(0)
    return jobs


async def outcomes(jobs):
    return {str(outcome) for outcome in await asyncio.gather(*jobs, return_exceptions=True)}


async def test_a_worker_that_died_is_replaced_unnoticed(table):
    others = set(multiprocessing.active_children())
    answer = await table.ila("odds", dice="2d6", dc="7")
    for process in set(multiprocessing.active_children()) - others:
        process.kill()

    assert (await table.ila("odds", dice="2d6", dc="7")).text == answer.text


async def test_a_job_that_kills_its_worker_is_explained_and_the_next_one_runs(worker):
    with pytest.raises(Refusal, match="stopped before it finished"):
        await worker.run(1, partial(os._exit, 1))
    assert await worker.run(1, partial(pow, 2, 5)) == 32


async def test_a_user_has_one_job_at_a_time_and_holds_up_nobody_else(worker):
    jobs = await started(worker, [1])

    with pytest.raises(Refusal, match="Your last request is still being worked out"):
        await worker.run(1, os.getpid)
    assert await worker.run(2, partial(pow, 2, 5)) == 32

    worker.close()
    await outcomes(jobs)
    assert await worker.run(1, partial(pow, 2, 6)) == 64


async def test_a_full_queue_refuses_and_a_close_answers_all_who_waited(worker):
    jobs = await started(worker, range(16))

    with pytest.raises(Refusal, match="Many requests"):
        await worker.run(16, os.getpid)

    worker.close()
    assert await outcomes(jobs) == {"The work on this stopped before it finished. Please ask again."}


async def test_a_job_past_its_deadline_is_stopped_with_its_process(worker, monkeypatch):
    others = set(multiprocessing.active_children())
    monkeypatch.setattr(workers, "_DEADLINE_SECONDS", 0.01)

    with pytest.raises(Refusal, match="stopped before it finished"):
        await worker.run(1, ENDLESS)

    assert set(multiprocessing.active_children()) <= others


def test_workers_busy_or_idle_do_not_outlive_a_bot_that_is_killed():
    with subprocess.Popen([sys.executable, "-c", BOT], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as bot:
        assert int(bot.stdout.readline()) != bot.pid
        bot.kill()
        # Every worker holds the bot's output open, so it ends only when the last of them has.
        rest, _ = bot.communicate(timeout=30)
    assert rest == b""
