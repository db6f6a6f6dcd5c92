"""What a newcomer to an encounter, and its side, are called there."""

from itertools import count

from bot.rules.encounter import Encounter
from bot.rules.names import fold
from bot.rules.ships.ship import ALLIES, ENEMIES
from bot.rules.text import MAX_NAME

SIDE_SPELLINGS = {"ally": ALLIES, "allied": ALLIES, "enemy": ENEMIES}
"""As a side of its own, one of these would fire on the ships that it was meant to join."""


def free_name(encounter: Encounter, base: str, *, numbered: bool = False) -> str:
    """A name that nothing in the scene has ever had, so that copies keep their numbers for good."""
    taken = {fold(ship.name) for ship in encounter.ships.values()}
    taken |= {fold(obstacle.name) for obstacle in encounter.obstacles.values()}
    taken |= {fold(objective.name) for objective in encounter.objectives.values()}
    taken |= {fold(clock.name) for clock in encounter.clocks.values()}
    names = (f"{base[: MAX_NAME - 4]} {number}" for number in count(2 if fold(base) in taken else 1))
    first = next(names)
    if not numbered and not taken & {fold(base), fold(first)}:
        return base
    return first if fold(first) not in taken else next(name for name in names if fold(name) not in taken)


def side_called(encounter: Encounter, typed: str) -> str:
    """A side keeps the spelling that it was first given."""
    sides = (ALLIES, ENEMIES, *(ship.side for ship in encounter.ships.values()))
    spellings = SIDE_SPELLINGS | {fold(side): side for side in reversed(sides)}
    return spellings.get(fold(typed), typed)
