"""A player's or a campaign's ship takes its condition home at an end, which an undo takes back."""

from dataclasses import replace

from bot.rules.ships.condition import TEMPORARY_HULL, TEMPORARY_SHIELDS, Condition
from bot.rules.ships.ship import Ship
from bot.store import ships
from bot.store.database import DamagedRecord, Database, Statement
from bot.store.ships import SavedShip
from bot.tables.campaigns import journal
from bot.tables.changes import Change
from bot.tables.ships.sources import home_of, is_outdated
from bot.tables.table import Caller, Party, Table
from bot.tables.tables import Tables


async def _homeward(tables: Tables, table: Table) -> dict[int, Ship]:
    """By the saved ship's id. Of one that was removed and added again, the later."""
    campaign = await tables.campaigns.of_table(table)
    latest = {home: ship for ship in table.encounter.ships_and_lurkers if (home := home_of(table, ship))}
    return {
        home: ship
        for home, ship in latest.items()
        if ship.aboard.has_player or table.party.kept_home(ship.id) or (campaign and home in campaign.ships)
    }


async def _saved(database: Database, id_: int | None) -> SavedShip | None:
    try:
        return await ships.load(database, id_ or 0)
    except DamagedRecord:
        return None


async def _name_for(tables: Tables, table: Table, home: int) -> str:
    """For a journal, whose readers may have no sight of a channel outside their campaign."""
    campaign = await tables.campaigns.of_table(table)
    return table.name if campaign and home in campaign.ships else "A fight elsewhere"


def _wear(ended: Table, ship: Ship, saved: SavedShip) -> Condition:
    """An encounter that never began was not the fight that its effects and temporary points wait for."""
    condition, brought = ship.wear().fitted(ship.sheet, saved.sheet), saved.condition
    if not ended.encounter.round:
        left = {TEMPORARY_HULL: ship.temporary_hull, TEMPORARY_SHIELDS: ship.temporary_shields}
        condition.effects = [each for each in ship.effects if each.lasting or each in brought.effects]
        condition.until_encounter = {
            key: min(value, left.get(key, value)) for key, value in brought.until_encounter.items()
        }
    return condition


async def take_home(tables: Tables, caller: Caller, ended: Table) -> tuple[Party, list[Statement]]:
    """Unless the ship's condition has changed elsewhere since it came."""
    versions, outdated, replaced, statements = dict(ended.party.versions), [], {}, list[Statement]()
    for home, ship in (await _homeward(tables, ended)).items():
        if (saved := await _saved(tables.database, home)) is None:
            continue
        condition = _wear(ended, ship, saved)
        if is_outdated(ended, ship, saved):
            outdated.append(ship.id)
        elif condition != saved.condition:
            worn = saved.in_condition(condition)
            if not ended.party.kept_home(ship.id):
                versions[ship.id], replaced[ship.id] = worn.version, saved.condition
            statements += (
                await journal.saving(tables, caller, saved, worn, after=await _name_for(tables, ended, home))
            ).statements
    return ended.party.but(versions=versions, outdated=tuple(outdated), replaced=replaced), statements


async def take_back(
    tables: Tables, caller: Caller, ended: Table, party: Party
) -> tuple[Party, list[Statement]]:
    """Unless it has changed again since the end. `party` is the one that plays on."""
    versions, statements = dict(party.versions), list[Statement]()
    for id_, condition in ended.party.replaced.items():
        saved = await _saved(tables.database, home_of(ended, ended.encounter.ship_or_lurker(id_)))
        if saved and saved.version == versions[id_]:
            versions[id_] -= 1
            before = replace(
                saved, condition=condition.fitted(saved.sheet, saved.sheet), version=versions[id_]
            )
            name = await _name_for(tables, ended, saved.id)
            saving = await journal.saving(tables, caller, saved, before, after=f"{name} goes on")
            statements += saving.statements
    # A gift that was undone has left only a deleted ship.
    kept = {
        id_: home
        for id_, home in party.kept.items()
        if not ((saved := await _saved(tables.database, home)) and saved.deleted_at)
    }
    # A ship that was kept is someone's own by now, and no longer this fight's to harm.
    return party.but(kept=kept).releasing_kept().but(versions=versions, outdated=(), replaced={}), statements


def outdated_without_players(ended: Table) -> list[str]:
    """The summary tells only of the players' ships, as any other may be a recurring one."""
    fleet = map(ended.encounter.ship_or_lurker, ended.party.outdated)
    return [ship.name for ship in fleet if not ship.aboard.has_player]


def released(undone: Change) -> list[str]:
    """The ships that were kept from this fight, and whose wounds this undo has stopped from going home."""
    before, after = undone.before, undone.table
    return [
        ship.name
        for ship in after.encounter.ships.values()
        if before.party.kept_home(ship.id) and after.party.kept_as(ship.id) and not home_of(after, ship)
    ]
