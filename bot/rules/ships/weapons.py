"""A weapon as it stands on a sheet."""

import re
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, model_validator

from bot.rules.dice import Pool, parse_pool
from bot.rules.refusal import Refusal
from bot.rules.terms import Ability, DamageType
from bot.rules.text import Name, one_line

Category = Literal["primary", "secondary", "tertiary", "quaternary"]
Mode = Literal["normal", "burst", "rapid"]

_MAGAZINE = 4
_CLUSTER_MAGAZINE = 12
_NUMBERED = ("ammo", "keen", "constitution", "rapid", "burst", "dc")
_PROPERTY = re.compile(r"(.*?) ?(\d{1,4})?")


def _pool_text(text: str) -> str:
    try:
        return str(parse_pool(text))
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


def _word(text: str) -> str:
    if not (word := one_line(text).lower()):
        raise ValueError("it is blank")
    return word


def _property(text: str) -> str:
    if text in _NUMBERED:
        raise ValueError(f"“{text}” needs its number, as in “{text} 2”")
    return text


Damage = Annotated[str, AfterValidator(_pool_text)]
Bonus = Annotated[int, Field(ge=-100, le=100)]
# Short, because a system's name is also its id in a button.
SystemName = Annotated[str, StringConstraints(max_length=24), AfterValidator(_word)]
Property = Annotated[str, StringConstraints(max_length=40), AfterValidator(_word), AfterValidator(_property)]


class Weapon(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Name
    damage: Damage
    damage_type: DamageType = "energy"
    category: Category = "primary"
    save: Ability | None = None
    """The target's saving throw, for a weapon that makes no attack roll."""
    on_save: Literal["half", "none"] = "half"
    properties: Annotated[tuple[Property, ...], Field(max_length=12)] = ()
    positional: bool = False
    system: SystemName | None = None
    attack_bonus: Bonus = 0
    damage_bonus: Bonus = 0

    @model_validator(mode="after")
    def _can_fire(self) -> Self:
        if not self.modes:
            raise ValueError("an “auto” weapon needs “burst N” or “rapid N”, or it has no way to fire")
        return self

    @cached_property
    def pool(self) -> Pool:
        return parse_pool(self.damage)

    @cached_property
    def traits(self) -> dict[str, int]:
        """Each property with its number, or 0 where it has none."""
        parts = filter(None, map(_PROPERTY.fullmatch, self.properties))
        return {part[1]: int(part[2] or 0) for part in parts}

    @cached_property
    def modes(self) -> tuple[Mode, ...]:
        """The ways in which it can fire. The first is the default."""
        special: tuple[Mode, ...] = ("burst", "rapid")
        offered = tuple(mode for mode in special if mode in self.traits)
        return offered if "auto" in self.traits else ("normal", *offered)

    @cached_property
    def magazine(self) -> int | None:
        """None where ammunition is not counted."""
        if "ammo" in self.traits:
            return self.traits["ammo"]
        if self.is_ordnance:
            return _CLUSTER_MAGAZINE if "cluster" in self.name.lower() else _MAGAZINE
        return None

    @cached_property
    def is_guided(self) -> bool:
        """A missile or torpedo, which small ships dodge more easily than large ones."""
        return re.search("missile|torpedo", self.name.lower()) is not None

    @property
    def is_ordnance(self) -> bool:
        return self.category in ("tertiary", "quaternary")

    @property
    def needs_traction(self) -> bool:
        return self.positional or "positional" in self.traits

    def rounds_for(self, mode: Mode) -> int:
        return self.traits.get(mode, 1)

    def save_for(self, mode: Mode) -> Ability | None:
        return self.save if mode == "normal" else "dex"
