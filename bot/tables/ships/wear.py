"""A player's ship takes its condition home at an encounter's end, and an undo of the end takes it back."""

from dataclasses import replace

from bot.rules.ships.ship import Ship
from bot.store import ships
from bot.store.database import Damaged, Database, Statement
from bot.store.ships import SavedShip
from bot.tables.ships.sources import is_itself, saved_id
from bot.tables.table import Party, Table


def _homeward(table: Table) -> list[Ship]:
    """The players' ships. Of one that was removed and added again, the later."""
    latest = {ship.source: ship for ship in table.encounter.ships.values() if is_itself(table, ship)}
    return [ship for ship in latest.values() if ship.aboard.has_player]


async def _saved(database: Database, ship: Ship) -> SavedShip | None:
    try:
        return await ships.load(database, saved_id(ship) or 0)
    except Damaged:
        return None


async def take_home(database: Database, ended: Table) -> tuple[Party, list[Statement]]:
    """Unless the ship's condition has changed elsewhere since it came."""
    versions, outdated, replaced, statements = dict(ended.party.versions), [], {}, []
    for ship in _homeward(ended):
        if (saved := await _saved(database, ship)) is None:
            continue
        condition = ship.condition.fitted(ship.sheet, saved.sheet)
        if saved.version > versions[ship.id]:
            outdated.append(ship.id)
        elif condition != saved.condition:
            versions[ship.id] += 1
            replaced[ship.id] = saved.condition
            statements.append(ships.save(replace(saved, condition=condition, version=versions[ship.id])))
    return ended.party.but(versions=versions, outdated=tuple(outdated), replaced=replaced), statements


async def take_back(database: Database, ended: Table, party: Party) -> tuple[Party, list[Statement]]:
    """Unless it has changed again since the end. `party` is the one that plays on."""
    versions, statements = dict(party.versions), []
    for id_, condition in ended.party.replaced.items():
        saved = await _saved(database, ended.encounter.ships[id_])
        if saved and saved.version == versions[id_]:
            versions[id_] -= 1
            before = condition.fitted(saved.sheet, saved.sheet)
            statements.append(ships.save(replace(saved, condition=before, version=versions[id_])))
    return party.but(versions=versions, outdated=(), replaced={}), statements
