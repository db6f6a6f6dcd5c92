"""Bringing ships into a campaign, and taking them out."""

from bot.rules.permissions import Act
from bot.rules.refusal import Refusal
from bot.store import campaigns as stored
from bot.store.campaigns import Part
from bot.tables.campaigns.keeping import holding
from bot.tables.ships import lookup
from bot.tables.ships.found import FoundShip
from bot.tables.table import Caller
from bot.tables.tables import Tables


async def join(tables: Tables, caller: Caller, seen: FoundShip) -> Part:
    async with holding(tables, caller) as campaign:
        found_ship = await lookup.at(tables, caller, seen.reference)
        saved = found_ship.saved
        Act.KEEP.require(found_ship.roles if saved else set(), verb="bring in", ship=seen.name, remedy="")
        assert saved is not None
        if other := await tables.campaigns.of_ship(caller.guild, saved.id):
            raise Refusal(f"{seen.name} is in {other.name} already.")
        part: Part = "recurring" if campaign.is_run_by(caller.user) else "party"
        await tables.campaigns.write(caller.guild, stored.set_part(campaign.id, saved.id, part))
        return part
