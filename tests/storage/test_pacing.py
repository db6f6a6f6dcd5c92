import asyncio
from itertools import count

from bot.tables import pacing


async def test_servers_take_turns_however_many_long_jobs_each_has(monkeypatch):
    monkeypatch.setattr(pacing, "perf_counter", count().__next__)
    slices = []

    def job(guild):
        return pacing.Pace(guild).collect(slices.append(guild) for _ in range(20))

    await asyncio.gather(*(job(1) for _ in range(10)), job(2))

    # Every job's first slice runs at once. After that, the lone job has about one slice in two.
    assert slices[11:50].count(2) >= 15
