"""The one nudge to whoever is awaited. Its time follows from what is stored, so a restart keeps it."""

import asyncio
import logging

import discord

from bot.rules.refusal import Refusal
from bot.store import encounters
from bot.store.database import StorageError
from bot.tables.table import Table
from bot.tables.tables import Tables
from bot.ui.cards.decisions import decision_card
from bot.ui.cards.steps import MOST_PINGS
from bot.ui.reply import UNREACHED, mention

log = logging.getLogger(__name__)


def _due(table: Table | None) -> float | None:
    if table is None or not table.encounter.is_live or not table.party.settings.remind:
        return None
    nudged = table.party.reminded_at > table.moved_at
    return None if nudged else table.moved_at + table.party.settings.remind * 3600


class Reminders:
    def __init__(self, client: discord.Client, tables: Tables) -> None:
        self._client = client
        self._tables = tables
        self._waiting: dict[int, asyncio.Task[None]] = {}
        tables.watchers.append(lambda taken: self._watch(taken.table.channel, _due(taken.table)))

    async def resume(self) -> None:
        for channel in await encounters.channels_reminding(self._tables.database):
            try:
                self._watch(channel, _due(await self._tables.running(channel)))
            except (Refusal, StorageError):
                log.warning("Channel %d gets no reminder, as its encounter cannot be read", channel)

    def _watch(self, channel: int, due: float | None) -> None:
        if old := self._waiting.pop(channel, None):
            old.cancel()
        if due is not None:
            self._waiting[channel] = asyncio.create_task(self._remind(channel, due))

    async def _remind(self, channel: int, due: float) -> None:
        await asyncio.sleep(max(0, due - discord.utils.utcnow().timestamp()))
        # From here on it must not be cancelled in the middle of a write.
        del self._waiting[channel]
        try:
            table = await self._tables.running(channel)
            if table is None or _due(table) != due:
                return
            await self._tables.note(table, reminded_at=due)
            reply = decision_card(table, table.public())
            reply.pings = table.awaited_people()[:MOST_PINGS]
            reply.content = f"{' '.join(map(mention, reply.pings))} the table is waiting for you."
            await self._client.get_partial_messageable(channel).send(**reply.arguments())
        except (*UNREACHED, Refusal, StorageError) as error:
            log.warning("Channel %d did not get its reminder (%s)", channel, type(error).__name__)

    def close(self) -> None:
        while self._waiting:
            self._waiting.popitem()[1].cancel()
