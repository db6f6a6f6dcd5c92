"""The Discord client, and everything that it opens and closes."""

from collections import OrderedDict
from collections.abc import Callable
from pathlib import Path

import discord
from discord.ext import commands

from bot.rules.dice import RollDie
from bot.store.database import Database
from bot.tables.tables import Tables
from bot.tables.worker import Worker
from bot.ui.pictures import Picture
from bot.ui.reminders import Reminders
from bot.ui.trackers import Trackers

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, pin_messages=True
)
"""All for the tracker and reminders: replies need none."""

_REMEMBERED = 20_000


class Client(commands.AutoShardedBot):
    def __init__(self, database: Path, roll: RollDie) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=1,
        )
        self.database = Database(database)
        self.tables = Tables(self.database, roll)
        self.worker = Worker()
        self.trackers = Trackers(self.tables)
        self.reminders = Reminders(self, self.tables)
        self._seen: OrderedDict[object, None] = OrderedDict()
        # Its own process, as a picture is too quick to queue behind a forecast.
        self._picture_worker = Worker(processes=1, niceness=0)
        self._has_connected = False

    async def setup_hook(self) -> None:
        await self.database.open()
        await self.reminders.resume()

    def is_first_sight(self, key: object) -> bool:
        """Discord may send an event twice, and discord.py would run its handler twice."""
        if key in self._seen:
            return False
        self._seen[key] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return True

    async def draw(self, picture: Callable[[], Picture]) -> Picture:
        return await self._picture_worker.run(picture, picture)

    async def connect(self, *, reconnect: bool = True) -> None:
        self._has_connected = True
        await super().connect(reconnect=reconnect)

    async def close(self) -> None:
        try:
            # A sharded client that never connected has no shards to close, and raises if asked to.
            await (super().close() if self._has_connected else self.http.close())
        finally:
            self.reminders.close()
            self.worker.close()
            self._picture_worker.close()
            await self.database.close()
