"""A draft: a table in set-up that is in no channel, and that only its GM can reach."""

from dataclasses import replace
from typing import NamedTuple

from bot.imports.scenarios import scenario_of
from bot.rules.authority import require_gm
from bot.rules.names import fold
from bot.rules.refusal import Refusal
from bot.rules.scene import AddShip
from bot.rules.ships.ship import ALLIES, ENEMIES
from bot.store import packs
from bot.store import scenarios as stored
from bot.store.database import Statement
from bot.store.scenarios import DraftRow
from bot.tables import setup, steps
from bot.tables.labels import Labels, relabelled
from bot.tables.scenarios import casting, library
from bot.tables.scenarios.library import Prepared
from bot.tables.ships import access
from bot.tables.ships.found import FoundShip
from bot.tables.ships.sources import saved_id
from bot.tables.steps import Change
from bot.tables.table import Caller, Party, Table
from bot.tables.tables import Tables, Unreadable

MAX_DRAFTS = 25


class Draft(NamedTuple):
    table: Table
    is_open: bool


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
            changed = steps.seat(replace(table, packs=versions), table.party.but(settings=settings))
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
    taken = steps.joined(taken, await casting.staged(tables, taken.table, caller, start, campaign))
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


async def add(tables: Tables, draft: Table, caller: Caller, found_ship: FoundShip, asked: AddShip) -> Change:
    """Always a copy. A player's ship stands in for itself, unless it is set against the players."""
    saved, move = found_ship.saved, asked
    if saved:
        await access.require_readable(tables, caller, found_ship)
        campaign = await tables.campaigns.of_ship(caller.guild, saved.id)
        part = campaign.ships[saved.id] if campaign else None
        is_alone = asked.count == 1 and not asked.lurking
        is_players = part == "party" or (part is None and (saved.owner != caller.user or bool(saved.players)))
        if is_players and is_alone and asked.side != ENEMIES:
            if any(saved_id(ship) == saved.id for ship in draft.encounter.ships.values()):
                raise Refusal(f"{found_ship.name} is in this draft already.")
            stand_in = casting.stand_in(saved, caller.user, asked.side or ALLIES)
            move = replace(stand_in, kind=asked.kind, name=asked.name)
        else:
            move = replace(
                asked, source="", condition=saved.condition if part and is_alone else asked.condition
            )
    return await tables.play(draft, caller, move)


def _prepared(table: Table, name: str, briefing: str | None) -> Prepared:
    fleet = table.encounter.ships.values()
    if table.encounter.is_empty:
        raise Refusal("There is nothing in it to keep yet. Add ships with /encounter add.")
    return Prepared(
        scenario_of(table.encounter, name, table.party.briefing if briefing is None else briefing),
        {ship.sheet.name: id_ for ship in fleet if ship.aboard.has_player and (id_ := saved_id(ship))},
    )


async def save(
    tables: Tables, seen: Table, caller: Caller, *, name: str | None, briefing: str | None
) -> Prepared:
    """A draft is closed, and replaces the scenario of its own name. An encounter in set-up goes on."""
    async with tables.ships_lock(caller.guild), tables.locked(seen) as table:
        require_gm(table.actor(caller.user))
        prepared = _prepared(table, name or table.name, briefing)
        replaces = table.is_draft and fold(prepared.scenario.name) == fold(table.name)
        kept = await library.keeping(
            tables, caller, prepared, if_taken=None if replaces else "Give another name."
        )
        await tables.database.write(kept, *(_dropping(table) if table.is_draft else ()))
        if table.is_draft:
            tables.forget(table.channel)
    return prepared


def _dropping(draft: Table) -> list[Statement]:
    return [stored.drop_draft(draft.id), packs.drop_unused_versions(draft.guild)]


async def discard(tables: Tables, seen: Table) -> None:
    async with tables.ships_lock(seen.guild), tables.locked(seen) as table:
        await tables.database.write(*_dropping(table))
        tables.forget(table.channel)
