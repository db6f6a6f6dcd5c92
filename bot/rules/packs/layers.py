"""Packs laid over one another."""

from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import TypeVar

from bot.rules.names import key_of
from bot.rules.packs.definitions import Counter, System
from bot.rules.packs.feature import Feature
from bot.rules.packs.holdings import FOR_EVERYONE
from bot.rules.packs.pack import BOOK, CORE, DEFINED, Features, builtin, carried
from bot.rules.packs.vocabulary import Kind
from bot.rules.table_rules import GambitSetting

Entry = TypeVar("Entry", System, Counter)


@dataclass(slots=True)
class Layers:
    features: dict[Kind, dict[str, Feature]] = field(default_factory=lambda: {kind: {} for kind in DEFINED})
    systems: dict[str, System] = field(default_factory=dict)
    counters: dict[str, tuple[str, Counter]] = field(default_factory=dict)

    def under(self, pack: Features, *, may_change: bool = True) -> "Layers":
        """These with one more pack laid over them."""
        laid = self._copy()
        for kind in DEFINED:
            known = laid.features[kind]
            for name, definition in getattr(pack, kind).items():
                if (earlier := known.get(key := key_of(name))) is None:
                    is_secret = not may_change and "private" not in definition.model_fields_set
                    stated = definition.model_copy(update={"private": True}) if is_secret else definition
                    known[key] = Feature.of(name, kind, stated)
                elif may_change:
                    known[key] = Feature.of(earlier.name, kind, earlier.changed_by(definition))
                if known[key].remove:
                    del known[key]
        for name, system in pack.system.items():
            if may_change or name not in laid.systems:
                laid.systems[name] = _merged(laid.systems.get(name), system)
            if laid.systems[name].remove:
                del laid.systems[name]
        for name, counter in pack.counter.items():
            first, earlier_counter = laid.counters.get(key := key_of(name), (name, None))
            if may_change or earlier_counter is None:
                laid.counters[key] = first, _merged(earlier_counter, counter)
            if laid.counters[key][1].remove:
                del laid.counters[key]
        return laid

    def with_carried(self) -> "Layers":
        """What goes with a ship or a character fills in the names that the table does not use."""
        laid, book = self._copy(), carried_layers()
        taken = {key for known in self.features.values() for key, each in known.items() if is_takeable(each)}
        for kind, known in book.features.items():
            fresh = {key: each for key, each in known.items() if key not in taken}
            laid.features[kind] |= fresh | self.features[kind]
        laid.counters |= book.counters | self.counters
        return laid

    def _copy(self) -> "Layers":
        features = {kind: known.copy() for kind, known in self.features.items()}
        return Layers(features, self.systems.copy(), self.counters.copy())


def is_takeable(feature: Feature) -> bool:
    """A ship can install it, or a character learn it."""
    return feature.kind in ("modification", "feat") or (feature.kind in FOR_EVERYONE and not feature.everyone)


def _merged(earlier: Entry | None, later: Entry) -> Entry:
    changes = {key: getattr(later, key) for key in later.model_fields_set}
    return earlier.model_copy(update=changes) if earlier else later


@cache
def carried_layers() -> Layers:
    return Layers().under(carried())


@lru_cache(maxsize=256)
def chosen_layers(gambits: GambitSetting, packs: tuple[Features, ...]) -> Layers:
    """The built-in rules, and the packs that a table has chosen."""
    if packs:
        return chosen_layers(gambits, packs[:-1]).under(packs[-1])
    core = Layers().under(builtin(CORE))
    return core if gambits == "default" else core.under(builtin(f"gambits-{gambits}"))


def layers_of(gambits: GambitSetting, packs: tuple[Features, ...], own: Features | None) -> Layers:
    """A ship's `own` features only add: it cannot rewrite the table's rules."""
    laid = chosen_layers(gambits, packs)
    if own:
        laid = laid.under(own, may_change=False)
    return laid if any(is_the_book(pack) for pack in packs) else laid.with_carried()


def is_the_book(pack: Features) -> bool:
    return getattr(pack, "name", None) == BOOK
