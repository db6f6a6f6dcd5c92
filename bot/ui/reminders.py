"""The timer of each table that has a reminder or a deadline: the one nudge, and then play for the absent."""

import asyncio
import logging

import discord

from bot.rules.refusal import Refusal
from bot.store import encounters
from bot.store.database import StorageError
from bot.tables.orders.deadline import deadline_at, enforce, reminder_at
from bot.tables.orders.waiting import since, timed_people
from bot.tables.table import Caller, Table
from bot.tables.tables import Tables
from bot.ui.cards.decisions import decision_card
from bot.ui.cards.steps import MOST_PINGS, step_reply
from bot.ui.live_cards import LiveCards
from bot.ui.reply import UNREACHED, Reply, mention
from bot.ui.round_pictures import RoundPictures
from bot.ui.trackers import Trackers

log = logging.getLogger(__name__)

_RETRY_SECONDS = 900


def _due(table: Table | None) -> float | None:
    return (reminder_at(table) or deadline_at(table)) if table else None


def _now() -> float:
    return discord.utils.utcnow().timestamp()


def _reminder(table: Table) -> Reply:
    reply = decision_card(table, table.public())
    reply.pings = table.awaited_people()[:MOST_PINGS]
    reply.content = f"{' '.join(map(mention, reply.pings))} the table is waiting for you."
    if deadline := deadline_at(table):
        whose = "Your" if set(reply.pings).issubset(timed_people(table)) else "A player's"
        reply.content += f" {whose} standing orders or the autopilot take over <t:{deadline:.0f}:R>."
    return reply


class Reminders:
    def __init__(
        self,
        client: discord.Client,
        tables: Tables,
        *,
        trackers: Trackers,
        cards: LiveCards,
        pictures: RoundPictures,
    ) -> None:
        self._client = client
        self._tables = tables
        self._trackers = trackers
        self._cards = cards
        self._pictures = pictures
        self._waiting: dict[int, asyncio.Task[None]] = {}
        self._acting: set[asyncio.Task[None]] = set()
        tables.watchers.append(lambda taken: self._watch(taken.table.channel, _due(taken.table)))

    async def resume(self) -> None:
        for channel in await encounters.channels_reminding(self._tables.database):
            try:
                self._watch(channel, _due(await self._tables.running(channel)))
            except (Refusal, StorageError):
                log.warning("Channel %d gets no reminder, as its encounter cannot be read", channel)

    def _watch(self, channel: int, due: float | None, *, pause: float = 0) -> None:
        if old := self._waiting.pop(channel, None):
            old.cancel()
        if due is not None:
            self._waiting[channel] = asyncio.create_task(self._wait(channel, due, pause))

    async def _wait(self, channel: int, due: float, pause: float) -> None:
        await asyncio.sleep(max(pause, due - _now()))
        # From here on it must not be cancelled in the middle of a write.
        self._acting.add(task := self._waiting.pop(channel))
        try:
            table = await self._tables.running(channel)
            if table and _due(table) == due:
                await (self._remind(table, due) if reminder_at(table) else self._enforce(table))
        except (*UNREACHED, Refusal, StorageError) as error:
            log.warning("Channel %d did not get its reminder or deadline (%s)", channel, type(error).__name__)
        finally:
            self._acting.discard(task)

    async def _remind(self, seen: Table, due: float) -> None:
        table = await self._tables.note(seen, reminded_at=max(due, _now()), reminded_of=since(seen))
        self._watch(table.channel, _due(table))
        if since(table) == since(seen):
            try:
                await self._cards.post(table.channel, _reminder(table))
            except UNREACHED as error:
                # Nobody is played for who was not reminded. Where it was refused, the next move tries again.
                table = await self._tables.note(table, reminded_at=0)
                is_refused = isinstance(error, discord.Forbidden | discord.NotFound)
                self._watch(table.channel, None if is_refused else _due(table), pause=_RETRY_SECONDS)
                raise

    async def _enforce(self, table: Table) -> None:
        if taken := await enforce(self._tables, table, _now()):
            reply = step_reply(taken, mover=0)
            card = await self._cards.post(table.channel, reply)
            if reply.scene:
                nobody = Caller(guild=table.guild, channel=table.channel, user=0, key="", at=_now())
                self._pictures.add(card.edit, nobody, reply.scene)
            self._trackers.refresh(self._client, table.channel)

    def under_way(self) -> list[asyncio.Task[None]]:
        return list(self._acting)

    def close(self) -> None:
        while self._waiting:
            self._waiting.popitem()[1].cancel()
