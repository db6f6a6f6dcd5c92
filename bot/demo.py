"""A practice table in the browser: the real bot, on a simulated Discord."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.preview import Preview

from bot.app import create_bot
from bot.rules.dice import RollDie

# A forecast takes longer than SimCord waits by default.
_SETTLE_SECONDS = 30


@asynccontextmanager
async def practice_table(
    scenario: str, port: int | None = None, roll: RollDie | None = None
) -> AsyncIterator[Preview]:
    with TemporaryDirectory(prefix="crosshairs-demo-") as folder:
        bot = create_bot(Path(folder) / "demo.db", roll=roll)
        try:
            async with simcord.run(bot, settle_timeout=_SETTLE_SECONDS) as env:
                env.backend.bot_user.name = "Crosshairs"
                guild = env.create_guild("Practice table")
                channel = guild.create_text_channel("bridge")
                hosts = guild.create_role("GM", permissions=discord.Permissions(manage_messages=True))
                pilot, gunner = (guild.add_member(env.create_user(name)) for name in ("Pilot", "Gunner"))
                gm = guild.add_member(env.create_user("GM"), roles=[hosts])
                await gm.slash(channel, "encounter start", scenario=scenario)
                await pilot.slash(channel, "crew join", ship="Waywarden", seat="pilot")
                await gunner.slash(channel, "crew join", ship="Waywarden", seat="gunner")
                # So that one person can play the whole ship without changing viewer.
                await gunner.slash(channel, "crew away")
                await gm.slash(channel, "encounter next")
                # The page should open on the tracker and the first card, with the set-up cleared away.
                for message in channel.history():
                    if not message.pinned:
                        await gm.delete(message)
                await gm.slash(channel, "encounter settings", autopilot="on")
                async with env.preview(
                    channel, viewers=[pilot, gunner, gm], layout="channel", port=port
                ) as page:
                    yield page
        finally:
            await bot.close()


async def _serve(scenario: str, port: int | None, browser: bool) -> None:
    async with practice_table(scenario, port) as page:
        print(f"The practice table is at {page.url}", flush=True)
        print("You are the Pilot, against the autopilot. Press what is on the newest gold card.")
        print("Change viewer to be the Gunner or the GM, who ends the fight. Ctrl-C stops.", flush=True)
        if browser:
            webbrowser.open(page.url)
        await page.wait_closed()


def demo(scenario: str, port: int | None, *, browser: bool) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(scenario, port, browser))
