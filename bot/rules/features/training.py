"""How well a ship is equipped for a check or a save."""

from functools import cache
from typing import TYPE_CHECKING, Literal, cast

from bot.rules.features.applied import Applied
from bot.rules.ships.ship import Ship
from bot.rules.ships.skills import SKILLS, Skill, proficiency_share
from bot.rules.terms import STANDS_FOR, TRAININGS, Ability, Save, Training

if TYPE_CHECKING:
    from bot.rules.features.context import Context

RollName = Literal[Skill, Ability, Save, "speed", "sensors"]


@cache
def nature_of(name: RollName, also: tuple[str, ...] = ()) -> tuple[Ability, tuple[str, ...]]:
    """Its ability, and the tags by which modifiers find it."""
    if name.endswith("save"):
        return cast(Ability, name[:3]), ("d20", "save", name, *also)
    ability = SKILLS[name].ability if name in SKILLS else STANDS_FOR.get(name) or cast(Ability, name)
    return ability, ("d20", "check", f"{ability} check", name, *also)


def training_among(ship: Ship, name: RollName, applied: list[Applied]) -> Training:
    """The best of its sources, as proficiency is added once."""
    sources: list[Training] = []
    for each in applied:
        if each.modifier.equips:
            sources.append(each.modifier.equips)
    if name in SKILLS:
        sources.append(ship.sheet.skills.get(name, "none"))
    elif name[:3] in ship.sheet.saves and name.endswith("save"):
        sources.append("proficient")
    if name == "maneuvering":
        sources.append(ship.pilot.piloting)
    return "none" if not sources else sources[0] if len(sources) == 1 else max(sources, key=TRAININGS.index)


def training(at: "Context", name: RollName) -> Training:
    return training_among(at.ship, name, at.modifiers(nature_of(name)[1]))


def roll_bonus(at: "Context", name: Skill | Save) -> int:
    """The ability's modifier and the share of proficiency."""
    inner = at.by(at.member)
    inner.nested = True
    level = training_among(at.ship, name, []) if at.nested else training(inner, name)
    share = proficiency_share((at.member or at.ship.pilot).bonus, level)
    return at.ship.sheet.modifiers[nature_of(name)[0]] + share
