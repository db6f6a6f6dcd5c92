"""Where a fielded ship came from, and whether it is that ship itself or a copy."""

from bot.rules.ships.ship import Ship
from bot.store.ships import SavedShip
from bot.tables.table import Table

_SAVED, _OFFERED = "saved:", "offered:"


def saved_source(id_: int) -> str:
    return f"{_SAVED}{id_}"


def offered_source(id_: int) -> str:
    """Of a copy that stands in for a saved ship until one of its people agrees to bring that."""
    return f"{_OFFERED}{id_}"


def original(ship: Ship) -> str:
    """The source of what it is, or is a copy of."""
    return _SAVED + ship.source.removeprefix(_OFFERED) if is_offered(ship) else ship.source


def saved_id(ship: Ship) -> int | None:
    source = original(ship)
    return int(source.removeprefix(_SAVED)) if source.startswith(_SAVED) else None


def is_offered(ship: Ship) -> bool:
    return ship.source.startswith(_OFFERED)


def is_itself(table: Table, ship: Ship) -> bool:
    """The saved ship in person, with its players and its condition, and no copy of it."""
    return ship.id in table.party.versions and not is_offered(ship)


def home_of(table: Table, ship: Ship) -> int | None:
    """The saved ship that it is, or that it has been kept as."""
    return saved_id(ship) if is_itself(table, ship) else table.party.kept_home(ship.id)


def is_outdated(table: Table, ship: Ship, home: SavedShip) -> bool:
    """The saved ship's condition has changed since it came, so this fight's will not replace that."""
    return not table.party.kept_home(ship.id) and home.version > table.party.versions[ship.id]
