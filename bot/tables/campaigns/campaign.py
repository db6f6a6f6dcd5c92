"""A campaign, and finding the one that a channel or a ship is in."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass

from pydantic import ValidationError

from bot.rules.names import told_apart
from bot.rules.permissions import Act, Role
from bot.rules.refusal import Refusal
from bot.store import campaigns as stored
from bot.store import ships
from bot.store.campaigns import CampaignRow, ShipPart
from bot.store.database import DamagedRecord, Database, Statement
from bot.store.ships import SavedShip
from bot.tables.table import Caller, Table, TableSettings

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Campaign:
    id: int
    guild: int
    name: str
    settings: TableSettings
    gms: tuple[int, ...]
    turned_away: tuple[int, ...]
    """Those whose ship a GM has taken out. They ask to come back."""
    channels: tuple[int, ...]
    ships: dict[int, ShipPart]
    """By the saved ship's id. One that is deleted keeps its place while it can be restored."""

    def roles(self, user: int, *, manages: bool = False) -> set[Role]:
        roles: set[Role] = {"gm"} if user in self.gms else set()
        return roles | {"manager"} if manages else roles

    def is_run_by(self, user: int) -> bool:
        return Act.RUN_CAMPAIGN.allows(self.roles(user))

    def require_gm(self, user: int) -> None:
        Act.RUN_CAMPAIGN.require(self.roles(user), campaign=self.name)

    def names(self, fleet: list[SavedShip]) -> dict[int, str]:
        """By id, and each different. A number on a party ship would tell the players of a recurring one."""
        return told_apart([(saved.id, saved.sheet.name, self.ships[saved.id] != "party") for saved in fleet])


def _settings(row: CampaignRow) -> TableSettings:
    """Every command in the server reads them, so damage to one campaign's must not stop those."""
    try:
        return TableSettings.model_validate_json(row.settings)
    except ValidationError:
        log.exception("The table rules of campaign %d cannot be read, and the defaults stand in", row.id)
        return TableSettings()


class Campaigns:
    """Every command may ask, so they are kept in memory, and a server that has none is never read."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._guilds: set[int] = set()
        self._read: dict[int, tuple[Campaign, ...]] = {}
        self._writes = 0

    async def open(self) -> None:
        await stored.discard_unfinished(self._database)
        self._guilds = await stored.guilds(self._database)

    async def in_server(self, guild: int) -> tuple[Campaign, ...]:
        if guild not in self._guilds:
            return ()
        while guild not in self._read:
            writes = self._writes
            found = [await self._load(row) for row in await stored.in_server(self._database, guild)]
            if writes == self._writes:
                self._read[guild] = tuple(found)
        return self._read[guild]

    async def _load(self, row: CampaignRow) -> Campaign:
        people, channels, fleet = await asyncio.gather(
            stored.people(self._database, row.id),
            stored.channels(self._database, row.id),
            stored.ships(self._database, row.id),
        )
        return Campaign(
            id=row.id,
            guild=row.guild,
            name=row.name,
            settings=_settings(row),
            gms=tuple(user for user, standing in people.items() if standing == "gm"),
            turned_away=tuple(user for user, standing in people.items() if standing == "turned away"),
            channels=tuple(channels),
            ships=fleet,
        )

    async def by_id(self, guild: int, id_: int | None) -> Campaign | None:
        return next((each for each in await self.in_server(guild) if each.id == id_), None)

    async def on_record(self, guild: int, id_: int | None) -> Campaign:
        if (campaign := await self.by_id(guild, id_)) is None:
            raise Refusal("That campaign has been deleted.")
        return campaign

    async def of_table(self, table: Table) -> Campaign | None:
        """The one that this encounter belongs to."""
        return await self.by_id(table.guild, table.party.campaign)

    async def oversees(self, table: Table, user: int) -> bool:
        """Whether they run the campaign that this encounter belongs to, or whose channel it has borrowed."""
        campaign = await self.by_id(table.guild, table.party.campaign or table.party.host)
        return campaign is not None and campaign.is_run_by(user)

    async def of_ship(self, guild: int, saved: int | None) -> Campaign | None:
        return next((each for each in await self.in_server(guild) if saved in each.ships), None)

    async def here(self, caller: Caller) -> Campaign | None:
        """This channel's. A thread that has none of its own has its parent's."""
        found = await self.in_server(caller.guild)
        places = (caller.channel, caller.parent)
        return next((each for place in places for each in found if place in each.channels), None)

    async def required(self, caller: Caller) -> Campaign:
        if (campaign := await self.here(caller)) is None:
            raise Refusal("This channel has no campaign. A GM makes one with /campaign start.")
        return campaign

    async def run_here(self, caller: Caller) -> Campaign | None:
        """This channel's, if the caller is one of its GMs."""
        campaign = await self.here(caller)
        return campaign if campaign and campaign.is_run_by(caller.user) else None

    async def fleet(self, campaign: Campaign, part: ShipPart | None = None) -> list[SavedShip]:
        """Its ships, or those of one part, but for any that is deleted or damaged."""
        found = []
        for id_ in [id_ for id_, own in campaign.ships.items() if part in (None, own)]:
            with suppress(DamagedRecord):
                if (saved := await ships.load(self._database, id_)) and not saved.deleted_at:
                    found.append(saved)
        return found

    async def known_fleet(self, campaign: Campaign, user: int) -> list[SavedShip]:
        """A player's lacks the recurring ships altogether, so that nothing can tell of one."""
        return await self.fleet(campaign, None if campaign.is_run_by(user) else "party")

    async def write(self, guild: int, *statements: Statement) -> None:
        """For whatever changes a `Campaign`. The caller holds the server's ships lock."""
        await self._database.write(*statements)
        self._guilds.add(guild)
        self.forget(guild)

    def forget(self, guild: int) -> None:
        """For when its records were changed in another write."""
        self._writes += 1
        self._read.pop(guild, None)
