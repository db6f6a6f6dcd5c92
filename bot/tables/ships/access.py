"""Who may read a ship's sheet, which depends on every fight that it is in."""

from bot.rules.refusal import Refusal
from bot.rules.ships.ship import Ship
from bot.rules.visibility.view import player_sides, sides_of
from bot.store import encounters
from bot.tables.ships.lookup import EVERYWHERE, FoundShip, Where, find
from bot.tables.table import Caller, Table
from bot.tables.tables import Tables, Unreadable


async def fights_of(tables: Tables, caller: Caller, found_ship: FoundShip) -> list[tuple[Table, Ship]]:
    """Every place in the server where it is fielded. A lurker is not among them, as that would be a trace."""
    if found_ship.table and found_ship.here and not found_ship.saved:
        return [(found_ship.table, found_ship.here)]
    found = []
    for channel in await encounters.channels_fielding(tables.database, caller.guild, found_ship.source):
        try:
            table = await tables.running(channel)
        except Unreadable:
            # One channel's damage must not close the ship to every other.
            continue
        # Stock ships are everyone's, so a fight keeps one only from those who are part of it.
        if table and (
            found_ship.saved or channel == caller.channel or sides_of(table.encounter, caller.user)
        ):
            fleet = table.encounter.ships.values()
            found += [
                (table, ship)
                for ship in fleet
                if ship.source == found_ship.source and ship.status != "removed"
            ]
    return found


def _is_revealed(table: Table, ship: Ship, user: int) -> bool:
    """The table shows this user its sheet, private or not."""
    sides = sides_of(table.encounter, user) or player_sides(table.encounter)
    is_probed = table.view(user).knows(ship.id) and not sides.isdisjoint(ship.probed_by)
    return user in table.party.gms or table.party.settings.enemy_stats == "open" or is_probed


async def why_closed(tables: Tables, caller: Caller, found_ship: FoundShip) -> str | None:
    """Why this user may not read its sheet."""
    if found_ship.aboard.includes(caller.user) or (
        found_ship.saved and found_ship.saved.owner == caller.user
    ):
        return None
    if found_ship.table and found_ship.here and _is_revealed(found_ship.table, found_ship.here, caller.user):
        return None
    if any(
        not table.view(caller.user).knows(ship.id)
        for table, ship in await fights_of(tables, caller, found_ship)
    ):
        return f"{found_ship.name} is fielded against you, so its sheet is closed. The Probe action opens it."
    if found_ship.saved and found_ship.saved.private:
        return f"{found_ship.name} is private. Its owner can change that with /ship edit."
    return None


async def require_readable(tables: Tables, caller: Caller, found_ship: FoundShip) -> FoundShip:
    if obstacle := await why_closed(tables, caller, found_ship):
        raise Refusal(obstacle)
    return found_ship


async def _is_kept_from_players(tables: Tables, caller: Caller, found_ship: FoundShip) -> bool:
    return any(
        not table.public().knows(ship.id) for table, ship in await fights_of(tables, caller, found_ship)
    )


async def is_public(tables: Tables, caller: Caller, found_ship: FoundShip) -> bool:
    """Whether a message that anyone can read may hold its figures."""
    return not (found_ship.saved and found_ship.saved.private) and not await _is_kept_from_players(
        tables, caller, found_ship
    )


async def require_shareable(tables: Tables, caller: Caller, found_ship: FoundShip) -> None:
    if (found_ship.here and found_ship.here.lurking) or await _is_kept_from_players(
        tables, caller, found_ship
    ):
        raise Refusal(
            f"{found_ship.name} is fielded against players, and sharing would show them its figures. "
            "The GM can open every sheet with /encounter settings enemy_stats."
        )
    if found_ship.saved and found_ship.saved.private and found_ship.saved.owner != caller.user:
        raise Refusal(f"{found_ship.name} is private, so only its owner can share it.")


async def find_readable(
    tables: Tables, caller: Caller, typed: str | None, among: tuple[Where, ...] = EVERYWHERE
) -> FoundShip:
    return await require_readable(tables, caller, await find(tables, caller, typed, among))
