"""The Discord client, and everything that it opens and closes."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import discord
from discord.ext import commands

from bot.rules.dice import RollDie
from bot.store.database import Database
from bot.tables.tables import Tables
from bot.tables.worker import Worker
from bot.ui.channel_calls import ChannelCalls
from bot.ui.live_cards import LiveCards
from bot.ui.mentions import Mentions
from bot.ui.reminders import Reminders
from bot.ui.reply import Reply
from bot.ui.round_pictures import RoundPictures
from bot.ui.trackers import Trackers

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)
"""For the tracker, spent cards, reminders, and a reply that Discord would not take. Replies need none."""

_REMEMBERED = 20_000
_MOST_UNDELIVERED = 1_000
# The least that discord.py allows. Past it a call fails, where it might otherwise wait for an hour.
_LONGEST_RATE_LIMIT_SECONDS = 30


class BareClient(commands.AutoShardedBot):
    """With every setting and nothing else, which the benchmarks compare Crosshairs with."""

    def __init__(self) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=_LONGEST_RATE_LIMIT_SECONDS,
            shard_count=1,
            enable_debug_events=True,
        )


class Client(BareClient):
    def __init__(self, database: Path, roll: RollDie) -> None:
        super().__init__()
        self.database = Database(database)
        self.tables = Tables(self.database, roll)
        # Each has its own queue and processes, so that nothing quick waits behind something slow.
        self.pictures = Worker(niceness=0)
        self.short_jobs = Worker(niceness=10)
        self.long_jobs = Worker(niceness=19)
        self.calls = ChannelCalls()
        self.cards = LiveCards(self, self.tables, self.calls)
        self.trackers = Trackers(self.tables, self.calls, self.cards)
        self.round_pictures = RoundPictures(self.pictures, self.calls)
        self.reminders = Reminders(
            self, self.tables, trackers=self.trackers, cards=self.cards, pictures=self.round_pictures
        )
        self.mentions: Mentions = {}
        self.clock_lead = 0.0
        """How many seconds this host's clock runs ahead of Discord's."""
        self.answering: set[asyncio.Task[Any]] = set()
        """These are given time to end when the bot stops."""
        self._undelivered: OrderedDict[tuple[int, int], Reply] = OrderedDict()
        self._seen: OrderedDict[object, None] = OrderedDict()
        self._has_connected = False

    async def setup_hook(self) -> None:
        await self.database.open()
        await self.tables.campaigns.open()
        await self.reminders.resume()

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        # A listener would be given a task of its own for every event, which costs more than its work.
        if event_name == "socket_raw_receive":
            self.cards.read(*args)
        super().dispatch(event_name, *args, **kwargs)

    def is_first_sight(self, key: object) -> bool:
        """Discord may send an event twice, and discord.py would run its handler twice."""
        if key in self._seen:
            return False
        self._seen[key] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return True

    def keep_undelivered(self, channel: int, user: int, reply: Reply) -> None:
        """The last private answer that Discord did not take."""
        self._undelivered[channel, user] = reply
        if len(self._undelivered) > _MOST_UNDELIVERED:
            self._undelivered.popitem(last=False)

    def take_undelivered(self, channel: int, user: int) -> Reply | None:
        return self._undelivered.pop((channel, user), None)

    async def finish(self, seconds: float) -> None:
        """Take nothing new, so that no step is committed whose reply can no longer be sent."""
        for shard in self.shards.values():
            await shard.disconnect()
        self.reminders.close()
        await _wait_then_cancel(lambda: [*self.answering, *self.reminders.under_way()], seconds)
        await _wait_then_cancel(lambda: [*self.trackers.under_way(), *self.cards.under_way()], seconds)

    async def connect(self, *, reconnect: bool = True) -> None:
        self._has_connected = True
        await super().connect(reconnect=reconnect)

    async def close(self) -> None:
        # First, as they would go on to call Discord through a closed session.
        self.reminders.close()
        self.round_pictures.close()
        try:
            # A sharded client that never connected has no shards to close, and raises if asked to.
            await (super().close() if self._has_connected else self.http.close())
        finally:
            await asyncio.gather(self.pictures.close(), self.short_jobs.close(), self.long_jobs.close())
            await self.cards.close()
            await self.database.close()


async def _wait_then_cancel(under_way: Callable[[], list[asyncio.Task[Any]]], seconds: float) -> None:
    """One that ends may start another."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while tasks := under_way():
                await asyncio.wait(tasks)
    for task in under_way():
        task.cancel()
