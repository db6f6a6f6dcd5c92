"""What each holder gets from a table's features."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from bot.rules.features.effects import Effect
from bot.rules.memory import Memory
from bot.rules.packs import fittings
from bot.rules.packs.feature import Feature
from bot.rules.packs.holdings import FOR_EVERYONE, Held, Holdings
from bot.rules.packs.index import FeatureIndex
from bot.rules.packs.pack import Features
from bot.rules.ships.sheet import Sheet
from bot.rules.table_rules import GambitSetting
from bot.rules.terms import DAMAGED, Seat

V = TypeVar("V")

_REMEMBERED = 4_000


class Ruleset(FeatureIndex):
    """Never changed once made. Get one from `ruleset_of`, which shares them."""

    def __init__(
        self, gambits: GambitSetting, packs: tuple[Features, ...], own: Features | None = None
    ) -> None:
        super().__init__(gambits, packs, own)
        self._holdings = Memory[object, Holdings](_REMEMBERED)
        self._ships = Memory[Features, Ruleset](_REMEMBERED)
        self._worked_out = Memory[Hashable, Any](_REMEMBERED)

    def with_own(self, own: Features) -> "Ruleset":
        if own not in self._ships:
            self._ships.keep(own, Ruleset(self.gambit_setting, self.packs, own))
        return self._ships[own]

    def remembered(self, key: Hashable, work_out: Callable[[], V]) -> V:
        """For what follows from these rules alone, and is asked for at every step."""
        try:
            found: V = self._worked_out[key]
        except KeyError:
            found = self._worked_out.keep(key, work_out())
        return found

    def remembered_of(self, feature: Feature, key: Hashable, work_out: Callable[[], V]) -> V:
        """Not for one that another ship has granted, whose name can stand for another at the next table."""
        if feature.kind == "system" or self.features[feature.kind].get(feature.key) is not feature:
            return work_out()
        return self.remembered((key, feature.kind, feature.key), work_out)

    def _held(self, key: object, held: Iterable[Held], tier: int | None = None) -> Holdings:
        """`held` is gone through only the first time."""
        found = self._holdings.get(key)
        if found is None:
            found = self._holdings.keep(key, Holdings(fittings.with_included(self, held, tier)))
        return found

    def of_sheet(self, sheet: Sheet) -> Holdings:
        key = sheet.fittings
        return self._holdings.get(key) or self._held(key, self._on_sheet(sheet), sheet.tier)

    def _on_sheet(self, sheet: Sheet) -> Iterator[Held]:
        for kind in FOR_EVERYONE:
            yield from (Held(feature) for feature in self.features[kind].values() if feature.everyone)
        own = (*self.own.modification, *self.own.feat) if self.own else ()
        yield from (
            each for each in fittings.copies(self, (*sheet.modifications, *own)) if not each.feature.fits
        )
        yield Held(sheet.adjustments)

    def of_character(self, learned: tuple[str, ...]) -> Holdings:
        return self._holdings.get(key := ("character", learned)) or self._held(
            key, filter(None, (fittings.learned(self, name) for name in learned))
        )

    def of_crew(self, crew: tuple[tuple[Seat, tuple[str, ...]], ...]) -> Holdings:
        """Each feat once, if anyone who has learned it is in its seat."""
        if (found := self._holdings.get(key := ("crew", crew))) is None:
            seated = {
                held.feature.id: held
                for seat, learned in crew
                for held in self.of_character(learned).held
                if held.feature.seat in (None, seat)
            }
            found = self._holdings.keep(key, Holdings(seated.values()))
        return found

    def of_mounts(self, sheet: Sheet) -> dict[int, Holdings]:
        """For each weapon that has modifications of its own."""

        def work_out() -> dict[int, Holdings]:
            mounted = fittings.mounts(self, sheet).items()
            return {id_: self._held(("mounts", on), fittings.copies(self, on)) for id_, on in mounted}

        return self.remembered(("mounts", sheet.design), work_out) if sheet.modifications else {}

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
            return self._held(("own effect", own.written), [Held(own)])
        return self._holdings.get(("effect", effect.feature)) or self.of_grantable(effect.feature)

    @cached_property
    def for_one_roll(self) -> frozenset[str]:
        """The names of such effects, which a shot can still ask about once its ship has lost them."""
        once = (key for key, feature in self.grantable.items() if feature.once)
        return frozenset(name for key in once for name in self.of_grantable(key).named)

    def of_grantable(self, key: str) -> Holdings:
        return self._holdings.get(("effect", key)) or self._held(
            ("effect", key), map(Held, filter(None, [self.grantable.get(key)]))
        )


@lru_cache(maxsize=256)
def ruleset_of(gambits: GambitSetting, packs: tuple[Features, ...]) -> Ruleset:
    return Ruleset(gambits, packs)


def core_rules() -> Ruleset:
    return ruleset_of("default", ())
