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
    Cost,
    FeatureName,
    Group,
    Interrupt,
    Kind,
    Period,
    Procedure,
    Recipient,
    Several,
    When,
    Words,
)
from bot.rules.terms import Seat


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
    watches: Group | None = None
    """It is set off by what happens to a ship of this group, which is then its target."""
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
    spend: Annotated[dict[FeatureName, AmountText], Field(max_length=MAX_ENTRIES)] = Field(
        default_factory=dict
    )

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
