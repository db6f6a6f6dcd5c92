"""What is wrong with a pack of the right shape: names that lead nowhere, and keys that would do nothing."""

from typing import cast

from bot.imports.faults import Faults, Place
from bot.imports.pack_checks.misfits import misfits
from bot.imports.pack_checks.modifiers import ModifierChecks
from bot.imports.pack_checks.names import Found, Names, Unknown, misspelt, unknown
from bot.imports.pack_checks.outcomes import OutcomeChecks
from bot.imports.pack_checks.weight import excesses
from bot.rules.names import key_of
from bot.rules.packs.definitions import Counter, Definition, System
from bot.rules.packs.feature import Feature
from bot.rules.packs.figures import FIGURES
from bot.rules.packs.layers import is_the_book
from bot.rules.packs.pack import Features
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.vocabulary import Kind

# Each is looked at on every ship, whenever its moment comes for any other.
MAX_WATCHING = 20


def faults_of(features: Features, ruleset: Ruleset, earlier: Ruleset, *, of_a_ship: bool = False) -> Faults:
    """`ruleset` has these features laid over the `earlier` one."""
    checker = _Checker(ruleset, earlier, of_a_ship=of_a_ship)
    faults: Faults = {}
    for kind, name, entry in features.entries():
        for place, problem in checker.entry(kind, name, entry):
            first = faults.setdefault((kind, name, *place), problem)
            if isinstance(problem, Unknown) and problem != first:
                # One key can hold several names.
                faults[kind, name, *place, problem.word] = problem
    together = (features,) if of_a_ship else [pack for pack in ruleset.packs if not is_the_book(pack)]
    if excess := next(excesses(together, ruleset), None):
        faults[()] = excess
    return faults


class _Checker:
    def __init__(self, ruleset: Ruleset, earlier: Ruleset, *, of_a_ship: bool) -> None:
        self._names, self._earlier, self._of_a_ship = Names(ruleset), earlier, of_a_ship
        self._modifiers = ModifierChecks(self._names)
        self._outcomes = OutcomeChecks(self._names, self._modifiers, of_a_ship=of_a_ship)
        self._watching = 0

    def entry(self, kind: str, name: str, entry: Definition | System | Counter) -> Found:
        key, known = key_of(name), self._earlier.names(kind, chosen=True)
        if self._of_a_ship and key in known:
            yield (), "the table's rules have this, and a ship cannot change them. Give it another name"
        elif entry.remove:
            if key not in known:
                yield (), unknown(name, known, f"{kind} to remove")
        elif isinstance(entry, Counter):
            if key in FIGURES:
                yield (), "that is the name of a built-in figure. Give it another"
            for field in ("start", "max", "recovers"):
                yield from self._names.amount(
                    (field,), getattr(entry, field), dice=False, only=self._names.lasting
                )
            if entry.backed_by and key_of(entry.backed_by) not in self._names.ruleset.counters:
                yield ("backed_by",), unknown(entry.backed_by, self._names.ruleset.counters, "counter")
        elif isinstance(entry, System):
            for level in ("damaged", "major"):
                yield from self._feature((level,), Feature.of(name, "system", getattr(entry, level)))
        else:
            if key not in known and kind in ("gambit", "action"):
                yield from misspelt(key, kind)
            if feature := self._names.ruleset.features[cast(Kind, kind)].get(key):
                for place, clause in enumerate(feature.clauses):
                    yield from self._feature(("more", place - 1) if place else (), clause)

    def _reach(self, at: Place, feature: Feature) -> Found:
        """Other ships are asked for their features only where the table's rules give cause."""
        places: list[Place] = [
            ("modifiers", index, "to") for index, each in enumerate(feature.modifiers) if each.to
        ]
        if feature.watches:
            places.append(("watches",))
            self._watching += 1
            if self._watching > MAX_WATCHING:
                yield (*at, "watches"), f"at most {MAX_WATCHING} features of a pack can watch other ships"
        for place in places:
            if self._of_a_ship:
                yield (
                    (*at, *place),
                    "only a pack can have this. Put the feature in one, for the ship to install",
                )
            elif feature.kind == "property":
                yield (*at, *place), "a property counts for its own weapon alone. Write a modification"

    def _feature(self, at: Place, feature: Feature) -> Found:
        yield from self._reach(at, feature)
        for field, problem in misfits(feature):
            yield (*at, field), problem
        for field in ("needs", "warns", "requires", "recharges"):
            yield from self._names.needs((*at, field), getattr(feature, field))
        for field in ("modifiers", "gives"):
            for index, modifier in enumerate(getattr(feature, field)):
                yield from self._modifiers.modifier((*at, field, index), modifier)
        for index, name in enumerate(feature.includes):
            yield from self._names.effect((*at, "includes", index), name)
        for name, amount in feature.spend.items():
            if key_of(name) not in self._names.counters:
                yield (*at, "spend"), unknown(name, self._names.counters, "counter")
            yield from self._names.amount((*at, "spend"), amount, dice=False)
        for amount in feature.allows.values():
            yield from self._names.amount((*at, "allows"), amount, dice=False, only=FIGURES)
        if feature.outfit:
            for name in feature.outfit.installs:
                yield from self._names.effect((*at, "outfit"), name)
            for amount in feature.outfit.raises.values():
                yield from self._names.amount((*at, "outfit"), amount, dice=False, only=FIGURES)
        for field in ("die", "uses", "most"):
            yield from self._names.amount((*at, field), getattr(feature, field), dice=False)
        yield from self._names.amount(
            (*at, "mode"), feature.mode.ammunition if feature.mode else None, dice=False
        )
        if feature.roll:
            yield from self._outcomes.roll((*at, "roll"), feature.roll, feature)
        to_target = feature.recipient == "target" or bool(feature.roll and feature.roll.target_save)
        for field in ("does", "success", "failure"):
            yield from self._outcomes.outcomes(
                (*at, field), getattr(feature, field), feature, 1, directed=to_target and field != "does"
            )
