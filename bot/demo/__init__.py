"""A practice table in the browser: the real bot, on a simulated Discord."""

import asyncio
import signal
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.demo.page import listening, serving
from bot.demo.table import practice_table
from bot.rules.dice import RollDie


@asynccontextmanager
async def demo_page(scenario: str, port: int = 0, roll: RollDie | None = None) -> AsyncIterator[str]:
    """Gives the address to open."""
    with listening(port) as listener:
        async with practice_table(roll) as table:
            await table.start(scenario)
            async with table.preview() as preview, serving(listener, preview, table) as address:
                yield address


async def _serve(scenario: str, port: int, browser: bool) -> None:
    stopped, loop = asyncio.Event(), asyncio.get_running_loop()
    # A second Ctrl-C would break into the closing, and an open database keeps the process alive.
    signal.signal(signal.SIGINT, lambda *_: loop.call_soon_threadsafe(stopped.set))
    async with demo_page(scenario, port) as address:
        print(f"The practice table is at {address}\nCtrl-C stops it.", flush=True)
        if browser:
            webbrowser.open(address)
        await stopped.wait()


def demo(scenario: str, port: int, *, browser: bool) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    asyncio.run(_serve(scenario, port, browser))
