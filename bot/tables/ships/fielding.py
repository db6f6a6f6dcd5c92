"""Between the hangar and the table: a ship brings its condition to a fight, and takes it home again."""

from dataclasses import replace

from bot.rules.refusal import Refusal
from bot.rules.round.rounds import End
from bot.rules.scene import AddShip
from bot.rules.ships.crew import Aboard
from bot.rules.ships.ship import Kind, Ship
from bot.store import ships
from bot.store.database import Damaged
from bot.tables import steps
from bot.tables.labels import Labels, labelled
from bot.tables.ships import access, editing, lookup
from bot.tables.ships.lookup import FoundShip
from bot.tables.steps import Change
from bot.tables.table import Caller, Table
from bot.tables.tables import Tables


async def field(
    tables: Tables,
    seen: Table,
    caller: Caller,
    found: FoundShip,
    *,
    side: str | None = None,
    kind: Kind = "full",
    count: int = 1,
    name: str | None = None,
    lurking: bool = False,
) -> Change:
    """Copies and lurkers are the GM's: fresh, with nobody aboard. Otherwise it is the ship itself."""
    if found.saved:
        await access.require_readable(tables, caller, found)
    async with editing.holding(tables, caller, found) as found_ship, tables.locked(seen, caller) as table:
        move = AddShip(found_ship.sheet, side, kind, count, name, lurking, found_ship.source)
        saved, present = (
            found_ship.saved,
            [ship for ship in found_ship.fielded if lookup.is_itself(table, ship)],
        )
        if saved is None or (caller.user in table.party.gms and (count > 1 or lurking)):
            return await tables.commit(tables.take(table, caller, move))
        aboard = Aboard(None if saved.owner in table.party.gms else saved.owner, saved.players)
        if aboard.has_player:
            if present:
                raise Refusal(f"{found_ship.name} is in this encounter already.")
            move = replace(move, aboard=aboard, condition=saved.condition)
        taken = tables.take(table, caller, move)
        if not present:
            versions = taken.table.party.versions | {taken.table.encounter.ids_given: saved.version}
            linked = steps.seat(taken.table, taken.table.party.but(versions=versions))
            taken = steps.joined(taken, linked)
        return await tables.commit(taken)


def _homeward(table: Table) -> list[Ship]:
    """The players' ships. Of one that was removed and added again, the later."""
    fleet = table.encounter.ships.values()
    latest = {ship.source: ship for ship in fleet if lookup.is_itself(table, ship)}
    return [ship for ship in latest.values() if ship.aboard.has_player]


async def end(tables: Tables, seen: Table, caller: Caller, note: str | None = None) -> Change:
    """A player's ship takes its condition back, unless that has changed elsewhere since it came."""
    async with tables.ships_lock(caller.guild), tables.locked(seen, caller) as table:
        taken = tables.take(table, caller, End())
        if note:
            taken = labelled(taken, Labels(note=note))
        party, statements = taken.table.party, []
        versions, outdated = dict(party.versions), []
        for ship in _homeward(table):
            try:
                saved = await ships.load(tables.database, lookup.saved_id(ship.source) or 0)
            except Damaged:
                continue
            if saved is None:
                continue
            condition = ship.condition.fitted(ship.sheet, saved.sheet)
            if saved.version != versions[ship.id]:
                outdated.append(ship.id)
            elif condition != saved.condition:
                saved = saved.in_condition(condition)
                statements += ships.save(saved)
                # Noted here too, so that an end which is undone and made again finds its own version.
                versions[ship.id] = saved.version
        settled = steps.seat(taken.table, party.but(versions=versions, outdated=tuple(outdated)))
        return await tables.commit(steps.joined(taken, settled), *statements)
