"""What the built-in rules make of a sheet that was read."""

from bot.rules.combat.weapon_figures import modes_of
from bot.rules.encounter import Encounter
from bot.rules.features.context import Context
from bot.rules.rolls import d20
from bot.rules.ships.ship import Ship
from bot.rules.ships.skills import SKILLS


def training(sheet):
    return {
        skill: d20.training(Context(Encounter(), Ship(1, sheet.name, sheet.revised(crew=()))), skill)
        for skill in SKILLS
    }


def modes(sheet, weapon):
    return tuple(
        mode.name for mode in modes_of(Context(Encounter(), Ship(1, sheet.name, sheet), weapon_id=weapon))
    )
