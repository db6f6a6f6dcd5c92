"""A ship's sheet, which never changes in place, and every figure derived from it."""

import hashlib
import math
from collections import Counter
from functools import cached_property
from itertools import count
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator

from bot.rules.dice import Pool, parse_pool
from bot.rules.names import fold
from bot.rules.ships.crew import MAX_CREW, Character, Proficiency
from bot.rules.ships.skills import SKILLS, Skill, equipped_by
from bot.rules.ships.weapons import Bonus, Damage, SystemName, Weapon
from bot.rules.terms import (
    ABILITIES,
    FRAMES,
    GENERATORS,
    PLATINGS,
    STANDS_FOR,
    SYSTEMS,
    TRAININGS,
    Ability,
    Armor,
    Frame,
    Plating,
    Save,
    Seat,
    Shield,
    Size,
    Training,
    modifier,
)
from bot.rules.text import Name

MAX_WEAPONS = 60
MAX_MODIFICATIONS = 200
MAX_POINTS = 100_000

Score = Annotated[int, Field(ge=1, le=30)]
BonusOn = Literal["attack", "damage", "defense", "speed", "save", Save, Skill]


class Sheet(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Name
    size: Size = "medium"
    tier: Annotated[int, Field(ge=0, le=5)] = 0
    armor: Armor = "lightweight"
    shield: Shield = "none"
    # Each of these four replaces the derived figure where it is stated.
    hull: Annotated[int, Field(ge=1, le=MAX_POINTS)] | None = None
    shields: Annotated[int, Field(ge=0, le=MAX_POINTS)] | None = None
    defense: Annotated[int, Field(ge=0, le=50)] | None = None
    ram_damage: Damage | None = None
    proficiency: Proficiency = 2
    """Of the default crew."""
    saves: tuple[Ability, ...] = ()
    modifications: Annotated[tuple[Name, ...], Field(max_length=MAX_MODIFICATIONS)] = ()
    free_gambits: Annotated[tuple[Name, ...], Field(max_length=20)] = ()
    systems: Annotated[tuple[SystemName, ...], Field(max_length=15)] = ()
    """Beyond the five that every ship has."""
    abilities: dict[Ability, Score] = dict.fromkeys(ABILITIES, 10)
    skills: dict[Skill, Training] = {}
    bonuses: dict[BonusOn, Bonus] = {}
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=MAX_WEAPONS)] = ()
    crew: Annotated[tuple[Character, ...], Field(max_length=MAX_CREW)] = ()

    @field_validator("abilities")
    @classmethod
    def _all_six(cls, scores: dict[Ability, int]) -> dict[Ability, int]:
        return {ability: scores.get(ability, 10) for ability in ABILITIES}

    @field_validator("crew")
    @classmethod
    def _one_helm(cls, crew: tuple[Character, ...]) -> tuple[Character, ...]:
        pilots = sum(member.seat == "pilot" for member in crew)
        if crew and pilots != 1:
            raise ValueError(f"a crew has exactly one pilot, and this one has {pilots}")
        if len({fold(member.name) for member in crew}) < len(crew):
            raise ValueError("two crewmembers have the same name")
        return crew

    @property
    def is_plain(self) -> bool:
        """Speed and Sensors say all that its scores would, so its table need never see them."""
        return all(
            score % 2 == 0 if ability in STANDS_FOR.values() else score == 10
            for ability, score in self.abilities.items()
        )

    def revised(self, **changes: Any) -> Self:
        """A validated copy with these fields replaced. A stated Hull follows a change of Constitution."""
        fields = {field: getattr(self, field) for field in type(self).model_fields}
        sheet = self.model_validate(fields | changes)
        shift = (sheet.modifiers["con"] - self.modifiers["con"]) * sheet.hit_dice
        if shift and self.hull is not None and "hull" not in changes:
            return sheet.revised(hull=max(1, self.hull + shift))
        return sheet

    @cached_property
    def stored(self) -> str:
        return self.model_dump_json(exclude_defaults=True)

    @cached_property
    def revision(self) -> str:
        """Names this exact sheet, so that snapshots can point to it and need not repeat it."""
        return hashlib.blake2b(self.stored.encode(), digest_size=6).hexdigest()

    @cached_property
    def frame(self) -> Frame:
        return FRAMES[self.size]

    @cached_property
    def plating(self) -> Plating:
        return PLATINGS[self.armor]

    @cached_property
    def modifiers(self) -> dict[Ability, int]:
        return {ability: modifier(score) for ability, score in self.abilities.items()}

    @cached_property
    def speed(self) -> int:
        return self.modifiers["dex"]

    @cached_property
    def sensors(self) -> int:
        return self.modifiers["wis"]

    @cached_property
    def initiative(self) -> int:
        return self.frame.initiative + self.speed

    @cached_property
    def hit_dice(self) -> int:
        """How many Hull Dice it has, and as many Shield Dice."""
        return self.frame.dice + self.tier * self.frame.dice_per_tier

    def _points(self, ability: Ability) -> int:
        die, dice = self.frame.die, self.hit_dice
        return max(1, die + (dice - 1) * (die // 2 + 1) + dice * self.modifiers[ability])

    @cached_property
    def max_hull(self) -> int:
        return self._points("con") if self.hull is None else self.hull

    @cached_property
    def max_shields(self) -> int:
        if self.shields is not None:
            return self.shields
        return int(self._points("str") * GENERATORS[self.shield].capacity)

    @cached_property
    def regeneration(self) -> int:
        return int(self.frame.die * GENERATORS[self.shield].regeneration) if self.max_shields else 0

    @cached_property
    def base_defense(self) -> int:
        """Defense before any effect in a fight."""
        if self.defense is not None:
            return self.defense
        agility = min(self.speed, self.plating.dexterity_cap)
        return 10 + agility + max(0, self.tier - 1) + self.bonuses.get("defense", 0)

    @cached_property
    def shots(self) -> int:
        return math.ceil(max(1, self.modifiers["str"]) * self.frame.hardpoints)

    @cached_property
    def suites(self) -> int:
        return max(0, self.frame.suites + self.frame.suites_per_con * self.modifiers["con"])

    @cached_property
    def ram_pool(self) -> Pool:
        return parse_pool(self.ram_damage or f"2d{self.frame.die}{self.modifiers['str']:+}")

    @cached_property
    def all_systems(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(SYSTEMS + self.systems))

    @cached_property
    def training(self) -> dict[Skill, Training]:
        """The better of what the modifications give and what the sheet sets."""
        fitted = equipped_by(self.modifications)
        return {
            skill: max(fitted.get(skill, "none"), self.skills.get(skill, "none"), key=TRAININGS.index)
            for skill in SKILLS
        }

    @cached_property
    def weapon_names(self) -> tuple[str, ...]:
        """A different name for each weapon. Only repeats are numbered, so adding one renames none."""
        taken = {fold(weapon.name) for weapon in self.weapons}
        seen: Counter[str] = Counter()
        names = []
        for weapon in self.weapons:
            name = weapon.name
            seen[fold(name)] += 1
            if seen[fold(name)] > 1:
                name = next(new for n in count(2) if fold(new := f"{weapon.name} {n}") not in taken)
                taken.add(fold(name))
            names.append(name)
        return tuple(names)

    @cached_property
    def complement(self) -> tuple[Character, ...]:
        """The listed crew, or the default one."""
        if self.crew:
            return self.crew
        seats: dict[str, Seat] = {"Pilot": "pilot"}
        if self.size not in ("tiny", "small"):
            seats["Engineer"] = "engineer"
            for number in range(1, min(self.shots, len(self.weapons)) + 1):
                seats["Gunner" if number == 1 else f"Gunner {number}"] = "gunner"
        return tuple(
            Character(name=name, seat=seat, proficiency=self.proficiency) for name, seat in seats.items()
        )
