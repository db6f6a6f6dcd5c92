"""Noticing which servers have removed the bot, and sweeping once a day."""

import asyncio
import logging

import discord
from discord.ext import commands

from bot.store.retention import add_departure, drop_departure
from bot.tables.privacy import retention
from bot.ui.client import Client

log = logging.getLogger(__name__)

_DAY_SECONDS = 24 * 3600


class Housekeeping(commands.Cog):
    def __init__(self, client: Client) -> None:
        self._client = client
        self._sweeping: asyncio.Task[None] | None = None

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # Until every shard is ready, a server that the bot is in can look like one that it has left.
        self._sweeping = self._sweeping or asyncio.create_task(self._sweep_daily())

    async def cog_unload(self) -> None:
        if self._sweeping:
            self._sweeping.cancel()
            await asyncio.wait([self._sweeping])

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._client.database.write(add_departure(guild.id, discord.utils.utcnow().timestamp()))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._client.database.write(drop_departure(guild.id))

    def _has_left(self, guild: int) -> bool:
        """A server in an outage is still listed, and one of another process's shards never is."""
        client = self._client
        return client.get_guild(guild) is None and (guild >> 22) % client.shard_count in client.shards

    async def _sweep_daily(self) -> None:
        while True:
            try:
                await retention.sweep(self._client.tables, self._has_left, discord.utils.utcnow().timestamp())
            except Exception:
                log.exception("Housekeeping failed, and will be tried again in a day")
            await asyncio.sleep(_DAY_SECONDS)
