"""Bringing back a deleted ship."""

from dataclasses import replace
from typing import NamedTuple

from bot.rules.names import fold, pick
from bot.rules.refusal import Refusal
from bot.store import ships
from bot.store.ships import SavedShip
from bot.tables.campaigns import joining, journal
from bot.tables.campaigns.campaign import Campaign
from bot.tables.ships import editing, lookup
from bot.tables.ships.editing import RESTORE_DAYS, RESTORE_SECONDS
from bot.tables.ships.found import FoundShip
from bot.tables.table import Caller
from bot.tables.tables import Tables


class Restored(NamedTuple):
    found_ship: FoundShip
    news: str = ""
    """Why it is no longer in its campaign."""


async def restorable(tables: Tables, caller: Caller) -> list[tuple[str, int]]:
    """Of several with one name, the one deleted last."""
    deleted = await ships.deleted(tables.database, caller.guild, caller.user, caller.at - RESTORE_SECONDS)
    return list({fold(name): (name, id_) for name, id_ in reversed(deleted)}.values())


async def _why_no_place(tables: Tables, campaign: Campaign, saved: SavedShip) -> str | None:
    part = campaign.ships[saved.id]
    try:
        await joining.require_room(tables, campaign, part)
        if part == "party":
            await editing.require_free_in_party(
                tables, campaign, saved, if_taken="Give yours another name with /ship edit."
            )
    except Refusal as refusal:
        return str(refusal)
    return None


async def restore(tables: Tables, caller: Caller, typed: str) -> Restored:
    """One whose place in its campaign is taken comes back outside it, or others could keep it deleted."""
    async with tables.ships_lock(caller.guild):
        deleted = await restorable(tables, caller)
        saved = await ships.load(tables.database, pick(typed, deleted, "deleted ship")) if deleted else None
        if saved is None:
            raise Refusal(f"You have deleted no ship here in the last {RESTORE_DAYS} days.")
        await editing.require_space(tables, caller, saved)
        back, news = replace(saved, deleted_at=None), ""
        campaign = await tables.campaigns.of_ship(caller.guild, saved.id)
        if campaign and (obstacle := await _why_no_place(tables, campaign, back)):
            _, statements = joining.departure(tables, caller, campaign, back)
            await tables.campaigns.write(caller.guild, *statements)
            news = f"It is back, but has left {campaign.name}. {obstacle} Then use /campaign join."
        else:
            await tables.database.write(*(await journal.saving(tables, caller, saved, back)).statements)
    return Restored(await lookup.at(tables, caller, ("saved", saved.id)), news)
