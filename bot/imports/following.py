"""Keeping a sheet's figures following the scores, size and modifications that they come from."""

from typing import Any

from bot.imports.catalogue import catalogue_weapon
from bot.rules.rolls.d20 import equipped_by
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.weapons import Weapon
from bot.rules.terms import TRAININGS, Size


def tidied(sheet: Sheet) -> Sheet:
    """The same figures, with none stated that the sheet would derive anyway, and no record of raises."""
    if sheet.raised:
        sheet = sheet.revised(hull=sheet.max_hull, shields=sheet.max_shields, raised=())
    derived = sheet.revised(hull=None, shields=None, defense=None, ram_damage=None)
    same = {
        "hull": sheet.max_hull == derived.max_hull,
        "shields": sheet.max_shields == derived.max_shields,
        # To a table that plays with four numbers, a Defense of 10 + Speed is chance.
        "defense": sheet.base_defense == derived.base_defense and not sheet.is_plain,
        "ram_damage": str(sheet.ram_pool) == str(derived.ram_pool),
    }
    fitted = equipped_by(sheet.modifications)
    skills = {
        skill: training
        for skill, training in sheet.skills.items()
        if TRAININGS.index(training) > TRAININGS.index(fitted.get(skill, "none"))
    }
    changes: dict[str, Any] = {figure: None for figure, is_same in same.items() if is_same}
    return sheet.revised(skills=skills, **changes)


def resized(weapon: Weapon, *, old: Size, new: Size) -> Weapon:
    """With the catalogue's dice for the ship's new size, unless it has dice of its own."""
    before, after = catalogue_weapon(weapon.name, old), catalogue_weapon(weapon.name, new)
    if before is None or after is None or weapon.damage != before.damage:
        return weapon
    return Weapon.model_validate(weapon.model_dump() | {"damage": after.damage})
