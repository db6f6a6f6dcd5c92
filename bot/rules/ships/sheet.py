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
from bot.rules.packs.feature import Feature
from bot.rules.packs.pack import Features
from bot.rules.packs.parts import Modifier
from bot.rules.packs.vocabulary import MAX_FEATURE_NAME
from bot.rules.ships.crew import MAX_CREW, Aboard, Character, Crewmember, Proficiency
from bot.rules.ships.doctrine import Doctrine
from bot.rules.ships.portrait import Portrait
from bot.rules.ships.skills import Skill
from bot.rules.ships.weapons import Bonus, Damage, SystemName, Weapon
from bot.rules.terms import (
    ABILITIES,
    FRAMES,
    GENERATORS,
    PLATINGS,
    STANDS_FOR,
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
from bot.rules.text import MAX_NOTE, Name

MAX_WEAPONS = 60
MAX_MODIFICATIONS = 200
MAX_POINTS = 100_000
ADJUSTMENTS = "the sheet"
POINTS = ("hull", "shields")

Score = Annotated[int, Field(ge=1, le=30)]
BonusOn = Literal["attack", "damage", "defense", "speed", "save", Save, Skill]


def within_limits(points: int) -> int:
    return max(1, min(points, MAX_POINTS))


class Raise(BaseModel):
    """What one fitting has added to a sheet's figures."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    by: str
    figures: dict[str, int] = {}


class Sheet(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Name
    size: Size = "medium"
    tier: Annotated[int, Field(ge=0, le=5)] = 0
    armor: Armor = "lightweight"
    shield: Shield = "none"
    # Each of these five replaces the derived figure where it is stated.
    hull: Annotated[int, Field(ge=1, le=MAX_POINTS)] | None = None
    shields: Annotated[int, Field(ge=0, le=MAX_POINTS)] | None = None
    defense: Annotated[int, Field(ge=0, le=50)] | None = None
    ram_damage: Damage | None = None
    damage_reduction: Annotated[int, Field(ge=0, le=100)] | None = None
    proficiency: Proficiency = 2
    """Of the default crew."""
    saves: tuple[Ability, ...] = ()
    modifications: Annotated[tuple[Name, ...], Field(max_length=MAX_MODIFICATIONS)] = ()
    free_gambits: Annotated[tuple[Name, ...], Field(max_length=20)] = ()
    systems: Annotated[tuple[SystemName, ...], Field(max_length=15)] = ()
    """Beyond those that every ship has."""
    abilities: dict[Ability, Score] = dict.fromkeys(ABILITIES, 10)
    skills: dict[Skill, Training] = {}
    bonuses: dict[BonusOn, Bonus] = {}
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=MAX_WEAPONS)] = ()
    crew: Annotated[tuple[Character, ...], Field(max_length=MAX_CREW)] = ()
    features: Features | None = None
    """Its own, which no pack has."""
    doctrine: Doctrine = "pair off"
    doctrine_target: Name | None = None
    """The name of the ship that it guards or goes after, in any fight that has one."""
    notes: Annotated[str, Field(min_length=1, max_length=MAX_NOTE)] | None = None
    portrait: Portrait | None = None

    weapon_ids: tuple[int, ...] = ()
    """Empty while each weapon's id is its position."""
    next_weapon_id: int = 0
    """So that a weapon which has been removed never hands its id on."""
    raised: tuple[Raise, ...] = ()
    """Its scores and stated figures have these in them, and a derived Hull or shields adds them."""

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
        if "weapons" in changes and "weapon_ids" not in changes:
            sheet = sheet.following(self)
        shift = (sheet.modifiers["con"] - self.modifiers["con"]) * sheet.hit_dice
        if shift and self.hull is not None and "hull" not in changes:
            return sheet.revised(hull=max(1, self.hull + shift))
        return sheet

    def following(self, old: "Sheet") -> Self:
        """This sheet as the next of that one, whose weapons keep their ids where they keep their names."""
        unmatched = dict(old.fitted)
        fresh = count(max([old.next_weapon_id, *(id_ + 1 for id_ in old.fitted)]))
        ids = []
        for weapon in self.weapons:
            same = next((id_ for id_, was in unmatched.items() if fold(was.name) == fold(weapon.name)), None)
            ids.append(next(fresh) if same is None else same)
            unmatched.pop(ids[-1], None)
        return self._numbered(ids, next(fresh))

    def without_weapon(self, id_: int) -> Self:
        kept = {other: weapon for other, weapon in self.fitted.items() if other != id_}
        sheet = self.revised(weapons=tuple(kept.values()), weapon_ids=())
        return sheet._numbered(list(kept), max(self.next_weapon_id, max(self.fitted) + 1))

    def _numbered(self, ids: list[int], next_id: int) -> Self:
        in_order = ids == list(range(next_id))
        return self.revised(
            weapon_ids=() if in_order else tuple(ids), next_weapon_id=0 if in_order else next_id
        )

    @cached_property
    def stored(self) -> str:
        return self.model_dump_json(exclude_defaults=True)

    @cached_property
    def revision(self) -> str:
        """Names this exact sheet, so that snapshots can point to it and need not repeat it."""
        return hashlib.blake2b(self.stored.encode(), digest_size=6).hexdigest()

    @cached_property
    def design(self) -> bytes:
        """The same for ships that have the same figures, which can then share what is worked out for one."""
        figures = self.model_dump_json(exclude_defaults=True, exclude={"name", "notes", "portrait"})
        return hashlib.blake2b(figures.encode(), digest_size=8).digest()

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

    def added_to(self, figure: str) -> int:
        return sum(each.figures.get(figure, 0) for each in self.raised)

    def _raised(self, figure: str, points: int) -> int:
        return within_limits(points + self.added_to(figure))

    @cached_property
    def max_hull(self) -> int:
        return self._raised("hull", self._points("con")) if self.hull is None else self.hull

    @cached_property
    def max_shields(self) -> int:
        if self.shields is not None:
            return self.shields
        points = int(self._points("str") * GENERATORS[self.shield].capacity)
        return points and self._raised("shields", points)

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
    def reduction(self) -> int:
        return self.plating.reduction if self.damage_reduction is None else self.damage_reduction

    @cached_property
    def fittings(self) -> str:
        """The same for all sheets that hold the same features, which can then share the work on them."""
        return repr((self.modifications, self.bonuses, self.free_gambits, self.armor, self.tier))

    @cached_property
    def adjustments(self) -> Feature:
        """What the sheet's own keys change, as one more feature."""
        modifiers = [
            *(
                Modifier(on=(on,), bonus=str(bonus), name=f"{on} bonus")
                for on, bonus in self.bonuses.items()
                if on != "defense"
            ),
            *(
                Modifier(on=(gambit,), but=("action", "bonus action", "reaction"), cost="free")
                for gambit in self.free_gambits
                if len(gambit) <= MAX_FEATURE_NAME
            ),
        ]
        if self.plating.hinders_hiding:
            modifiers.append(Modifier(on=("hide",), edge="disadvantage", name=f"{self.armor} armor"))
        return Feature.model_construct(name=ADJUSTMENTS, kind="modification", modifiers=tuple(modifiers))

    @cached_property
    def fitted(self) -> dict[int, Weapon]:
        """Each weapon by its id, which it keeps whatever is fitted or removed around it."""
        return dict(zip(self.weapon_ids or count(), self.weapons, strict=False))

    @cached_property
    def weapon_names(self) -> dict[int, str]:
        """A different name for each weapon. Only repeats are numbered, so adding one renames none."""
        taken = {fold(weapon.name) for weapon in self.weapons}
        seen: Counter[str] = Counter()
        names = {}
        for id_, weapon in self.fitted.items():
            name = weapon.name
            seen[fold(name)] += 1
            if seen[fold(name)] > 1:
                name = next(new for n in count(2) if fold(new := f"{weapon.name} {n}") not in taken)
                taken.add(fold(name))
            names[id_] = name
        return names

    @cached_property
    def has_skilled_crew(self) -> bool:
        return any(member.features for member in self.crew)

    @cached_property
    def has_asking_crew(self) -> bool:
        return any(member.asks for member in self.crew)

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

    @cached_property
    def unplayed_crew(self) -> tuple[Crewmember, ...]:
        return Aboard().crew(self.complement)
