"""A draft: a table in set-up that is in no channel, and that only its GM can reach."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.imports.scenarios import startable_scenario_of
from bot.imports.scenarios.writing import figures_of
from bot.rules.authority import require_gm
from bot.rules.encounter import Encounter
from bot.rules.names import fold
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Aboard
from bot.rules.ships.ship import ENEMIES, Ship
from bot.store import packs, ships
from bot.store import scenarios as stored
from bot.store.database import DamagedRecord, Statement
from bot.store.scenarios import DraftRow
from bot.store.ships import SavedShip
from bot.tables import changes, setup
from bot.tables.campaigns.campaign import Campaign
from bot.tables.changes import Change
from bot.tables.labels import Labels, relabelled
from bot.tables.packs.choosing import InWorker
from bot.tables.scenarios import casting, library, recurring
from bot.tables.scenarios.library import Prepared
from bot.tables.ships.sources import is_itself, is_offered, saved_id
from bot.tables.table import Caller, Party, Table
from bot.tables.tables import Tables, Unreadable

MAX_DRAFTS = 25


class Draft(NamedTuple):
    table: Table
    is_open: bool


class Saved(NamedTuple):
    name: str
    set_in_vain: list[str]


async def of(tables: Tables, caller: Caller) -> Draft | None:
    """The caller's in this channel. It plays by the table rules that their next encounter here would."""
    if (row := await stored.draft_of(tables.database, caller.user, caller.channel)) is None:
        return None
    settings = (await setup.first_party(tables, caller)).settings
    async with tables.lock(-row.encounter):
        try:
            table = await tables.newest_locked(-row.encounter)
        except Unreadable:
            # It is set aside as a damaged encounter is, for the host, or it would block every set-up command.
            await tables.database.write(stored.forget_draft(row.encounter))
            raise Refusal(
                "Your draft here is damaged in the database, and is closed. Do that again."
            ) from None
        if table and table.party.settings != settings:
            versions = await packs.versions(tables.database, caller.guild, settings.packs, settings.gambits)
            changed = changes.seat(replace(table, packs=versions), table.party.but(settings=settings))
            table = (await tables.commit(changed, *packs.set_pins(table.id, settings.packs))).table
    return Draft(table, bool(row.is_open)) if table else None


async def _begun(tables: Tables, caller: Caller, name: str, start: Prepared | None) -> Change:
    if len(await stored.drafts_of(tables.database, caller.user)) >= MAX_DRAFTS:
        raise Refusal(f"You have drafts in {MAX_DRAFTS} channels, which is the most. Save or discard one.")
    id_, campaign = tables.database.new_id("encounters"), await tables.campaigns.run_here(caller)
    party = Party(gms=(caller.user,), settings=(await setup.first_party(tables, caller)).settings)
    taken = await setup.opened(tables, replace(caller, channel=-id_), id_, name, party)
    taken.statements.append(stored.put_draft(DraftRow(id_, caller.user, caller.channel, is_open=True)))
    if start is None:
        return await casting.with_party(tables, taken, caller, campaign)
    taken = changes.joined(taken, await casting.staged(tables, taken.table, caller, start, campaign))
    return relabelled(taken, Labels(briefing=start.scenario.briefing))


async def prepare(
    tables: Tables, caller: Caller, name: str, *, copying: Prepared | None, briefing: str | None
) -> Table:
    """Takes up the draft of that name, or else the caller's scenario of that name, or else begins one."""
    async with tables.ships_lock(caller.guild):
        draft, saved = await of(tables, caller), await library.named(tables, caller, name)
        if draft and (copying or fold(draft.table.name) != fold(name)):
            raise Refusal(
                f"You have a draft here already, {draft.table.name}. Keep it with /encounter save, "
                "or take it up with /encounter prepare and its name, and press Discard."
            )
        if copying and saved:
            raise Refusal(f"You have a scenario called {name} already. Give the copy another name.")
        if draft is None:
            taken = await _begun(tables, caller, name, copying or saved)
            return (await tables.commit(_briefed(taken, briefing))).table
        async with tables.locked(draft.table) as table:
            taken = Change(table, table, [stored.set_open(table.id, True)])
            return (await tables.commit(_briefed(taken, briefing))).table


def _briefed(taken: Change, briefing: str | None) -> Change:
    return taken if briefing is None else relabelled(taken, Labels(briefing=briefing))


async def set_open(tables: Tables, draft: Table, is_open: bool) -> None:
    await tables.database.write(stored.set_open(draft.id, is_open))


def _is_as_saved(encounter: Encounter, ship: Ship, saved: SavedShip) -> bool:
    """But for its crew, whom a stand-in lists in its own way."""
    own = Ship(ship.id, ship.name, saved.sheet, ship.side, ship.kind)
    own.take_on(saved.condition)
    return (
        ship.sheet.model_dump(exclude={"crew"}) == saved.sheet.model_dump(exclude={"crew"})
        and ship.condition.systems == own.condition.systems
        and figures_of(encounter, ship) == figures_of(encounter, own)
    )


async def _set_in_vain(
    tables: Tables, encounter: Encounter, prepared: Prepared, campaign: Campaign | None
) -> list[str]:
    """The ships that differ here from the real ones, which are what will come."""
    fleet, names = {ship.sheet.name: ship for ship in reversed(encounter.ships_and_lurkers)}, []
    for name, id_ in prepared.guests.items():
        with suppress(DamagedRecord):
            saved = await ships.load(tables.database, id_)
            # The answer would let the GM guess at the figures of a ship that is closed to them.
            is_open = saved and (not saved.private or (campaign and id_ in campaign.ships))
            if saved and is_open and not _is_as_saved(encounter, fleet[name], saved):
                names.append(fleet[name].name)
    return names


async def _as_set_up(tables: Tables, table: Table) -> Encounter:
    """A channel's set-up holds real ships, which are kept as a draft's copies of them would be."""
    encounter, campaign = table.restored(table.snapshot), await tables.campaigns.of_table(table)
    for ship in encounter.ships_and_lurkers:
        if (id_ := saved_id(ship)) is None:
            continue
        if ship.effects and (saved := await ships.load(tables.database, id_)):
            # It brings these itself, for as long as it has them.
            ship.lose(saved.condition.effects)
        is_party = campaign and campaign.ships.get(id_) == "party" and is_itself(table, ship)
        if (is_party or is_offered(ship)) and ship.side != ENEMIES and not ship.lurking:
            ship.aboard = Aboard(owner=table.party.gms[0])
    return encounter


async def _prepared(
    tables: Tables, table: Table, campaign: Campaign | None, name: str, briefing: str, in_worker: InWorker
) -> Prepared:
    if table.encounter.is_empty:
        raise Refusal("There is nothing in it to keep yet. Add ships with /encounter add.")
    encounter = await _as_set_up(tables, table)
    fleet = encounter.ships.values()
    scenario = await in_worker(partial(startable_scenario_of, encounter, name, briefing))
    party = {ship.sheet.name: id_ for ship in fleet if ship.aboard.has_player and (id_ := saved_id(ship))}
    recurs = await tables.campaigns.fleet(campaign, "recurring") if campaign else []
    return Prepared(scenario, recurring.ids_in(scenario, recurs) | party)


async def save(
    tables: Tables,
    seen: Table,
    caller: Caller,
    in_worker: InWorker,
    *,
    name: str | None = None,
    briefing: str | None = None,
) -> Saved:
    """A draft is closed, and replaces the scenario of its own name. An encounter in set-up goes on."""
    require_gm(seen.actor(caller.user))
    campaign = await tables.campaigns.run_here(caller)
    prepared = await _prepared(
        tables, seen, campaign, name or seen.name, briefing or seen.party.briefing, in_worker
    )
    in_vain = await _set_in_vain(tables, seen.encounter, prepared, campaign)
    async with tables.ships_lock(caller.guild), tables.locked(seen) as table:
        if table.snapshot != seen.snapshot:
            raise Refusal("It changed while it was being saved, so nothing was kept. Save it again.")
        replaces = table.is_draft and fold(prepared.scenario.name) == fold(table.name)
        if_taken = None if replaces else "Give another name."
        kept = await library.keeping(tables, caller, prepared, if_taken=if_taken)
        await tables.database.write(kept, *(dropping(table.guild, table.id) if table.is_draft else ()))
        if table.is_draft:
            tables.forget(table.channel)
    return Saved(prepared.scenario.name, in_vain)


def dropping(guild: int, draft: int) -> list[Statement]:
    return [stored.drop_draft(draft), packs.drop_unused_versions(guild)]


async def discard(tables: Tables, seen: Table) -> None:
    async with tables.ships_lock(seen.guild), tables.locked(seen) as table:
        await tables.database.write(*dropping(table.guild, table.id))
        tables.forget(table.channel)
