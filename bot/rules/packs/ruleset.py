"""Packs laid over one another, and what each holder gets from them."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from bot.rules.features.effects import Effect
from bot.rules.names import key_of
from bot.rules.packs.amounts import Figure, parse_amount
from bot.rules.packs.feature import Counter, Definition, Feature, System
from bot.rules.packs.figures import FIGURES
from bot.rules.packs.holdings import FOR_EVERYONE, Held, Holdings
from bot.rules.packs.pack import CORE, DEFINED, Features, builtin
from bot.rules.packs.vocabulary import Kind, Procedure, When
from bot.rules.ships.sheet import Sheet
from bot.rules.table_rules import GambitSetting
from bot.rules.terms import DAMAGED, Seat

K = TypeVar("K")
V = TypeVar("V")

_OF_THE_SHIP: tuple[When, ...] = (
    "chosen",
    "on a shot",
    "encounter starts",
    "round starts",
    "turn starts",
    "turn ends",
)
_REMEMBERED = 4_000


class Ruleset:
    """Never changed once made. Get one from `ruleset_of`, which shares them."""

    def __init__(
        self, gambits: GambitSetting, packs: tuple[Features, ...], own: Features | None = None
    ) -> None:
        """A ship's `own` features only add: it cannot rewrite the table's rules."""
        self.gambit_setting, self.packs, self.own = gambits, packs, own
        self.features: dict[Kind, dict[str, Feature]] = {kind: {} for kind in DEFINED}
        self.systems: dict[str, System] = {}
        self.counters: dict[str, tuple[str, Counter]] = {}
        self._holdings: dict[object, Holdings] = {}
        self._ships: dict[Features, Ruleset] = {}
        self._public: dict[frozenset[Figure], bool] = {}
        self._worked_out: dict[Hashable, Any] = {}
        if own:
            table = ruleset_of(gambits, packs)
            self.features = {kind: known.copy() for kind, known in table.features.items()}
            self.systems, self.counters = table.systems.copy(), table.counters.copy()
            self._lay(own, may_change=False)
        else:
            variant = () if gambits == "default" else (builtin(f"gambits-{gambits}"),)
            for pack in (builtin(CORE), *variant, *packs):
                self._lay(pack, may_change=True)

    def _lay(self, pack: Features, *, may_change: bool) -> None:
        for kind in DEFINED:
            known = self.features[kind]
            for name, definition in getattr(pack, kind).items():
                if (earlier := known.get(key := key_of(name))) is None:
                    secret = {} if may_change else {"private": True}
                    known[key] = Feature.model_construct(name=name, kind=kind, **secret | definition.fields())
                elif may_change:
                    known[key] = Feature.of(earlier.name, kind, earlier.changed_by(definition))
                if known[key].remove:
                    del known[key]
        for name, system in pack.system.items():
            if may_change or name not in self.systems:
                self.systems[name] = _merged(self.systems.get(name), system)
            if self.systems[name].remove:
                del self.systems[name]
        for name, counter in pack.counter.items():
            first, earlier_counter = self.counters.get(key := key_of(name), (name, None))
            if may_change or earlier_counter is None:
                self.counters[key] = first, _merged(earlier_counter, counter)
            if self.counters[key][1].remove:
                del self.counters[key]

    def with_own(self, own: Features) -> "Ruleset":
        if own not in self._ships:
            _remember(self._ships, own, Ruleset(self.gambit_setting, self.packs, own))
        return self._ships[own]

    def names(self, kind: str) -> dict[str, str]:
        """Of everything of that kind, by key."""
        if kind == "system":
            return {key_of(name): name for name in self.systems}
        if kind == "counter":
            return {key: name for key, (name, _) in self.counters.items()}
        return {feature.key: feature.name for feature in self.everything if feature.kind == kind}

    @cached_property
    def gambits(self) -> list[Feature]:
        return list(self.features["gambit"].values())

    @cached_property
    def takeable(self) -> dict[str, Feature]:
        """What a ship can install, or a character learn."""
        return {
            key: feature
            for kind, known in self.features.items()
            for key, feature in known.items()
            if kind in ("modification", "feat") or (kind in FOR_EVERYONE and not feature.everyone)
        }

    @cached_property
    def grantable(self) -> dict[str, Feature]:
        """What can be held for a time, by a key that tells apart a feature from what it gives."""
        given = {
            f"{kind}:{key}": feature.given
            for kind, known in self.features.items()
            for key, feature in known.items()
            if feature.gives
        }
        return given | self.takeable | self.features["effect"]

    @cached_property
    def everything(self) -> list[Feature]:
        return [feature for known in self.features.values() for feature in known.values()]

    @cached_property
    def weapon_timings(self) -> set[When]:
        """The moments of a whole ship at which a weapon property is played, for each weapon with it."""
        timings = {feature.timing for feature in self.features["property"].values()}
        return {when for when in _OF_THE_SHIP if when in timings}

    @cached_property
    def _with_systems(self) -> list[Definition]:
        levels = (level for system in self.systems.values() for level in (system.damaged, system.major))
        return [*self.everything, *levels]

    @cached_property
    def aura_tags(self) -> frozenset[str]:
        """The rolls and figures that one ship's modifiers can change for another."""
        auras = (each for feature in self._with_systems for each in feature.modifiers if each.to)
        return frozenset(tag for each in auras for tag in (*each.on, *each.against))

    @cached_property
    def watched_timings(self) -> frozenset[When | None]:
        """The moments of one ship's that can set off another's features."""
        return frozenset(feature.when for feature in self._with_systems if feature.watches)

    def remembered(self, key: Hashable, work_out: Callable[[], V]) -> V:
        """For what follows from these rules alone, and is asked for at every step."""
        try:
            found: V = self._worked_out[key]
        except KeyError:
            found = _remember(self._worked_out, key, work_out())
        return found

    def remembered_of(self, feature: Feature, key: Hashable, work_out: Callable[[], V]) -> V:
        """Not for one that another ship has granted, whose name can stand for another at the next table."""
        if feature.kind == "system" or self.features[feature.kind].get(feature.key) is not feature:
            return work_out()
        return self.remembered((key, feature.kind, feature.key), work_out)

    def leads_to(self, feature: Feature, procedure: Procedure) -> bool:
        """It has this among its outcomes, or grants an effect that has."""
        granted = (self.grantable.get(key_of(outcome.grant)) for outcome in feature.outcomes if outcome.grant)
        return any(each and each.can(procedure) for each in (feature, *granted))

    def gambits_that_seize(self) -> list[str]:
        return [gambit.name for gambit in self.gambits if gambit.everyone and gambit.can("seize crosshairs")]

    def _held(self, key: object, held: Iterable[Held]) -> Holdings:
        """`held` is gone through only the first time."""
        found = self._holdings.get(key)
        if found is None:
            found = _remember(self._holdings, key, Holdings(self._with_included(held)))
        return found

    def _with_included(self, held: Iterable[Held]) -> Iterator[Held]:
        waiting, seen = list(held), set()
        for each in waiting:
            if (identity := (each.feature.kind, each.feature.key)) not in seen:
                seen.add(identity)
                yield each
                included = (self.grantable.get(key_of(name)) for name in each.feature.includes)
                waiting += [Held(feature, each.n) for feature in included if feature]

    def of_sheet(self, sheet: Sheet) -> Holdings:
        return self._holdings.get(sheet.fittings) or self._held(sheet.fittings, self._on_sheet(sheet))

    def _on_sheet(self, sheet: Sheet) -> Iterator[Held]:
        for kind in FOR_EVERYONE:
            yield from (Held(feature) for feature in self.features[kind].values() if feature.everyone)
        own = (*self.own.modification, *self.own.feat) if self.own else ()
        yield from self._named((*sheet.modifications, *own))
        yield Held(sheet.adjustments)

    def of_character(self, learned: tuple[str, ...]) -> Holdings:
        return self._holdings.get(key := ("character", learned)) or self._held(key, self._named(learned))

    def of_crew(self, crew: tuple[tuple[Seat, tuple[str, ...]], ...]) -> Holdings:
        """Each feat once, if anyone who has learned it is in its seat."""
        if (found := self._holdings.get(key := ("crew", crew))) is None:
            seated = {
                (held.feature.kind, held.feature.key): held
                for seat, learned in crew
                for held in self.of_character(learned).held
                if held.feature.seat in (None, seat)
            }
            found = _remember(self._holdings, key, Holdings(seated.values()))
        return found

    def _named(self, names: tuple[str, ...]) -> Iterator[Held]:
        return (Held(feature) for name in names if (feature := self.takeable.get(key_of(name))))

    def of_weapon(self, traits: tuple[tuple[str, int], ...]) -> Holdings:
        return self._holdings.get(("weapon", traits)) or self._held(
            ("weapon", traits), self._properties(dict(traits))
        )

    def _properties(self, traits: dict[str, int]) -> Iterator[Held]:
        return (
            Held(feature, traits[key]) for key, feature in self.features["property"].items() if key in traits
        )

    def of_system(self, name: str, level: int) -> Holdings:
        return self._holdings.get(key := ("system", name, level)) or self._held(
            key, self._damage_to(name, level)
        )

    def _damage_to(self, name: str, level: int) -> Iterator[Held]:
        if system := self.systems.get(name):
            if level == DAMAGED or system.cumulative:
                yield Held(Feature.of(f"damaged {name}", "system", system.damaged))
            if level > DAMAGED:
                yield Held(Feature.of(f"wrecked {name}", "system", system.major))

    def of_effect(self, effect: Effect) -> Holdings:
        if own := effect.definition:
            return self._held(("own effect", own.model_dump_json(exclude_unset=True)), [Held(own)])
        key = "effect", effect.feature
        return self._holdings.get(key) or self._held(
            key, map(Held, filter(None, [self.grantable.get(effect.feature)]))
        )

    def is_public(self, figures: frozenset[Figure]) -> bool:
        """Whether everyone can see all of these."""
        if figures not in self._public:
            self._public[figures] = all(map(self._is_seen, figures))
        return self._public[figures]

    def _is_seen(self, figure: Figure) -> bool:
        if named := FIGURES.get(figure.key):
            return named.public
        if figure.key in self.counters:
            return not self.is_secret(figure.key)
        if effect := self.features["effect"].get(figure.key):
            return not effect.is_private
        return figure.of_target or figure.key.endswith(" damage")

    def is_secret(self, counter_key: str) -> bool:
        """A counter's start or its maximum may be worked out from the sheet."""
        _, counter = self.counters[counter_key]
        figures = parse_amount(counter.start).figures | parse_amount(counter.max or "0").figures
        return counter.private or not all(
            each.key in FIGURES and FIGURES[each.key].public for each in figures
        )

    @cached_property
    def unlocks(self) -> dict[str, frozenset[str]]:
        """For an effect, the weapon properties whose ban on firing depends on it."""
        found: dict[str, frozenset[str]] = {}
        for key, feature in self.features["property"].items():
            bans = (modifier for modifier in feature.modifiers if modifier.ban and "firing" in modifier.on)
            tests = (test for ban in bans for need in ban.needs for test in need.condition.tests)
            for wanted, test in tests:
                if not wanted and isinstance(test, Figure):
                    found[test.key] = found.get(test.key, frozenset()) | {key}
        return found


Entry = TypeVar("Entry", System, Counter)


def _merged(earlier: Entry | None, later: Entry) -> Entry:
    changes = {key: getattr(later, key) for key in later.model_fields_set}
    return earlier.model_copy(update=changes) if earlier else later


def _remember(memory: dict[K, V], key: K, value: V) -> V:
    """The oldest makes way."""
    if len(memory) >= _REMEMBERED:
        del memory[next(iter(memory))]
    memory[key] = value
    return value


@lru_cache(maxsize=256)
def ruleset_of(gambits: GambitSetting, packs: tuple[Features, ...]) -> Ruleset:
    return Ruleset(gambits, packs)


def core_rules() -> Ruleset:
    return ruleset_of("default", ())
