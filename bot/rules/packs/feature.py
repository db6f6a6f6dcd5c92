"""A feature, and what follows from its keys. Every rule that is not the round itself is one of these."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, get_args

from bot.rules.names import key_of
from bot.rules.packs.amounts import Amount, Condition, Figure, parse_amount
from bot.rules.packs.definitions import Definition
from bot.rules.packs.parts import Need, Outcome
from bot.rules.packs.vocabulary import (
    Cost,
    Handling,
    Interrupt,
    Kind,
    Procedure,
    Recipient,
    When,
)

_LASTING = ("rounds", "until", "once", "on_target", "positional", "sustained", "upkeep")


class Feature(Definition):
    name: str
    kind: Kind
    clause_of: str = ""
    """For a further clause: the key of its feature, and its place there."""

    @classmethod
    def of(cls, name: str, kind: Kind, definition: Definition) -> "Feature":
        # Given every field, pydantic works out no default, which is most of the cost.
        given = definition.model_fields_set | {"name", "kind"}
        values: dict[str, Any] = dict(definition, name=name, kind=kind)
        return cls.model_construct(given, **values)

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
    def needs_of_cause(self) -> tuple[Need, ...]:
        """Those that ask only what has brought the moment about, and so are the same for all aboard."""
        return tuple(
            need for need in self.needs if all(each.key.startswith("by ") for each in need.condition.figures)
        )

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
    def foreseen(self) -> tuple[Outcome, ...]:
        """Those of its sure or hoped-for outcomes that could be known beforehand to come to nothing."""
        return tuple(each for each in (*self.does, *self.success) if each.do or each.mend or each.fire)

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

    @cached_property
    def needs_no_turn(self) -> bool:
        """All that it does is to recall boarders. That can be done out of turn."""
        return self.procedures == {"recall"} and self.usual_cost == "free" and not self.gives

    def can(self, procedure: Procedure) -> bool:
        return procedure in self.procedures
