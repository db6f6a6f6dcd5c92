"""Who may read a ship's sheet, which depends on every fight that it is in."""

from bot.rules.refusal import Refusal
from bot.rules.ships.ship import Ship
from bot.rules.visibility.view import player_sides, sides_of
from bot.store import encounters
from bot.tables.ships.lookup import EVERYWHERE, Berth, Where, find
from bot.tables.table import Caller, Table
from bot.tables.tables import Tables, Unreadable


async def fights_of(tables: Tables, caller: Caller, berth: Berth) -> list[tuple[Table, Ship]]:
    """Every place in the server where it is fielded. A lurker is not among them, as that would be a trace."""
    if berth.table and berth.here and not berth.saved:
        return [(berth.table, berth.here)]
    found = []
    for channel in await encounters.channels_fielding(tables.database, caller.guild, berth.source):
        try:
            table = await tables.running(channel)
        except Unreadable:
            # One channel's damage must not close the ship to every other.
            continue
        # Stock ships are everyone's, so a fight keeps one only from those who are part of it.
        if table and (berth.saved or channel == caller.channel or sides_of(table.encounter, caller.user)):
            fleet = table.encounter.ships.values()
            found += [
                (table, ship) for ship in fleet if ship.source == berth.source and ship.status != "removed"
            ]
    return found


def _is_revealed(table: Table, ship: Ship, user: int) -> bool:
    """The table shows this user its sheet, private or not."""
    sides = sides_of(table.encounter, user) or player_sides(table.encounter)
    is_probed = table.view(user).knows(ship.id) and not sides.isdisjoint(ship.probed_by)
    return user in table.party.gms or table.party.settings.enemy_stats == "open" or is_probed


async def why_closed(tables: Tables, caller: Caller, berth: Berth) -> str | None:
    """Why this user may not read its sheet."""
    if berth.aboard.includes(caller.user) or (berth.saved and berth.saved.owner == caller.user):
        return None
    if berth.table and berth.here and _is_revealed(berth.table, berth.here, caller.user):
        return None
    if any(
        not table.view(caller.user).knows(ship.id) for table, ship in await fights_of(tables, caller, berth)
    ):
        return f"{berth.name} is fielded against you, so its sheet is closed. The Probe action opens it."
    if berth.saved and berth.saved.private:
        return f"{berth.name} is private. Its owner can change that with /ship edit."
    return None


async def require_readable(tables: Tables, caller: Caller, berth: Berth) -> Berth:
    if obstacle := await why_closed(tables, caller, berth):
        raise Refusal(obstacle)
    return berth


async def _is_kept_from_players(tables: Tables, caller: Caller, berth: Berth) -> bool:
    return any(not table.public().knows(ship.id) for table, ship in await fights_of(tables, caller, berth))


async def is_public(tables: Tables, caller: Caller, berth: Berth) -> bool:
    """Whether a message that anyone can read may hold its figures."""
    return not (berth.saved and berth.saved.private) and not await _is_kept_from_players(
        tables, caller, berth
    )


async def require_shareable(tables: Tables, caller: Caller, berth: Berth) -> None:
    if (berth.here and berth.here.lurking) or await _is_kept_from_players(tables, caller, berth):
        raise Refusal(
            f"{berth.name} is fielded against players, and sharing would show them its figures. "
            "The GM can open every sheet with /encounter settings enemy_stats."
        )
    if berth.saved and berth.saved.private and berth.saved.owner != caller.user:
        raise Refusal(f"{berth.name} is private, so only its owner can share it.")


async def find_readable(
    tables: Tables, caller: Caller, typed: str | None, among: tuple[Where, ...] = EVERYWHERE
) -> Berth:
    return await require_readable(tables, caller, await find(tables, caller, typed, among))
