"""The game's vocabulary, and the tables that hang on a single word."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, get_args

Edge = Literal["advantage", "disadvantage"]
Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
Save = Literal["str save", "dex save", "con save", "int save", "wis save", "cha save"]
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
Armor = Literal["lightweight", "deflection", "reinforced"]
Shield = Literal["none", "directional", "fortress", "quick-charge"]
Seat = Literal["pilot", "gunner", "engineer", "operator", "coordinator", "technician"]
Training = Literal["none", "half", "proficient", "expert"]
DamageType = Literal[
    "energy", "kinetic", "ion", "fire", "acid", "cold", "lightning", "necrotic", "force", "poison",
    "psychic", "sonic", "true",
]  # fmt: skip

ABILITIES: dict[Ability, str] = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
STANDS_FOR: dict[str, Ability] = {"speed": "dex", "sensors": "wis"}
"""The modifiers that the ship rules know by other names."""
TRAININGS: tuple[Training, ...] = get_args(Training)
WORKING, DAMAGED, MAJOR_DAMAGE = range(3)
SYSTEM_STATES = ("working", "Damaged", "Major Damage")
DIFFICULTIES = {
    "very easy": 5,
    "easy": 10,
    "medium": 15,
    "hard": 20,
    "very hard": 25,
    "nearly impossible": 30,
}


@dataclass(frozen=True, slots=True)
class Frame:
    """What follows from a ship's size."""

    rank: int
    initiative: int
    dice: int
    die: int
    dice_per_tier: int
    hardpoints: float
    suites: int
    suites_per_con: int


FRAMES: dict[Size, Frame] = {
    "tiny": Frame(0, initiative=10, dice=1, die=4, dice_per_tier=1, hardpoints=1, suites=0, suites_per_con=0),
    "small": Frame(1, 9, 3, 6, 1, 1, -1, 1),
    "medium": Frame(2, 8, 5, 8, 1, 1.5, 3, 1),
    "large": Frame(3, 7, 7, 10, 1, 2.5, 3, 2),
    "huge": Frame(4, 6, 9, 12, 2, 2, 6, 3),
    "gargantuan": Frame(5, 5, 11, 20, 2, 3, 10, 4),
}


@dataclass(frozen=True, slots=True)
class Plating:
    dexterity_cap: int
    reduction: int
    hinders_hiding: bool = False


PLATINGS: dict[Armor, Plating] = {
    "lightweight": Plating(dexterity_cap=10, reduction=0),
    "deflection": Plating(dexterity_cap=2, reduction=3),
    "reinforced": Plating(dexterity_cap=0, reduction=6, hinders_hiding=True),
}


@dataclass(frozen=True, slots=True)
class Generator:
    capacity: Fraction
    regeneration: Fraction


GENERATORS: dict[Shield, Generator] = {
    # A sheet can state its shields without naming a generator; they then regenerate at the plain rate.
    "none": Generator(Fraction(0), Fraction(1)),
    "directional": Generator(Fraction(1), Fraction(1)),
    "fortress": Generator(Fraction(3, 2), Fraction(2, 3)),
    "quick-charge": Generator(Fraction(2, 3), Fraction(3, 2)),
}


def modifier(score: int) -> int:
    return (score - 10) // 2


def score_for(wanted_modifier: int) -> int:
    """The plainest score with this modifier, for tables that know only Speed and Sensors."""
    return max(1, 10 + 2 * wanted_modifier)


def opposite(edge: Edge) -> Edge:
    return "disadvantage" if edge == "advantage" else "advantage"
