"""Who may read a ship's sheet, which depends on every fight that it is in."""

from contextlib import suppress

from bot.rules.authority import player_sides, sides_of
from bot.rules.permissions import Act
from bot.rules.refusal import Refusal
from bot.rules.ships.ship import Ship
from bot.store import encounters
from bot.store.ships import SavedShip
from bot.tables.ships.found import FoundShip, Where
from bot.tables.ships.lookup import EVERYWHERE, find
from bot.tables.ships.sources import home_of, is_itself, is_outdated, original, saved_source
from bot.tables.table import Caller, Table
from bot.tables.tables import Tables, Unreadable


async def _fielded(tables: Tables, caller: Caller, found_ship: FoundShip) -> list[tuple[Table, Ship]]:
    """It and its copies, in the whole server. A lurker is not among them, as that would be a trace."""
    found = []
    for channel in await encounters.channels_fielding(tables.database, caller.guild, found_ship.source):
        try:
            table = await tables.running(channel)
        except Unreadable:
            # One channel's damage must not close the ship to every other.
            continue
        if table:
            found += [
                (table, ship)
                for ship in table.encounter.ships.values()
                if original(ship) == found_ship.source and ship.status != "removed"
            ]
    return found


async def fight_of(tables: Tables, saved: SavedShip) -> Table | None:
    """The running encounter from which it will come home. `saved` is as it is stored.

    One that it is outdated in does not count, or a fight that nobody ends would hold it for good.
    """
    for channel in await encounters.channels_fielding(tables.database, saved.guild, saved_source(saved.id)):
        with suppress(Unreadable):
            table = await tables.running(channel)
            for ship in table.encounter.ships_and_lurkers if table else ():
                is_there = table and ship.status != "removed" and home_of(table, ship) == saved.id
                if table and is_there and not is_outdated(table, ship, saved):
                    return table
    return None


async def require_ashore(tables: Tables, saved: SavedShip) -> None:
    """Or else one of the two conditions would be lost."""
    if await fight_of(tables, saved):
        raise Refusal(
            f"{saved.sheet.name} is in an encounter that is still running. Do that once it has ended."
        )


async def fights_crewed(tables: Tables, caller: Caller, found_ship: FoundShip) -> list[tuple[Table, Ship]]:
    """Every fight in which a seat aboard it counts."""
    if found_ship.home is None:
        return [(found_ship.table, found_ship.here)] if found_ship.table and found_ship.here else []
    fielded = await _fielded(tables, caller, found_ship)
    return [(table, ship) for table, ship in fielded if is_itself(table, ship)]


async def _fights_holding(tables: Tables, caller: Caller, found_ship: FoundShip) -> list[tuple[Table, Ship]]:
    """Every fight that may keep its sheet from the caller."""
    saved = found_ship.saved
    if found_ship.table and found_ship.here and not saved:
        return [(found_ship.table, found_ship.here)]

    def holds(table: Table, ship: Ship) -> bool:
        # Anyone can be named a GM, so the owner must have acted as one.
        by_owner = saved and table.allows(Act.RUN, saved.owner) and saved.owner in table.party.visitors
        # Anyone can field a copy, so that fight keeps the original only from those who are part of it.
        takes_part = table.channel == caller.channel or sides_of(table.encounter, caller.user)
        return bool(is_itself(table, ship) or by_owner or takes_part)

    return [(table, ship) for table, ship in await _fielded(tables, caller, found_ship) if holds(table, ship)]


def _is_revealed(table: Table, ship: Ship, user: int) -> bool:
    """The table shows this user its sheet, private or not."""
    sides = sides_of(table.encounter, user) or player_sides(table.encounter)
    is_probed = table.view(user).knows(ship.id) and not sides.isdisjoint(ship.probed_by)
    return table.allows(Act.SEE_ALL, user) or table.party.settings.enemy_stats == "open" or is_probed


async def why_closed(tables: Tables, caller: Caller, found_ship: FoundShip) -> str | None:
    """Why this user may not read its sheet."""
    if found_ship.allows(Act.READ):
        return None
    if found_ship.table and found_ship.here and _is_revealed(found_ship.table, found_ship.here, caller.user):
        return None
    if found_ship.is_private and not found_ship.here:
        # Only an old control leads here, and the ship may have been given a secret name since.
        return Act.READ.refusal.format(ship="That ship")
    if any(
        not table.view(caller.user).knows(ship.id)
        for table, ship in await _fights_holding(tables, caller, found_ship)
    ):
        return f"{found_ship.name} is fielded against you, so its sheet is closed. The Probe action opens it."
    return Act.READ.refusal.format(ship=found_ship.name) if found_ship.is_private else None


async def require_readable(tables: Tables, caller: Caller, found_ship: FoundShip) -> FoundShip:
    if obstacle := await why_closed(tables, caller, found_ship):
        raise Refusal(obstacle)
    return found_ship


async def _is_kept_from_players(tables: Tables, caller: Caller, found_ship: FoundShip) -> bool:
    return any(
        not table.public().knows(ship.id) for table, ship in await _fights_holding(tables, caller, found_ship)
    )


async def is_public(tables: Tables, caller: Caller, found_ship: FoundShip) -> bool:
    """Whether a message that anyone can read may hold its figures."""
    return not found_ship.is_private and not await _is_kept_from_players(tables, caller, found_ship)


async def is_unseen(tables: Tables, caller: Caller, found_ship: FoundShip) -> bool:
    """The players do not know that it is there: it lurks, or it is a GM's secret and not in this fight."""
    saved, table = found_ship.saved, found_ship.table
    if found_ship.here:
        return found_ship.here.lurking
    if saved and found_ship.campaign:
        return found_ship.campaign.ships.get(saved.id) == "recurring"
    if not (saved and saved.private and found_ship.aboard.people == {caller.user}):
        return False
    return bool((table and table.allows(Act.RUN, caller.user)) or await tables.campaigns.run_here(caller))


async def require_shareable(tables: Tables, caller: Caller, found_ship: FoundShip) -> None:
    if (found_ship.here and found_ship.here.lurking) or await _is_kept_from_players(
        tables, caller, found_ship
    ):
        raise Refusal(
            f"{found_ship.name} is fielded against players, and sharing would show them its figures. "
            "The GM can open every sheet with /encounter settings enemy_stats."
        )
    if found_ship.is_private:
        Act.KEEP.require(found_ship.roles, verb="share", ship=found_ship.name, remedy="It is private.")


async def find_readable(
    tables: Tables, caller: Caller, typed: str | None, among: tuple[Where, ...] = EVERYWHERE
) -> FoundShip:
    return await require_readable(tables, caller, await find(tables, caller, typed, among))
