"""A ship's doctrine, and the ship that it names."""

import re

from bot.rules.encounter import Encounter
from bot.rules.names import fold
from bot.rules.ships.doctrine import Doctrine
from bot.rules.ships.ship import Ship


def doctrine_of(ship: Ship) -> Doctrine:
    return ship.tactics.doctrine if ship.tactics else ship.sheet.doctrine


def named_by(ship: Ship, among: list[Ship]) -> list[Ship]:
    """The GM's word goes before the sheet's, where a name also stands for its numbered copies."""
    if ship.tactics:
        return [other for other in among if other.id == ship.tactics.target]
    if ship.sheet.doctrine_target is None:
        return []
    pattern = re.escape(fold(ship.sheet.doctrine_target)) + r"(?: \d+)?"
    return [other for other in among if re.fullmatch(pattern, fold(other.name))]


def largest(ships: list[Ship]) -> list[Ship]:
    rank = max((ship.sheet.frame.rank for ship in ships), default=0)
    return [ship for ship in ships if ship.sheet.frame.rank == rank]


def mission_targets(ships: list[Ship]) -> list[Ship]:
    return [ship for ship in ships if ship.kind == "target"]


def ward_of(encounter: Encounter, ship: Ship) -> list[Ship]:
    """The friends in the fight that it guards, if it is an escort."""
    if doctrine_of(ship) != "escort":
        return []
    friends = [
        other
        for other in encounter.ships.values()
        if other.side == ship.side and other.status == "fighting" and other is not ship
    ]
    return named_by(ship, friends) or mission_targets(friends) or largest(friends)
