"""A table's features, found by name and by what they do."""

from functools import cached_property
from typing import cast

from bot.rules.names import key_of
from bot.rules.packs.amounts import Figure, parse_amount
from bot.rules.packs.definitions import Definition
from bot.rules.packs.feature import Feature
from bot.rules.packs.figures import FIGURES
from bot.rules.packs.layers import carried_layers, chosen_layers, is_takeable, layers_of
from bot.rules.packs.pack import Features
from bot.rules.packs.vocabulary import Kind, Procedure, When
from bot.rules.table_rules import GambitSetting

_OF_THE_SHIP: tuple[When, ...] = (
    "chosen",
    "on a shot",
    "encounter starts",
    "round starts",
    "turn starts",
    "turn ends",
)


class FeatureIndex:
    def __init__(self, gambits: GambitSetting, packs: tuple[Features, ...], own: Features | None) -> None:
        self.gambit_setting, self.packs, self.own = gambits, packs, own
        laid = layers_of(gambits, packs, own)
        self.features, self.systems, self.counters = laid.features, laid.systems, laid.counters
        self._names: dict[tuple[str, bool], dict[str, str]] = {}
        self._public: dict[frozenset[Figure], bool] = {}

    def names(self, kind: str, *, chosen: bool = False) -> dict[str, str]:
        """Of everything of that kind, by key; or only of what the table has `chosen`."""
        # The check of a pack asks for each of its entries.
        if (kind, chosen) not in self._names:
            self._names[kind, chosen] = self._names_of(kind, chosen=chosen)
        return self._names[kind, chosen]

    def _names_of(self, kind: str, *, chosen: bool) -> dict[str, str]:
        if kind == "system":
            return {key_of(name): name for name in self.systems}
        if kind == "counter":
            spare = carried_layers().counters if chosen else {}
            return {key: entry[0] for key, entry in self.counters.items() if spare.get(key) is not entry}
        known = (each for each in self.everything if each.kind == kind)
        return {each.key: each.name for each in known if not (chosen and self.is_carried(each))}

    @cached_property
    def gambits(self) -> list[Feature]:
        return list(self.features["gambit"].values())

    @cached_property
    def takeable(self) -> dict[str, Feature]:
        """What a ship can install, or a character learn."""
        return {each.key: each for each in self.everything if is_takeable(each)}

    @cached_property
    def on_offer(self) -> list[Feature]:
        """What is takeable, less what is there only to come with another feature or to be played by one."""
        included = {key_of(name) for each in self.clauses for name in each.includes}
        return [
            each
            for each in self.takeable.values()
            if each.timing != "played" and not (each.key in included and each.category in (None, "size"))
        ]

    @cached_property
    def _aliases(self) -> dict[str, Feature]:
        return {key_of(alias): each for each in self.takeable.values() for alias in each.aliases}

    def named(self, name: str, *, for_ship: bool) -> Feature | None:
        """What is takeable by this name. Where a feat and a modification share one, the fitting one."""
        key, unfitting = key_of(name), "feat" if for_ship else "modification"
        found = [each for each in (self.takeable.get(key), self._aliases.get(key)) if each]
        return min(found, key=lambda each: each.kind == unfitting, default=None)

    def is_own(self, feature: Feature) -> bool:
        """The ship's file has it, or what gives it, in place of anything that the table has by that name."""
        if self.own is None:
            return False
        table = chosen_layers(self.gambit_setting, self.packs).features
        return any(
            key_of(name) == feature.key and feature.key not in table.get(cast(Kind, kind), ())
            for kind, name, _ in self.own.entries()
        )

    def is_carried(self, feature: Feature) -> bool:
        """It is here only in case a ship or a character brings it: the table has not chosen it."""
        return carried_layers().features.get(feature.kind, {}).get(feature.key) is feature

    @cached_property
    def grantable(self) -> dict[str, Feature]:
        """What can be held for a time, by a key that tells apart a feature from what it gives."""
        given = {each.id: each.given for each in self.clauses if each.gives}
        return given | self.takeable | self.features["effect"]

    @cached_property
    def playable(self) -> dict[str, Feature]:
        """What another feature can `play`."""
        return {each.key: each for each in self.everything if each.timing in ("played", "chosen")}

    @cached_property
    def everything(self) -> list[Feature]:
        return [feature for known in self.features.values() for feature in known.values()]

    @cached_property
    def clauses(self) -> list[Feature]:
        return [clause for feature in self.everything for clause in feature.clauses]

    @cached_property
    def common_counters(self) -> list[str]:
        return [key for key, (_, counter) in self.counters.items() if counter.everyone]

    @cached_property
    def weapon_timings(self) -> set[When]:
        """The moments of a whole ship at which a weapon's feature is played, for each weapon with it."""
        of_weapons = (each for each in self.everything if each.kind == "property" or each.fits)
        timings = {clause.timing for feature in of_weapons for clause in feature.clauses}
        return {when for when in _OF_THE_SHIP if when in timings}

    @cached_property
    def _with_systems(self) -> list[Definition]:
        levels = (level for system in self.systems.values() for level in (system.damaged, system.major))
        return [*self.clauses, *levels]

    @cached_property
    def aura_tags(self) -> frozenset[str]:
        """The rolls and figures that one ship's modifiers can change for another."""
        auras = (each for feature in self._with_systems for each in feature.modifiers if each.to)
        return frozenset(tag for each in auras for tag in (*each.on, *each.against))

    @cached_property
    def watched_timings(self) -> dict[When | None, bool]:
        """The moments of one ship's that can set off another's features, and whether those are all feats."""
        found: dict[When | None, bool] = {}
        for each in self._with_systems:
            if each.watches:
                found[each.when] = found.get(each.when, True) and getattr(each, "kind", None) == "feat"
        return found

    def leads_to(self, feature: Feature, procedure: Procedure) -> bool:
        """It has this among its outcomes, or grants an effect that has."""
        granted = (self.grantable.get(key_of(outcome.grant)) for outcome in feature.outcomes if outcome.grant)
        return any(each and each.can(procedure) for each in (feature, *granted))

    def gambits_that_seize(self) -> list[str]:
        return [gambit.name for gambit in self.gambits if gambit.everyone and gambit.can("seize crosshairs")]

    def is_public(self, figures: frozenset[Figure]) -> bool:
        """Whether everyone can see all of these."""
        if figures not in self._public:
            self._public[figures] = all(map(self._is_seen, figures))
        return self._public[figures]

    def _is_seen(self, figure: Figure) -> bool:
        if named := FIGURES.get(figure.key):
            return named.public
        if figure.key.startswith("by "):
            return True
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
