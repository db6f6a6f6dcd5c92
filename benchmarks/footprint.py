"""Memory after many channels have played, and what a step adds to the database."""

import sqlite3
from contextlib import closing

from benchmarks.loopback.fight import Fight
from benchmarks.loopback.server import Loopback, loopback
from benchmarks.report import Figure, at_most
from benchmarks.throughput import for_each

CHANNELS = 10_000
STEPS_IN_CHANNEL = 2
WHOLE_FIGHTS = 30


async def _memory() -> Figure:
    async def play(channel: int) -> None:
        fight = Fight(discord, channel)
        await fight.open()
        for _ in range(STEPS_IN_CHANNEL):
            await fight.play_on()

    async with loopback(CHANNELS) as discord:
        bot = await discord.connect()
        await play(0)
        before = bot.resident_bytes / 1e6
        await for_each(range(1, CHANNELS), play)
        waiting = CHANNELS - discord.rest.counts["pin"]
        detail = f"resident; {before:.0f} MB after the first; {waiting:,} trackers still in the queue"
        what = f"memory after {CHANNELS:,} channels have played"
        return at_most(what, bot.resident_bytes / 1e6, 200, "{:.0f} MB", detail)


def _size(discord: Loopback) -> int:
    """With what is still in the write-ahead log."""
    with closing(sqlite3.connect(discord.database)) as database:
        [(size,)] = database.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    return int(size)


async def _growth() -> Figure:
    async def play(fight: Fight) -> None:
        await fight.open()
        for _ in range(100):
            if not fight.is_decided:
                await fight.step()

    async with loopback(WHOLE_FIGHTS) as discord:
        await discord.connect()
        before = _size(discord)
        fights = [Fight(discord, channel) for channel in range(WHOLE_FIGHTS)]
        await for_each(fights, play)
        steps = sum(fight.steps for fight in fights)
        detail = (
            f"{steps:,} steps in {WHOLE_FIGHTS} fights of four ships, set-up included, all still to be undone"
        )
        return at_most(
            "database growth for a step", (_size(discord) - before) / steps / 1e3, 4, "{:.1f} kB", detail
        )


async def measure() -> list[Figure]:
    return [await _memory(), await _growth()]
