"""System damage, a step at a time."""

from bot.rules.encounter import Encounter
from bot.rules.features.context import Context
from bot.rules.refusal import Refusal
from bot.rules.ships.ship import Ship
from bot.rules.step import Step
from bot.rules.story.noting import note_wreck
from bot.rules.terms import MAJOR_DAMAGE, SYSTEM_STATES, WORKING
from bot.rules.text import listed


def level_of(ship: Ship, system: str) -> int:
    return ship.condition.systems.get(system, WORKING)


def breakable(encounter: Encounter, ship: Ship) -> list[str]:
    return [system for system in Context(encounter, ship).systems if level_of(ship, system) < MAJOR_DAMAGE]


def require_system(encounter: Encounter, ship: Ship, system: str) -> None:
    if system not in (systems := Context(encounter, ship).systems):
        raise Refusal(f"{ship.name} has no such system. Choose {listed(systems, 'or')}.")


def require_breakable(encounter: Encounter, ship: Ship, system: str) -> None:
    require_system(encounter, ship, system)
    if level_of(ship, system) == MAJOR_DAMAGE:
        raise Refusal(f"{ship.name}'s {system} is at Major Damage already. Choose another system.")


def set_system(step: Step, ship: Ship, system: str, level: int) -> None:
    wrecked = level == MAJOR_DAMAGE > level_of(ship, system)
    step.is_judged = False
    ship.condition.systems[system] = level
    if wrecked:
        note_wreck(step, ship, system)
    if level == WORKING:
        del ship.condition.systems[system]
    step.tell(
        "{}'s {}: {}", ship, system, SYSTEM_STATES[level], weight="turning point" if wrecked else "move"
    )


def worsen(step: Step, ship: Ship, system: str) -> None:
    if system in Context(step.encounter, ship).systems:
        set_system(step, ship, system, min(MAJOR_DAMAGE, level_of(ship, system) + 1))
