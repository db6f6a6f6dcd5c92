"""Modifications under the names of an older edition, which the module's ships still carry."""

from collections.abc import Mapping

from bot.imports.foundry.report import Report
from bot.rules.names import key_of
from bot.rules.rolls.d20 import equipped_by
from bot.rules.ships.skills import Skill
from bot.rules.terms import TRAININGS, Training
from bot.rules.text import listed

_OLDER_NAMES = {
    "Cryogenic Capacitor": ("Cryogenic Capacitor, Mk I",),
    "Cryogenic Capacitor, Premium": ("Cryogenic Capacitor, Mk II",),
    "Power Converter, Premium": ("Power Converter, Mk I",),
    "Power Converter, Prototype": ("Power Converter, Mk II",),
    "Communications Suppressor, Premium": ("Comms Suppressor, Mk I",),
    "Communications Suppressor, Prototype": ("Comms Suppressor, Mk II",),
    "Communications Suppressor, Protoype": ("Comms Suppressor, Mk II",),  # The module's spelling.
    # One scanner equipped both Probe and Scan, which now have one each.
    "Scanner, Premium": ("Scanner, Premium", "Scanner, Mk I"),
    "Scanner, Prototype": ("Scanner, Prototype", "Scanner, Mk II"),
}
_BY_KEY = {key_of(older): names for older, names in _OLDER_NAMES.items()}


def in_this_edition(names: list[str], skills: Mapping[Skill, Training], report: Report) -> list[str]:
    """Under the names that equip the same skills here, so that a skill goes when its modification does."""
    installed = set(map(key_of, names))
    modifications: list[str] = []
    for name in names:
        newer = _BY_KEY.get(key_of(name), ())
        if newer and key_of(newer[-1]) not in installed and _has_skills_of(newer, skills):
            report.add("Modifications of an older edition", f"{name} (now {listed(newer)})")
            modifications += newer
        else:
            modifications.append(name)
    return modifications


def _has_skills_of(names: tuple[str, ...], skills: Mapping[Skill, Training]) -> bool:
    """Not so where the effect is switched off in Foundry, and a new name must not switch it on."""
    return all(
        TRAININGS.index(skills.get(skill, "none")) >= TRAININGS.index(training)
        for skill, training in equipped_by(names).items()
    )
