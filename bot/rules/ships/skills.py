"""The fourteen skills, the modifications that equip them, and what a crewmember may roll instead."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from bot.rules.terms import Ability, Training

Skill = Literal[
    "boost", "ram", "hide", "maneuvering", "patch", "regulation", "astrogation", "data", "probe", "scan",
    "impress", "interfere", "menace", "swindle",
]  # fmt: skip
StandIn = Literal[
    "piloting", "mechanic's kit", "technology", "investigation", "perception", "persuasion",
    "slicer's kit", "intimidation", "deception",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class SkillRule:
    """Any of `proficient` equips the skill. Two of them, or any of `expert`, equip it expertly."""

    ability: Ability
    proficient: tuple[str, ...] = ()
    expert: tuple[str, ...] = ()
    stand_in: StandIn | None = None


SKILLS: dict[Skill, SkillRule] = {
    "boost": SkillRule("str", ("Cryogenic Capacitor, Mk I",), ("Cryogenic Capacitor, Mk II",)),
    "ram": SkillRule("str", ("Hardened Prow",), ("Boarding Harpoon",)),
    "hide": SkillRule("dex", ("Sensor Dampener", "Stealth Device"), ("Active Camouflage",)),
    "maneuvering": SkillRule("dex", stand_in="piloting"),
    "patch": SkillRule("con", ("Damage Control System",), ("Automated Protocols",), "mechanic's kit"),
    "regulation": SkillRule("con", ("Power Converter, Mk I",), ("Power Converter, Mk II",), "mechanic's kit"),
    "astrogation": SkillRule("int", ("Navcomputer",), ("Navcomputer, Mk II",), "technology"),
    "data": SkillRule("int", ("Comms Package, Mk I",), ("Comms Package, Mk II",)),
    "probe": SkillRule("int", ("Scanner, Premium",), ("Scanner, Prototype",), "investigation"),
    "scan": SkillRule("wis", ("Scanner, Mk I",), ("Scanner, Mk II",), "perception"),
    "impress": SkillRule("cha", ("Impressive Interior", "Impressive Exterior"), (), "persuasion"),
    "interfere": SkillRule("cha", ("Comms Suppressor, Mk I",), ("Comms Suppressor, Mk II",), "slicer's kit"),
    "menace": SkillRule("cha", ("Threatening Design",), ("Threatening Hardware",), "intimidation"),
    "swindle": SkillRule("cha", ("Disguised Features", "Secondary Transponder Code"), (), "deception"),
}

_HALVES: dict[Training, int] = {"none": 0, "half": 1, "proficient": 2, "expert": 4}
_NUMERALS = {"1": "i", "2": "ii", "3": "iii", "4": "iv", "5": "v"}


def modification_key(name: str) -> str:
    """The form in which 'Scanner, Mk I', 'Scanner Mark I' and 'scanner mk1' are one name."""
    words = " ".join(re.findall(r"\w+", name.casefold()))
    return re.sub(
        r"\b(?:mark|mk) ?([1-5]|[iv]+)\b", lambda mark: f"mk {_NUMERALS.get(mark[1], mark[1])}", words
    )


def equipped_by(modifications: Iterable[str]) -> dict[Skill, Training]:
    installed = set(map(modification_key, modifications))
    trainings: dict[Skill, Training] = {}
    for skill, rule in SKILLS.items():
        basic = len(installed.intersection(map(modification_key, rule.proficient)))
        if basic > 1 or installed.intersection(map(modification_key, rule.expert)):
            trainings[skill] = "expert"
        elif basic:
            trainings[skill] = "proficient"
    return trainings


def proficiency_share(bonus: int, training: Training) -> int:
    """Added once, whatever its sources: halved, whole or doubled."""
    return bonus * _HALVES[training] // 2
