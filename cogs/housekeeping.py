"""Noticing which servers have removed the bot and which channels are gone, and sweeping once a day."""

import asyncio
import logging

import discord
from discord.ext import commands, tasks

from bot.store.retention import add_departure, drop_departure
from bot.tables.ending import end_in_deleted
from bot.tables.privacy import retention
from bot.ui.client import Client

log = logging.getLogger(__name__)


class Housekeeping(commands.Cog):
    def __init__(self, client: Client) -> None:
        self._client = client

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # Until every shard is ready, a server that the bot is in can look like one that it has left.
        if not self._sweep.is_running():
            self._sweep.start()

    async def cog_unload(self) -> None:
        self._sweep.cancel()
        if sweeping := self._sweep.get_task():
            await asyncio.wait([sweeping])

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._client.database.write(add_departure(guild.id, discord.utils.utcnow().timestamp()))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._client.database.write(drop_departure(guild.id))

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await end_in_deleted(self._client.tables, channel.id, discord.utils.utcnow().timestamp())

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await end_in_deleted(self._client.tables, thread.thread_id, discord.utils.utcnow().timestamp())

    def _has_left(self, guild: int) -> bool:
        """A server in an outage is still listed, and one of another process's shards never is."""
        client = self._client
        return client.get_guild(guild) is None and (guild >> 22) % client.shard_count in client.shards

    @tasks.loop(hours=24)
    async def _sweep(self) -> None:
        try:
            await retention.sweep(self._client.tables, self._has_left, discord.utils.utcnow().timestamp())
        except Exception:
            log.exception("Housekeeping failed, and will be tried again in a day")
