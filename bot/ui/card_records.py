"""The store's record of each channel's cards, which follows the replies and is never waited for."""

import logging

from discord.ext import tasks

from bot.store import live_cards
from bot.store.database import Database, StorageError
from bot.store.live_cards import StoredCard

log = logging.getLogger(__name__)


class CardRecords:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._unsaved: dict[int, list[StoredCard]] = {}

    async def get(self, channel: int) -> list[StoredCard]:
        if channel in self._unsaved:
            return self._unsaved[channel]
        return await live_cards.in_channel(self._database, channel)

    def put(self, channel: int, cards: list[StoredCard]) -> None:
        self._unsaved[channel] = cards
        if not self._saving.is_running():
            self._saving.start()

    @tasks.loop(seconds=5)
    async def _saving(self) -> None:
        """At once on a quiet bot. A busy one saves all its channels in one commit every few seconds."""
        if self._unsaved:
            await self._save()
        else:
            self._saving.stop()

    async def _save(self) -> None:
        saving, self._unsaved = self._unsaved, {}
        try:
            await self._database.write(*(live_cards.put(channel, cards) for channel, cards in saving.items()))
        except StorageError:
            log.warning("The cards of %d channels would keep their controls over a restart", len(saving))

    async def close(self) -> None:
        self._saving.cancel()
        if self._unsaved:
            await self._save()
