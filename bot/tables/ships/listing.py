"""The ships that someone may name, each under a name of its own."""

from bot.imports.stock import stock_id, stock_ships, stock_source
from bot.rules.names import fold, told_apart
from bot.rules.ships.ship import Ship
from bot.rules.visibility.copies import split_number
from bot.store import ships
from bot.store.ships import Nearby
from bot.tables.ships.found import Reference, Where
from bot.tables.ships.sources import is_itself, saved_id, saved_source
from bot.tables.table import Caller
from bot.tables.tables import Tables

_STRANGERS = 4


async def nearby(tables: Tables, caller: Caller, containing: str = "", limit: int = -1) -> list[Nearby]:
    campaign = await tables.campaigns.here(caller)
    here = campaign.id if campaign else None
    return await ships.visible(tables.database, caller.guild, caller.user, here, containing, limit)


def labelled(listings: list[Nearby]) -> list[tuple[str, Reference]]:
    """Ships of one name are told apart by number, but for the nearest, which keeps the plain name.

    A campaign's ships go by the names that `Campaign.names` gives them.
    """
    in_campaign = told_apart([(ship.id, ship.name, ship.recurs) for ship in listings if ship.is_here])
    plain = [ship for ship in listings if in_campaign.get(ship.id, ship.name) == ship.name]
    names = in_campaign | told_apart([(ship.id, ship.name, ship.distance) for ship in plain])
    return [(names[ship.id], ("saved", ship.id)) for ship in listings]


def names_of(ship: Ship) -> set[str]:
    """A copy answers to its name without the number too."""
    return {fold(ship.name), fold(split_number(ship.name)[0])}


async def candidates(
    tables: Tables, caller: Caller, among: tuple[Where, ...], containing: str = "", limit: int = -1
) -> list[tuple[str, Reference]]:
    """Every name that the user may use. Of two ships that answer to one, the nearer has it plain."""
    found: list[tuple[str, Reference]] = []
    offered: set[tuple[str, str]] = set()
    taken: set[str] = set()

    def offer(name: str, reference: Reference, source: str, suffix: str = "") -> None:
        if (fold(name), source) not in offered:
            found.append((name + suffix if fold(name) in taken else name, reference))
            taken.add(fold(name))

    table = await tables.running(caller.channel) if "fielded" in among else None
    if among == ("fielded",) and not table and (campaign := await tables.campaigns.here(caller)):
        # Between fights, its ships are what the commands of a fight work on.
        fleet = await tables.campaigns.known_fleet(campaign, caller.user)
        return [(name, ("saved", id_)) for id_, name in campaign.names(fleet).items()]
    if table:
        for name, id_ in table.view(caller.user).names():
            ship = table.encounter.ship_or_lurker(id_)
            found.append((name, ("fielded", id_)))
            taken.update(names_of(ship))
            if saved_id(ship) is None or is_itself(table, ship):
                offered.add((fold(name), ship.source))
    if "saved" in among and caller.guild:
        wanted = containing.rpartition(" #")[0] or containing
        listings = await nearby(tables, caller, wanted, limit)
        for name, reference in labelled(listings):
            offer(name, reference, saved_source(reference[1]), f" #{reference[1]}")
    if "stock" in among:
        for name in stock_ships():
            offer(name, ("stock", stock_id(name)), stock_source(name), " (stock)")
    return found


async def addable(tables: Tables, caller: Caller, *, gm: bool) -> list[tuple[str, Reference]]:
    """For a menu: the user's own ships. A GM also has the campaign's, the stock ones and then the rest."""
    listings = await nearby(tables, caller)
    saved = labelled(listings)
    if not gm:
        return [entry for entry, ship in zip(saved, listings, strict=True) if ship.owned or ship.crewed]
    near = sum(ship.distance < _STRANGERS for ship in listings)
    return [*saved[:near], *await candidates(tables, caller, ("stock",)), *saved[near:]]
