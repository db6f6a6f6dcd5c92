"""Taking back an entry of the journal, which stays there, marked."""

import json
from dataclasses import replace

from bot.rules.names import fold
from bot.rules.refusal import Refusal
from bot.store import campaigns, ships
from bot.store import counters as stored_counters
from bot.store import journal as stored
from bot.store.counters import Counter
from bot.store.database import Statement
from bot.store.journal import ShipRow
from bot.tables.campaigns import counters, journal
from bot.tables.campaigns.campaign import Campaign
from bot.tables.campaigns.changes import Member, ShipChange
from bot.tables.campaigns.journal import Entry
from bot.tables.ships import access, editing
from bot.tables.table import Caller
from bot.tables.tables import Tables

_LATER_FIRST = "{} has changed since then. Undo the later entry first, from /campaign journal."


async def undo(tables: Tables, caller: Caller, campaign_id: int, key: str | None = None) -> list[Entry]:
    """That entry, or else the newest, and then whatever was paid for it."""
    async with tables.ships_lock(caller.guild):
        campaign = await tables.campaigns.on_record(caller.guild, campaign_id)
        campaign.require_gm(caller.user)
        entry = await (journal.entry_at(tables, campaign, key) if key else _newest(tables, campaign))
        if not entry.row.can_undo:
            why = "That is undone already" if entry.row.undone else "Its ship has left the campaign"
            raise Refusal(f"{why}, so nothing was taken back.")
        undone = [entry]
        for unit in counters.UNITS:
            paid = await stored.by_key(tables.database, campaign.id, counters.payment_key(entry, unit))
            if paid and paid.can_undo:
                undone.append(await journal.worded(tables, campaign, paid))
        statements = []
        for each in undone:
            for row in await stored.ships_of(tables.database, each.row.id):
                statements += await _ship_back(tables, caller, campaign, row)
            if change := each.terms.counter:
                statements.append(await _counter_back(tables, campaign, *change))
            statements += stored.set_undone(each.row.id)
        await tables.campaigns.write(caller.guild, *statements)
        return undone


async def _newest(tables: Tables, campaign: Campaign) -> Entry:
    if (row := await stored.newest_to_undo(tables.database, campaign.id)) is None:
        raise Refusal("The journal has nothing to undo. A fight's steps are undone with /encounter undo.")
    return await journal.worded(tables, campaign, row)


async def _ship_back(tables: Tables, caller: Caller, campaign: Campaign, row: ShipRow) -> list[Statement]:
    saved = await ships.load(tables.database, row.ship)
    if saved is None or saved.deleted_at:
        raise Refusal("That ship has been deleted. Its owner can bring it back with /ship restore.")
    now, old = Member(saved, campaign.ships.get(saved.id)), json.loads(row.old)
    if now.fields | json.loads(row.new) != now.fields or row.receiver not in (None, saved.owner):
        raise Refusal(_LATER_FIRST.format(saved.sheet.name))
    if "condition" in old or row.giver:
        await access.require_ashore(tables, saved)
    back = now.with_fields(old, caller.at)
    back = replace(back, saved=replace(back.saved, owner=row.giver or saved.owner))
    if not back.saved.deleted_at:
        await editing.require_space(tables, caller, back.saved)
    statements = ShipChange(now, back).statements(campaign.id)
    if back.part is None:
        statements.append(stored.release_ship(saved.id))
        if not (back.saved.deleted_at or campaign.is_run_by(back.saved.owner)):
            statements.append(campaigns.set_standing(campaign.id, back.saved.owner, "turned away"))
    return statements


async def _counter_back(
    tables: Tables, campaign: Campaign, old: Counter | None, new: Counter | None
) -> Statement:
    """What was added or taken since then stays."""
    name = next(filter(None, (new, old))).name
    kept = await stored_counters.of_campaign(tables.database, campaign.id)
    now = next((each for each in kept if fold(each.name) == fold(name)), None)
    if now == new:
        return stored_counters.put(campaign.id, old) if old else stored_counters.drop(campaign.id, name)
    if now and old and new and old._replace(value=new.value) == new:
        return stored_counters.put(campaign.id, counters.moved(now, old.value - new.value))
    raise Refusal(_LATER_FIRST.format(name))
