import asyncio
from collections import Counter
from functools import partial

import pytest

from bot.ui.backlog import Backlog

CHANNELS = range(1_000)


async def test_a_thousand_channels_are_seen_to_in_order_by_a_hundred_tasks():
    backlog, seen, tasks = Backlog(), [], []

    async def job(channel):
        tasks.append(len(backlog.under_way()))
        await asyncio.sleep(0)
        seen.append(channel)

    for channel in [*CHANNELS, *CHANNELS]:
        backlog.add(channel, partial(job, channel))
    await backlog.done(CHANNELS[-1])
    assert seen == list(CHANNELS)
    assert max(tasks) == 100
    assert not backlog.under_way()


async def test_channels_that_always_have_more_to_do_keep_no_other_waiting():
    backlog, turns = Backlog(), Counter()

    async def job(channel):
        await asyncio.sleep(0)
        turns[channel] += 1
        return not turns[CHANNELS[-1]]

    for channel in CHANNELS:
        backlog.add(channel, partial(job, channel))
    await backlog.done(CHANNELS[0])
    assert turns[CHANNELS[0]] == 2
    await backlog.done(CHANNELS[-2])
    assert set(turns) == set(CHANNELS)


async def test_a_job_that_fails_frees_its_channel_and_its_place():
    backlog = Backlog()

    async def fail():
        raise ValueError("unforeseen")

    backlog.add(1, fail)
    [task] = backlog.under_way()
    await backlog.done(1)
    assert 1 not in backlog
    with pytest.raises(ValueError, match="unforeseen"):
        await task


async def test_once_its_tasks_are_cancelled_no_other_job_starts():
    backlog, started = Backlog(), []

    async def job(channel):
        started.append(channel)
        await asyncio.Event().wait()

    for channel in CHANNELS:
        backlog.add(channel, partial(job, channel))
    await asyncio.sleep(0)
    tasks = backlog.under_way()
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    assert started == list(range(100))
    assert not backlog.under_way()
