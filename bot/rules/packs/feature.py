"""A feature as a pack writes it. Every rule that is not the round itself is one of these."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Literal, get_args

from pydantic import (
    Field,
)

from bot.rules.names import key_of
from bot.rules.packs.amounts import Amount, Condition, Figure, parse_amount
from bot.rules.packs.parts import FireMode, Modifier, Need, Outcome, Part, Test
from bot.rules.packs.vocabulary import (
    MAX_ENTRIES,
    Aim,
    AmountText,
    Category,
    Cost,
    FeatureName,
    Group,
    Handling,
    Interrupt,
    Kind,
    Period,
    Procedure,
    Recipient,
    Several,
    Tag,
    Until,
    When,
    Words,
)
from bot.rules.ships.weapons import Weapon
from bot.rules.terms import Ability, Armor, Seat, Shield, Size

_LASTING = ("rounds", "until", "once", "on_target", "positional", "sustained", "upkeep")


class Outfit(Part):
    """What installing a feature does to a sheet, once. A sheet's figures are final, and have this in them."""

    raises: dict[Literal[Ability, "defense", "hull", "proficiency"], AmountText] = Field(default_factory=dict)
    improves: Several[Annotated[int, Field(ge=-10, le=10)]] = ()
    """Each goes to a different score, of the user's choice."""
    beyond: bool = False
    """A score's maximum rises with it."""
    armor: Armor | None = None
    shield: Shield | None = None
    installs: Several[FeatureName] = ()
    weapon: Weapon | None = None


class Definition(Part):
    says: Words = ""
    """What it does, in place of the words that are made from its keys."""
    risk: Words = ""
    remove: bool = False
    private: bool | None = None
    everyone: bool = True
    """False for a gambit, action or reaction that must be learned or installed."""
    includes: Several[FeatureName] = ()
    level: Annotated[int, Field(ge=0, le=30)] = 0
    """It comes with what includes it only from this tier of a ship, or this rank of a deployment."""
    more: Several["Definition"] = ()
    """Its further clauses, each with a moment or modifiers of its own."""
    called: FeatureName | None = None
    """A clause's own name. Without one it shares the feature's, and its uses."""
    aliases: Several[FeatureName] = ()
    counts_as: Several[Tag] = ()

    handling: Handling | None = None
    ruling: Words = ""
    category: Category | None = None
    grade: Annotated[int, Field(ge=0, le=5)] = 0
    price: Annotated[int, Field(ge=0, le=10**9)] | None = None
    """For a Small ship, before its grade."""
    priced_as: Size | None = None
    slots: Annotated[int, Field(ge=-100, le=100)] | None = None
    requires: Several[Need] = ()
    """For installing or learning it. A breach is only warned of."""
    fits: Several[Tag] = ()
    """Each copy goes on one weapon of such a category, damage type or property."""
    outfit: Outfit | None = None
    allows: dict[Category, AmountText] = Field(default_factory=dict)
    """How many feats of a category its character may learn for it."""

    modifiers: Several[Modifier] = ()
    mode: FireMode | None = None

    when: When | None = None
    watches: Group | None = None
    """It is set off by what happens to a ship of this group, which is then its target."""
    needs: Several[Need] = ()
    warns: Several[Need] = ()
    seat: Seat | None = None
    prefers: Seat | None = None
    target: Aim | None = None
    while_disabled: bool = False
    gives_away: bool = False
    most: AmountText | None = None
    """Of the ships in an area or a group."""
    optional: bool = False
    """Its crew may decline it, as they may a reaction."""
    usual: bool = False
    """It is added to each shot whose weapon the bot picks."""
    on_hit: bool = False
    """Added to a shot, it is paid for only if that lands."""
    situational: bool = False
    """Menus list it only while its needs hold."""

    cost: Cost | None = None
    uses: AmountText | None = None
    per: Period = "encounter"
    recharges: Several[Need] = ()
    """Where these hold, its uses return at a recharge."""
    spend: Annotated[dict[FeatureName, AmountText], Field(max_length=MAX_ENTRIES)] = Field(
        default_factory=dict
    )

    die: AmountText | None = None
    """The sides of a die that is rolled as it is used, which its amounts then call `n`."""
    roll: Test | None = None
    does: Several[Outcome] = ()
    success: Several[Outcome] = ()
    failure: Several[Outcome] = ()
    gives: Several[Modifier] = ()
    """When it works, these are granted as an effect of its own name."""
    to: Recipient | None = None

    rounds: Annotated[int, Field(ge=1, le=1_000)] | None = None
    """How long it lasts as an effect, this round included."""
    until: Until | None = None
    once: bool = False
    on_target: bool = False
    """As an effect, it counts only against the target that it was gained on."""
    positional: bool = False
    """As an effect, it was won by position, which the target can break."""
    stacks: bool = False
    """As an effect, it adds its `n` to that of others like it."""
    sustained: bool = False
    """As an effect, it ends when the ship that granted it releases it or goes down. That is its target."""
    upkeep: bool = False
    """A sustained effect that costs that ship a bonus action on each of its turns."""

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
            "more",
        }
        words = ("says", "risk", "ruling", "handling") if stale else ()
        kept = {key: value for key, value in self.fields().items() if key not in words}
        return Definition.model_construct(
            **{key: value for key, value in kept.items() if key in Definition.model_fields} | later.fields()
        )


class Feature(Definition):
    name: str
    kind: Kind
    clause_of: str = ""
    """For a further clause: the key of its feature, and its place there."""

    @classmethod
    def of(cls, name: str, kind: Kind, definition: Definition) -> "Feature":
        return cls.model_construct(name=name, kind=kind, **definition.fields())

    @cached_property
    def key(self) -> str:
        return key_of(self.name)

    @cached_property
    def written(self) -> str:
        """All that it says, by which one that is in no pack is told from another."""
        return self.model_dump_json(exclude_unset=True)

    @cached_property
    def id(self) -> str:
        """By which what it gives is known."""
        return f"{self.kind}:{self.clause_of or self.key}"

    @property
    def clauses(self) -> tuple["Feature", ...]:
        """Itself, and then the rest."""
        return self, *self._further

    @cached_property
    def _further(self) -> tuple["Feature", ...]:
        inherited: dict[str, Any] = {
            "private": self.is_private,
            "everyone": self.everyone,
            "sustained": self.sustained,
        }
        further = (
            Feature.model_construct(
                name=each.called or self.name,
                kind=self.kind,
                clause_of=f"{self.key}:{place}",
                **inherited | each.fields(),
            )
            for place, each in enumerate(self.more)
        )
        return tuple(further)

    @cached_property
    def handled(self) -> Handling:
        if self.handling:
            return self.handling
        if any(outcome.say for clause in self.clauses for outcome in clause.outcomes):
            return "counted"
        acts = (each.timing or each.modifiers or each.mode or each.includes for each in self.clauses)
        return "played" if any(acts) or self.outfit else "noted"

    @cached_property
    def only_equips(self) -> bool:
        """All that it does is to be seen among a sheet's skills."""
        does_more = self.timing or self.more or self.includes or self.outfit
        return bool(self.modifiers) and not does_more and all(each.equips for each in self.modifiers)

    @cached_property
    def is_limited(self) -> bool:
        """Its modifiers count only so many times."""
        return self.uses is not None and self.timing is None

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
        return *self.names, "gambit" if self.kind == "gambit" else self.usual_cost

    @cached_property
    def names(self) -> tuple[str, ...]:
        return self.key, *self.counts_as

    @cached_property
    def as_a_cause(self) -> frozenset[str]:
        """What a condition can ask of something that it has brought about."""
        granted = (key_of(outcome.grant) for outcome in self.outcomes if outcome.grant)
        halves = self.roll and self.roll.target_save == "dex" and any(each.half for each in self.success)
        facts = (fact for fact, holds in (("for half", halves), ("hostile", self.gives_away)) if holds)
        return frozenset((*self.names, self.kind, *granted, *facts))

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
        return self.optional or self.kind == "reaction" or self.usual_cost == "reaction"

    @cached_property
    def interrupts(self) -> bool:
        """What it gives counts for the roll or the damage that set it off."""
        subject = "target" if self.watches else "self"
        return (
            bool(self.gives) and self.when in get_args(Interrupt) and (self.to or self.recipient) == subject
        )

    @cached_property
    def is_last_stand(self) -> bool:
        """It is played although its ship has gone down."""
        return self.when == "hull reaches 0" and not self.watches

    @cached_property
    def has_duration(self) -> bool:
        return bool(self.rounds or self.until or self.once)

    @cached_property
    def recipient(self) -> Recipient:
        """Of what it gives and does, where that names none."""
        return "target" if self.target in ("ally", "allies", "friend", "fleet") else "self"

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
        lasting = {key: getattr(self, key) for key in _LASTING}
        return Feature.model_construct(
            name=self.name, kind="effect", modifiers=self.gives, private=self.is_private, **lasting
        )

    @cached_property
    def takes_a_number(self) -> bool:
        amounts = [
            self.mode and self.mode.ammunition,
            *(each.bonus or each.becomes for each in (*self.modifiers, *self.gives)),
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
    told: bool = True
    """Each change is a line in the log."""
    everyone: bool = True
    """False for one that is shown only on a ship with a feature that moves it."""
    of: Literal["ship", "weapon", "character"] = "ship"
    backed_by: FeatureName | None = None
    """What this one lacks is spent from that one, which in turn fills this once it is full."""
    recovers: AmountText | None = None
    """How far a recharge or a refit moves it back, where that is not all the way."""
