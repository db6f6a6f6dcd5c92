"""The fourteen skills, and what a crewmember may roll instead."""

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
Personal = Literal[StandIn, Ability]
"""What a character can have a modifier of their own for."""


@dataclass(frozen=True, slots=True)
class SkillRule:
    ability: Ability
    stand_in: StandIn | None = None


SKILLS: dict[Skill, SkillRule] = {
    "boost": SkillRule("str"),
    "ram": SkillRule("str"),
    "hide": SkillRule("dex"),
    "maneuvering": SkillRule("dex", "piloting"),
    "patch": SkillRule("con", "mechanic's kit"),
    "regulation": SkillRule("con", "mechanic's kit"),
    "astrogation": SkillRule("int", "technology"),
    "data": SkillRule("int"),
    "probe": SkillRule("int", "investigation"),
    "scan": SkillRule("wis", "perception"),
    "impress": SkillRule("cha", "persuasion"),
    "interfere": SkillRule("cha", "slicer's kit"),
    "menace": SkillRule("cha", "intimidation"),
    "swindle": SkillRule("cha", "deception"),
}

_HALVES: dict[Training, int] = {"none": 0, "half": 1, "proficient": 2, "expert": 4}


def proficiency_share(bonus: int, training: Training) -> int:
    """Added once, whatever its sources: halved, whole or doubled."""
    return bonus * _HALVES[training] // 2
