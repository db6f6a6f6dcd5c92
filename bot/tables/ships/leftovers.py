"""Ships of this channel's last fight that nobody has kept: a scenario's, a copy, a prize."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.rules.names import fold, matches, pick
from bot.rules.permissions import Act
from bot.rules.refusal import Refusal
from bot.rules.ships.ship import Ship
from bot.store import characters, encounters, ships
from bot.store.database import Statement
from bot.store.ships import SavedShip
from bot.tables import changes
from bot.tables.ships import editing, listing, lookup
from bot.tables.ships.sources import is_itself, saved_id, saved_source
from bot.tables.table import Caller, Table
from bot.tables.tables import Tables, Unreadable


class Choice(NamedTuple):
    """A ship that someone has named: a saved one, or one of an encounter."""

    saved: int | None = None
    fielded: tuple[int, int, str] | None = None
    """The encounter, and the ship's id and name there, as an undo can give its id to another."""


class Kept(NamedTuple):
    old: SavedShip
    """A ship that is saved only now was, as an undo sees it, a deleted one."""
    new: SavedShip
    fought: Ship | None
    table: Table | None

    @property
    def is_new(self) -> bool:
        return self.old.deleted_at is not None


async def _last(tables: Tables, caller: Caller) -> Table | None:
    with suppress(Unreadable):
        return await tables.newest(caller.channel)
    return None


async def open_to(tables: Tables, caller: Caller) -> list[Ship]:
    """Those that the caller may keep."""
    if (table := await _last(tables, caller)) is None:
        return []
    found = []
    for ship in table.encounter.ships.values():
        roles = table.roles(caller.user) | ship.aboard.roles(caller.user)
        if Act.SALVAGE.allows(roles) and ship.status != "removed" and not is_itself(table, ship):
            kept = (id_ := table.party.kept_as(ship.id)) and await ships.load(tables.database, id_)
            if not kept or kept.deleted_at:
                found.append(ship)
    return found


async def choose(tables: Tables, caller: Caller, typed: str) -> Choice:
    """The caller's own ship of that very name comes first, unless a copy of it has been taken."""
    table = await _last(tables, caller)
    named = matches(typed, ((ship.name, ship) for ship in await open_to(tables, caller)))
    taken = [(name, ship) for name, ship in named if ship.status in ("captured", "surrendered")]
    if own := await editing.namesake(tables, caller, typed):
        named = taken = [(name, ship) for name, ship in taken if fold(typed) in listing.names_of(ship)]
    if table and named:
        ship = pick(typed, taken or named, "ship")
        return Choice(fielded=(table.id, ship.id, ship.name))
    found_ship = own or await lookup.find(tables, caller, typed, ("saved",))
    return Choice(saved=found_ship.home)


async def as_kept(tables: Tables, caller: Caller, choice: Choice) -> Kept:
    """With the wounds of its last fight. The caller holds the server's ships lock."""
    table = await _last(tables, caller)
    if choice.fielded:
        fleet = await open_to(tables, caller) if table and table.id == choice.fielded[0] else []
        ship = next((each for each in fleet if (each.id, each.name) == choice.fielded[1:]), None)
        if ship is None:
            raise Refusal(
                f"{choice.fielded[2]} is kept already, or is no longer in this channel's last fight."
            )
        alive = await characters.by_ids(
            tables.database, [each.character or 0 for each in ship.aboard.players]
        )
        new = SavedShip(
            id=tables.database.new_id("ships"),
            guild=caller.guild,
            owner=caller.user,
            sheet=ship.sheet.revised(name=ship.name),
            players=tuple(each for each in ship.aboard.players if each.character in alive),
            condition=ship.wear(),
        )
        return Kept(replace(new, deleted_at=caller.at), new, ship, table)
    found_ship = await lookup.at(tables, caller, ("saved", choice.saved or 0))
    saved = found_ship.saved
    assert saved is not None, "a saved ship was looked up"
    for ship in table.encounter.ships.values() if table and not found_ship.campaign else ():
        # A GM's ship comes to each fight whole, and leaves its wounds there.
        is_same = table and saved_id(ship) == saved.id and table.party.versions.get(ship.id) == saved.version
        if is_same and not ship.aboard.has_player and ship.status != "removed":
            return Kept(saved, saved.in_condition(ship.wear().fitted(ship.sheet, saved.sheet)), ship, table)
    return Kept(saved, saved, None, None)


async def commit(tables: Tables, kept: Kept, statements: Sequence[Statement]) -> None:
    """`statements` save the ship. If its fight goes on, it takes the rest of its wounds home at the end."""
    saved = kept.new
    seats = [characters.set_seat(saved.id, member) for member in saved.players if kept.is_new]
    if kept.table and kept.fought:
        async with tables.locked(kept.table) as table:
            party = table.party.keeping(kept.fought.id, saved.id)
            fielding = encounters.add_fielding(table.id, saved_source(saved.id))
            await tables.commit(changes.seat(table, party), *statements, *seats, fielding)
    else:
        await tables.database.write(*statements)
    tables.campaigns.forget(saved.guild)
