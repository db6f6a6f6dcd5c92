"""A feature as a pack writes it. Every rule that is not the round itself is one of these."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    model_validator,
)

from bot.rules.features.amounts import MAX_TEXT, Amount, Condition, Figure, parse_amount, parse_condition
from bot.rules.features.tags import tag_of
from bot.rules.names import key_of
from bot.rules.ships.skills import Skill
from bot.rules.terms import Ability, DamageType, Edge, Seat, Training
from bot.rules.text import one_line

MAX_FEATURE_NAME = 40
MAX_ENTRIES = 20
MAX_WORDS = 300

T = TypeVar("T")

Kind = Literal["gambit", "action", "reaction", "rule", "modification", "feat", "property", "effect", "system"]
Cost = Literal["action", "bonus action", "reaction", "free"]
Period = Literal["round", "encounter", "recharge", "refit"]
Group = Literal["allies", "enemies", "markers", "everyone"]
Aim = Literal["enemy", "ally", "system", "objective", Group]
Recipient = Literal["self", "target", "weapon", Group]
Interrupt = Literal["is attacked", "is hit", "misses", "save fails", "check fails", "takes damage"]
"""What a feature gives at these moments counts for the very roll or damage that set it off."""
Trigger = Literal[
    Interrupt,
    "encounter starts",
    "round starts",
    "turn starts",
    "turn ends",
    "fires",
    "hits",
    "critical hit",
    "is missed",
    "destroys",
    "gains crosshairs",
    "loses contest",
    "shields reach 0",
    "hull reaches 0",
    "counter changes",
]
When = Literal["chosen", "on a shot", Trigger]
Procedure = Literal[
    "seize crosshairs",
    "lose crosshairs",
    "break position",
    "offer escape",
    "hide",
    "reveal",
    "search",
    "sweep",
    "probe",
    "board",
    "progress",
    "regain action",
]
"""What is too peculiar to be said with the other outcomes."""


def _listed(value: object) -> object:
    return value if isinstance(value, list | tuple) else (value,)


def _amount_text(value: object) -> object:
    if isinstance(value, Mapping):
        return "; ".join(f"{size}: {amount}" for size, amount in value.items())
    return str(value) if type(value) is int and value.bit_length() < 64 else value


def _is_amount(text: str) -> str:
    parse_amount(text)
    return text


def _is_condition(text: str) -> str:
    parse_condition(text)
    return text


def _is_name(text: str) -> str:
    name = one_line(text)
    if not key_of(name) or {'"', "\\"} & set(name):
        raise ValueError("a name needs a letter or digit, and has no double quote or backslash")
    return name


Several = Annotated[tuple[T, ...], Field(max_length=MAX_ENTRIES), BeforeValidator(_listed)]
"""A list, whose brackets may be left off a single entry."""
AmountText = Annotated[
    str, StringConstraints(max_length=MAX_TEXT), BeforeValidator(_amount_text), AfterValidator(_is_amount)
]
ConditionText = Annotated[str, StringConstraints(max_length=MAX_TEXT), AfterValidator(_is_condition)]
FeatureName = Annotated[str, StringConstraints(max_length=MAX_FEATURE_NAME), AfterValidator(_is_name)]
Tag = Annotated[FeatureName, AfterValidator(tag_of)]
Words = Annotated[str, StringConstraints(max_length=MAX_WORDS), AfterValidator(one_line)]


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
        return any(
            figure.key in ("rank", "proficiency", *get_args(Seat)) for figure in self.condition.figures
        )


class Modifier(Part):
    """A change to the holder's own rolls and figures (`on`), or to those made at it (`against`)."""

    on: Several[Tag] = ()
    against: Several[Tag] = ()
    but: Several[Tag] = ()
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

    name: Words = ""
    """Its name in a sum, if not the feature's."""
    why: Words = ""
    """The refusal of a ban."""

    @cached_property
    def constant(self) -> int | None:
        """Its amount, where that is a plain number."""
        text = self.bonus or self.becomes or "0"
        return int(text) if re.fullmatch("[+-]?[0-9]+", text) else None


class Test(Part):
    """The roll that decides a feature. Success and failure are those of whoever rolls it."""

    check: Literal[Skill, Ability, "speed", "sensors", "search", "objective"] | None = None
    save: Ability | None = None
    target_save: Ability | None = None
    dice: AmountText | None = None
    dc: AmountText | None = None
    versus: Literal[Skill, Ability, "speed", "sensors", "passive scan"] | None = None
    unless: Several[Need] = ()
    """Where these hold, it works with no roll."""
    modifiers: Several[Modifier] = ()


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

    to: Recipient | None = None
    needs: Several[Need] = ()
    type: DamageType = "energy"
    half: bool = False
    what: Literal["hull", "shields", "temporary shields"] | None = None
    """What is mended, Hull by default; or all that damage can reach."""
    edge: Edge | None = None
    add: AmountText | None = None
    becomes: AmountText | None = None
    n: AmountText | None = None
    success: Several["Outcome"] = ()
    failure: Several["Outcome"] = ()
    says: Words = ""
    """The words before a roll of damage or mending."""
    notable: bool = False

    @property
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
)


class FireMode(Part):
    """Another way to fire a weapon, named after its property."""

    save: Ability | None = None
    on_save: Literal["half", "none"] = "none"
    doubled: bool = False
    ammunition: AmountText = "1"


class Definition(Part):
    says: Words = ""
    """What it does, in place of the words that are made from its keys."""
    risk: Words = ""
    remove: bool = False
    private: bool | None = None
    everyone: bool = True
    """False for a gambit, action or reaction that must be learned or installed."""
    includes: Several[FeatureName] = ()

    modifiers: Several[Modifier] = ()
    mode: FireMode | None = None

    when: When | None = None
    needs: Several[Need] = ()
    warns: Several[Need] = ()
    seat: Seat | None = None
    prefers: Seat | None = None
    target: Aim | None = None
    while_disabled: bool = False
    gives_away: bool = False

    cost: Cost | None = None
    uses: AmountText | None = None
    per: Period = "encounter"
    spend: Annotated[dict[FeatureName, AmountText], Field(max_length=MAX_ENTRIES)] = {}

    roll: Test | None = None
    does: Several[Outcome] = ()
    success: Several[Outcome] = ()
    failure: Several[Outcome] = ()
    gives: Several[Modifier] = ()
    """When it works, these are granted as an effect of its own name."""
    to: Recipient | None = None

    rounds: Annotated[int, Field(ge=1, le=1_000)] | None = None
    """How long it lasts as an effect, this round included."""
    until: Literal["next turn"] | None = None
    once: bool = False
    on_target: bool = False
    """As an effect, it counts only against the target that it was gained on."""
    positional: bool = False
    """As an effect, it was won by position, which the target can break."""

    def fields(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in self.model_fields_set}

    def changed_by(self, later: "Definition") -> "Definition":
        """The later one's keys replace these. Words about what it used to do go with them."""
        stale = later.model_fields_set & {
            "modifiers",
            "mode",
            "roll",
            "does",
            "success",
            "failure",
            "gives",
            "rounds",
        }
        kept = {key: value for key, value in self.fields().items() if not (stale and key in ("says", "risk"))}
        return Definition.model_construct(
            **{key: value for key, value in kept.items() if key in Definition.model_fields} | later.fields()
        )


class Feature(Definition):
    name: str
    kind: Kind

    @classmethod
    def of(cls, name: str, kind: Kind, definition: Definition) -> "Feature":
        return cls.model_construct(name=name, kind=kind, **definition.fields())

    @cached_property
    def key(self) -> str:
        return key_of(self.name)

    @cached_property
    def timing(self) -> When | None:
        """None for one that only has modifiers."""
        acts = self.roll or self.does or self.success or self.gives or self.kind in ("gambit", "action")
        return self.when or ("chosen" if acts else None)

    @cached_property
    def usual_cost(self) -> Cost:
        return self.cost or (
            "reaction" if self.kind == "reaction" else "action" if self.timing == "chosen" else "free"
        )

    @cached_property
    def tags(self) -> tuple[str, ...]:
        """By which a modifier finds its cost, its roll or a ban on it."""
        return self.key, "gambit" if self.kind == "gambit" else self.usual_cost

    @cached_property
    def is_private(self) -> bool:
        return (
            self.kind in ("modification", "feat", "property") or not self.everyone
            if self.private is None
            else self.private
        )

    @cached_property
    def is_about_member(self) -> bool:
        return any(need.is_about_member for need in self.needs)

    @cached_property
    def is_optional(self) -> bool:
        """Its crew may decline it when it is triggered."""
        return self.kind == "reaction" or self.usual_cost == "reaction"

    @cached_property
    def interrupts(self) -> bool:
        """What it gives counts for the roll or the damage that set it off."""
        return bool(self.gives) and self.when in get_args(Interrupt) and (self.to or self.recipient) == "self"

    @cached_property
    def has_duration(self) -> bool:
        return bool(self.rounds or self.until or self.once)

    @cached_property
    def recipient(self) -> Recipient:
        """Of what it gives and does, where that names none."""
        return "target" if self.target in ("ally", "allies") else "self"

    @cached_property
    def outcomes(self) -> tuple[Outcome, ...]:
        """At every depth."""

        def within(outcomes: tuple[Outcome, ...]) -> Iterator[Outcome]:
            for outcome in outcomes:
                yield outcome
                yield from within(outcome.inner)

        return tuple(within((*self.does, *self.success, *self.failure)))

    @cached_property
    def given(self) -> "Feature":
        """What it gives, as an effect."""
        lasting = {key: getattr(self, key) for key in ("rounds", "until", "once", "on_target", "positional")}
        return Feature.model_construct(
            name=self.name, kind="effect", modifiers=self.gives, private=self.is_private, **lasting
        )

    @cached_property
    def takes_a_number(self) -> bool:
        amounts = [
            self.mode and self.mode.ammunition,
            *(each.bonus or each.becomes for each in self.modifiers),
        ]
        conditions = (need.condition for each in self.modifiers for need in each.needs)
        parsed: list[Amount | Condition] = [*(parse_amount(text) for text in amounts if text), *conditions]
        return any(Figure("n") in each.figures for each in parsed)

    @cached_property
    def procedures(self) -> frozenset[Procedure | None]:
        return frozenset(outcome.do for outcome in self.outcomes)

    def can(self, procedure: Procedure) -> bool:
        return procedure in self.procedures


class System(Part):
    says: Words = ""
    remove: bool = False
    damaged: Definition = Definition()
    major: Definition = Definition()
    cumulative: bool = True
    """Major Damage has the effects of Damaged as well."""


class Counter(Part):
    says: Words = ""
    remove: bool = False
    start: AmountText = "0"
    max: AmountText | None = None
    resets: Period = "encounter"
    private: bool = False
    quiet: bool = False
    """Kept for a rule's own use, and never shown."""
