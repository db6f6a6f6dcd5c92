"""A ship's doctrine, and the ship that it names."""

from bot.rules.encounter import Encounter
from bot.rules.ships.doctrine import is_called
from bot.rules.ships.ship import Ship


def named_by(ship: Ship, among: list[Ship]) -> list[Ship]:
    if name := ship.doctrine_target:
        return [other for other in among if is_called(other.name, name)]
    return [other for other in among if other.id == ship.tactics.target] if ship.tactics else []


def largest(ships: list[Ship]) -> list[Ship]:
    rank = max((ship.sheet.frame.rank for ship in ships), default=0)
    return [ship for ship in ships if ship.sheet.frame.rank == rank]


def mission_targets(ships: list[Ship]) -> list[Ship]:
    return [ship for ship in ships if ship.kind == "target"]


def ward_of(encounter: Encounter, ship: Ship) -> list[Ship]:
    """The friends in the fight that it guards, if it is an escort."""
    if ship.doctrine != "escort":
        return []
    friends = [
        other
        for other in encounter.ships.values()
        if other.side == ship.side and other.status == "fighting" and other is not ship
    ]
    return named_by(ship, friends) or mission_targets(friends) or largest(friends)
