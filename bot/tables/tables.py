"""Every channel's table: one change at a time, on disk before anyone hears of it."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.rules import snapshot
from bot.rules.dice import RollDie
from bot.rules.encounter import Actor
from bot.rules.refusal import Refusal
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.step import Move
from bot.store import encounters, packs
from bot.store import steps as stored
from bot.store.database import DamagedRecord, Database, Statement
from bot.store.encounters import EncounterRow
from bot.store.migrations import UNDO_DEPTH
from bot.tables import changes, steps
from bot.tables.campaigns.campaign import Campaigns
from bot.tables.changes import Change
from bot.tables.pacing import Pace
from bot.tables.ships.present_crews import with_present_crews
from bot.tables.table import Caller, Party, Table

log = logging.getLogger(__name__)

_CACHED_CHANNELS = 1_500


class Stale(Refusal):
    """The decision that a control was for has passed."""


class Unreadable(Refusal):
    """An encounter's record is damaged."""


class Tables:
    def __init__(self, database: Database, roll: RollDie) -> None:
        self.database = database
        self.roll = roll
        self.campaigns = Campaigns(database)
        self.watchers: list[Callable[[Change], None]] = []
        """Told of every change, once it is committed."""
        self._newest: OrderedDict[int, Table | None] = OrderedDict()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def lock(self, channel: int) -> asyncio.Lock:
        """The queue to change a channel's table. Never held across a call to Discord."""
        if (lock := self._locks.get(channel)) is None:
            lock = self._locks[channel] = asyncio.Lock()
        return lock

    def ships_lock(self, guild: int) -> asyncio.Lock:
        """The queue to change a server's ships or packs. Taken before any channel's."""
        # Negated, as an old server shares its id with its first channel.
        return self.lock(-guild)

    async def newest(self, channel: int) -> Table | None:
        """The channel's last encounter, ended or not."""
        if channel in self._newest:
            return self._newest[channel]
        async with self.lock(channel):
            return await self.newest_locked(channel)

    async def newest_locked(self, channel: int) -> Table | None:
        if channel not in self._newest:
            rows = await encounters.in_channel(self.database, channel, 1)
            self._remember(channel, await self.load(rows[0]) if rows else None)
        return self._newest[channel]

    async def running(self, channel: int) -> Table | None:
        table = await self.newest(channel)
        return None if table is None or table.is_over else table

    async def required(self, channel: int, *, or_ended: bool = False) -> Table:
        table = await (self.newest(channel) if or_ended else self.running(channel))
        if table is None:
            raise Refusal("No encounter is running in this channel. Start one with /encounter start.")
        return table

    async def by_id(self, channel: int, id_: int) -> Table:
        """One of this channel's encounters, the present one or an earlier."""
        row = await encounters.by_id(self.database, id_)
        if row is None or row.channel != channel:
            raise Refusal("That encounter is no longer on record in this channel. See /encounter history.")
        return await self.load(row)

    async def load(self, row: EncounterRow) -> Table:
        pace = Pace(row.guild)
        try:
            party = Party.model_validate_json(row.party)
            sheets = dict(await pace.collect(await encounters.sheets(self.database, row.id)))
            head = await stored.newest(self.database, row.id)
            saved = await stored.snapshot_before(self.database, row.id, head.number + 1) or b""
            pinned = await packs.versions(
                self.database, row.guild, party.settings.packs, party.settings.gambits
            )
            encounter = snapshot.load(saved, sheets, party.crews, party.settings, pinned)
        except (ValueError, DamagedRecord) as error:
            log.exception("Encounter %d cannot be read", row.id)
            raise Unreadable(
                "This channel's encounter is damaged in the database and cannot be read. It has been kept "
                "for the bot's host to restore; /encounter start sets it aside and opens a new one."
            ) from error
        table = Table(
            id=row.id,
            guild=row.guild,
            channel=row.channel,
            name=row.name,
            party=party,
            encounter=encounter,
            snapshot=saved,
            sheets=sheets,
            packs=pinned,
            head=head.number,
            beat=await stored.beat_before(self.database, row.id, head.number + 1),
            beats=head.beat,
            moved_at=head.at,
            keys=tuple(await stored.newest_keys(self.database, row.id, UNDO_DEPTH)),
        )
        if not table.is_over and (party := await with_present_crews(self.database, table)) != table.party:
            table = changes.seat(table, party).table
        if not table.is_over:
            await steps.compile_features(table)
        return table

    @asynccontextmanager
    async def locked(self, seen: Table, caller: Caller | None = None) -> AsyncIterator[Table]:
        """Wait for the channel's lock, and get that table as it is by then."""
        async with self.lock(seen.channel):
            table = await self.newest_locked(seen.channel)
            if table is None or table.id != seen.id:
                raise Stale("That was for an earlier encounter in this channel.")
            if caller and caller.key in table.keys:
                raise Stale("You have done that already, and it counted once.")
            yield table

    async def commit(self, taken: Change, *also: Statement) -> Change:
        await self.database.write(*also, *taken.statements)
        self._remember(taken.table.channel, taken.table)
        for watcher in self.watchers:
            watcher(taken)
        return taken

    async def take(
        self,
        table: Table,
        caller: Caller,
        move: Move,
        *,
        actor: Actor | None = None,
        blind: bool = False,
        say: str = "",
    ) -> Change:
        return await steps.take(
            table, caller, move, RecordedDice(self.roll), actor=actor, blind=blind, say=say
        )

    async def play(
        self,
        seen: Table,
        caller: Caller,
        move: Move,
        *,
        moment: str | None = None,
        blind: bool = False,
        say: str = "",
    ) -> Change:
        """`moment` is the decision that a control was made for."""
        async with self.locked(seen, caller) as table:
            if moment is not None and moment != table.encounter.moment:
                raise Stale("Play has moved on since that card, so nothing was done.")
            return await self.commit(await self.take(table, caller, move, blind=blind, say=say))

    async def note(self, seen: Table, **changes: object) -> Table:
        """Record something about the party that changes nothing in play, of an earlier encounter too."""
        async with self.lock(seen.channel):
            newest = await self.newest_locked(seen.channel)
            table = newest if newest and newest.id == seen.id else await self.by_id(seen.channel, seen.id)
            noted = replace(table, party=table.party.but(**changes))
            await self.database.write(encounters.set_party(noted.id, noted.party.stored))
            if table is newest:
                self._remember(noted.channel, noted)
            return noted

    def forget(self, channel: int) -> None:
        """For when its record was changed behind the cache."""
        self._newest.pop(channel, None)

    def _remember(self, channel: int, table: Table | None) -> None:
        self._newest[channel] = table
        self._newest.move_to_end(channel)
        if len(self._newest) > _CACHED_CHANNELS:
            self._newest.popitem(last=False)
