"""The parts of a feature: its needs, modifiers, roll and outcomes."""

import re
from functools import cached_property
from typing import Annotated, Literal, get_args

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    model_validator,
)

from bot.rules.packs.amounts import Condition, parse_condition
from bot.rules.packs.vocabulary import (
    AmountText,
    ConditionText,
    Cost,
    FeatureName,
    Group,
    Procedure,
    Recipient,
    Several,
    Tag,
    Until,
    Words,
)
from bot.rules.ships.skills import Skill
from bot.rules.terms import Ability, DamageType, Edge, Save, Seat, Training

_OF_A_MEMBER = ("rank", "proficiency", "acted", "bonus acted", *get_args(Seat))


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Need(Part):
    that: ConditionText
    why: Words = ""
    """What to say in place of the usual refusal."""

    @model_validator(mode="before")
    @classmethod
    def _plain(cls, value: object) -> object:
        return {"that": value} if isinstance(value, str) else value

    @cached_property
    def condition(self) -> Condition:
        return parse_condition(self.that)

    @cached_property
    def is_about_member(self) -> bool:
        return any(figure.key in _OF_A_MEMBER for figure in self.condition.figures)


class Modifier(Part):
    """A change to the holder's own rolls and figures (`on`), or to those made at it (`against`)."""

    on: Several[Tag] = ()
    against: Several[Tag] = ()
    but: Several[Tag] = ()
    to: Group | None = None
    """It counts for each ship of this group, in place of the holder."""
    needs: Several[Need] = ()

    bonus: AmountText | None = None
    becomes: AmountText | None = None
    edge: Edge | None = None
    fails: bool = False
    wins_ties: bool = False
    ban: bool = False
    resist: bool = False
    cost: Cost | None = None
    equips: Training | None = None
    ability: Ability | None = None
    """Is used in place of the usual one, where it is the better."""
    times: Annotated[float, Field(gt=0, le=10)] | None = None
    least: AmountText | None = None
    """What the d20 shows, or all the dice of another roll, counts as at least this."""
    maximum: bool = False
    rerolls: Annotated[int, Field(ge=0, le=100)] = 0
    """A die that shows this or less is rolled once more."""
    one_die: bool = False
    """It rerolls only the lowest of those, and a use is counted only where there is one."""
    cancels: Edge | None = None
    ignores: FeatureName | None = None
    """The other ship's effect, whose modifiers do not count for this d20 roll."""
    leaves: bool = False
    """The damage leaves 1 point."""
    waives: Annotated[int, Field(ge=0, le=100)] = 0
    """A feature that cannot pay what it spends is used all the same, with a die of so many sides."""

    stacks: bool = False
    """Where the roll has its edge already, it is a third d20."""
    per_maximum: bool = False
    """Its bonus counts once for each die that shows its highest face."""
    what: Literal["hull", "shields"] | None = None
    """The part of the damage that it changes or, for damage that is dealt, all that this reaches."""

    name: Words = ""
    """Its name in a sum, if not the feature's."""
    why: Words = ""
    """The refusal of a ban."""

    @cached_property
    def changes_faces(self) -> bool:
        """Or reads them, of dice that are no d20."""
        return bool(self.rerolls or self.maximum or self.per_maximum)

    @cached_property
    def constant(self) -> int | None:
        """Its amount, where that is a plain number."""
        text = self.bonus or self.becomes or "0"
        return int(text) if re.fullmatch("[+-]?[0-9]+", text) else None


class Test(Part):
    """The roll that decides a feature. Success and failure are those of whoever rolls it."""

    check: Literal[Skill, Ability, "speed", "sensors", "search", "objective", "attack"] | None = None
    save: Ability | None = None
    target_save: Ability | None = None
    dice: AmountText | None = None
    dc: AmountText | None = None
    versus: Literal[Skill, Ability, Save, "speed", "sensors", "passive scan", "defense", "hull"] | None = None
    """A roll must meet the target's Defense, and exceed its Hull."""
    unless: Several[Need] = ()
    """Where these hold, it works with no roll."""
    modifiers: Several[Modifier] = ()


class Firing(Part):
    """A shot that a feature makes, beyond the round's limit, with the best weapon that suits."""

    needs: Several[Need] = ()
    """Of the weapon."""
    again: bool = False
    """With the weapon at hand or, if there is none, with any, although it has fired."""


class Outcome(Part):
    """One thing that happens. It has one of the keys of the first group, and the rest qualify that."""

    grant: FeatureName | None = None
    end: FeatureName | None = None
    damage: AmountText | None = None
    mend: AmountText | None = None
    worsen: FeatureName | None = None
    repair: FeatureName | None = None
    counter: FeatureName | None = None
    do: Procedure | None = None
    one_of: Several["Outcome"] = ()
    then: Several["Outcome"] = ()
    roll: Test | None = None
    say: Words = ""
    fire: Firing | None = None
    play: FeatureName | None = None

    to: Recipient | None = None
    needs: Several[Need] = ()
    type: Literal[DamageType, "same"] = "energy"
    half: bool = False
    what: Literal["hull", "shields", "temporary shields", "temporary hull"] | None = None
    """What is mended, Hull by default; or all that damage can reach."""
    edge: Edge | None = None
    add: AmountText | None = None
    draws: bool = False
    """What is added comes out of the fullest of the counters that share a backing with this one."""
    becomes: AmountText | None = None
    n: AmountText | None = None
    rounds: AmountText | None = None
    until: Until | None = None
    """These two say how long a grant lasts, in place of the effect's own."""
    success: Several["Outcome"] = ()
    failure: Several["Outcome"] = ()
    says: Words = ""
    """The words before a roll of damage or mending."""
    notable: bool = False

    @cached_property
    def inner(self) -> tuple["Outcome", ...]:
        return (*self.one_of, *self.then, *self.success, *self.failure)


VERBS = (
    "grant",
    "end",
    "damage",
    "mend",
    "worsen",
    "repair",
    "counter",
    "do",
    "one_of",
    "then",
    "roll",
    "say",
    "fire",
    "play",
)


class FireMode(Part):
    """Another way to fire a weapon, named after its property."""

    save: Ability | None = None
    on_save: Literal["half", "none"] = "none"
    doubled: bool = False
    ammunition: AmountText = "1"
