"""A weapon as it stands on a sheet."""

import re
from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from bot.rules.dice import Pool, parse_pool
from bot.rules.names import key_of
from bot.rules.refusal import Refusal
from bot.rules.terms import Ability, DamageType
from bot.rules.text import Name, one_line

Category = Literal["primary", "secondary", "tertiary", "quaternary"]

MAX_PROPERTIES = 14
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


Damage = Annotated[str, AfterValidator(_pool_text)]
Bonus = Annotated[int, Field(ge=-100, le=100)]
# Short, because a system's name is also its id in a button.
SystemName = Annotated[str, StringConstraints(max_length=24), AfterValidator(_word)]
Property = Annotated[str, StringConstraints(max_length=40), AfterValidator(_word)]


class Weapon(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Name
    damage: Damage
    damage_type: DamageType = "energy"
    category: Category = "primary"
    save: Ability | None = None
    """The target's saving throw, for a weapon that makes no attack roll."""
    on_save: Literal["half", "none"] = "half"
    properties: Annotated[tuple[Property, ...], Field(max_length=MAX_PROPERTIES)] = ()
    positional: bool = False
    system: SystemName | None = None
    attack_bonus: Bonus = 0
    damage_bonus: Bonus = 0
    to_hit: Bonus | None = None
    """As a stat block prints it, in place of Sensors, proficiency and the sheet's bonuses."""
    printed: bool | None = None
    """Its damage stands as a stat block prints it, with nothing of the sheet's added."""

    @cached_property
    def pool(self) -> Pool:
        return parse_pool(self.damage)

    @cached_property
    def traits(self) -> dict[str, int]:
        """The key of each property, with its number or else 0."""
        parts = filter(None, map(_PROPERTY.fullmatch, self.properties))
        return {key_of(part[1]): int(part[2] or 0) for part in parts}

    @cached_property
    def numbered_traits(self) -> tuple[tuple[str, int], ...]:
        """All that it has, the positional key too. A property with no number counts as having 1."""
        numbered = {
            key: number if f"{key} 0" in self.properties else number or 1
            for key, number in self.traits.items()
        }
        return tuple((numbered | ({"positional": 1} if self.positional else {})).items())

    def has(self, key: str) -> bool:
        return any(key == own for own, _ in self.numbered_traits)

    @property
    def is_ordnance(self) -> bool:
        return self.category in ("tertiary", "quaternary")

    @property
    def is_printed(self) -> bool:
        return self.to_hit is not None if self.printed is None else self.printed
