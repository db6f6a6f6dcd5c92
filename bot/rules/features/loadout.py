"""Every holder whose features count for a ship: its sheet, weapons, crew, effects and damage."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from bot.rules.encounter import Encounter
from bot.rules.features.effects import Effect
from bot.rules.features.layout import Layout, Source
from bot.rules.memory import Memory
from bot.rules.packs.ruleset import Ruleset
from bot.rules.ships.ship import Ship

_MOST_KNOWN = 2_000
_LAYOUTS = Memory[Hashable, Layout](1024)


class FixedHolders:
    """The holders that no play changes: a ship's sheet, weapons and crew, under its table's rules."""

    __slots__ = ("aboard", "design", "known", "packs", "pooled", "rules", "ruleset", "sheet", "sources")

    def __init__(self, encounter: Encounter, ship: Ship, *, pooled: bool = False) -> None:
        self.sheet, self.aboard = ship.sheet, ship.aboard
        self.rules, self.packs = encounter.rules, encounter.packs
        self.ruleset = ruleset = encounter.ruleset_for(ship)
        self.sources = [Source(ruleset.of_sheet(ship.sheet))]
        skilled = [member for member in ship.crew if member.features] if ship.has_feats else []
        if pooled:
            self.sources.append(
                Source(ruleset.of_crew(tuple((each.seat, each.features) for each in skilled)))
            )
        else:
            self.sources += [Source(ruleset.of_character(each.features), member=each) for each in skilled]
        self.pooled = FixedHolders(encounter, ship, pooled=True) if len(skilled) > 1 and not pooled else None
        """For the ship's own figures, on which a feat counts once however many aboard have it."""
        self.design = ship.sheet.design, len(ship.crew)
        self.known: Memory[Hashable, Any] = ruleset.remembered(self.design, lambda: Memory(_MOST_KNOWN))
        """What has been worked out for any ship of this design, from its fixed figures alone."""

    def weapons(self) -> list[Source]:
        """Their properties and mounts."""
        if (sources := self.known.get("weapons")) is None:
            mounts, sources = self.ruleset.of_mounts(self.sheet), []
            for id_, weapon in self.sheet.fitted.items():
                if weapon.numbered_traits:
                    sources.append(Source(self.ruleset.of_weapon(weapon.numbered_traits), weapon=id_))
                if id_ in mounts:
                    sources.append(Source(mounts[id_], weapon=id_))
            self.known.keep("weapons", sources)
        return sources


class Loadout:
    """Every roll asks for it, so a ship keeps its own until something that it was made from changes."""

    __slots__ = ("effects", "fixed", "layout", "pooled", "ruleset", "scene", "sources", "systems")

    def __init__(self, encounter: Encounter, ship: Ship, fixed: FixedHolders) -> None:
        self.fixed, self.ruleset = fixed, fixed.ruleset
        self.effects, self.scene = ship.effects[:], encounter.effects[:]
        self.systems = ship.condition.systems.copy()
        self.pooled = Loadout(encounter, ship, fixed.pooled) if fixed.pooled else None
        self.sources = sources = fixed.sources[:]
        """All but the weapons' properties."""
        if self.scene or self.effects:
            for effect in _stacked(self.scene + self.effects, self.ruleset):
                sources.append(Source(self.ruleset.of_effect(effect), effect, None, effect.weapon))
        if self.systems and encounter.rules.system_effects == "on":
            for system, level in self.systems.items():
                sources.append(Source(self.ruleset.of_system(system, level)))
        holders = [(holdings, effect and effect.name, weapon) for holdings, effect, _, weapon in sources]
        key = fixed.design, *holders
        self.layout = _LAYOUTS.get(key) or _LAYOUTS.keep(key, Layout(sources, fixed.weapons(), self.ruleset))

    def __reduce__(self) -> tuple[Any, ...]:
        # Another process makes it again, which is quicker than sending it.
        return type(None), ()


def may_touch(encounter: Encounter, ship: Ship, tag: str) -> bool:
    """False where gathering the ship's modifiers on this would surely find none."""
    loadout = loadout_of(encounter, ship)
    return tag in loadout.layout.on or tag in loadout.ruleset.aura_tags


def stacks(effect: Effect, ruleset: Ruleset) -> bool:
    feature = effect.definition or ruleset.grantable.get(effect.feature)
    return feature is not None and feature.stacks


def _stacked(effects: list[Effect], ruleset: Ruleset) -> list[Effect]:
    """Those that stack count as one, with their numbers added up."""
    if len(effects) < 2:
        return effects
    merged: dict[object, Effect] = {}
    for place, effect in enumerate(effects):
        key = effect.name if stacks(effect, ruleset) else place
        merged[key] = replace(effect, n=effect.n + merged[key].n) if key in merged else effect
    return list(merged.values())


def loadout_of(encounter: Encounter, ship: Ship) -> Loadout:
    made: Loadout | None = ship.loadout
    if (
        made is None
        or (fixed := made.fixed).sheet is not ship.sheet
        or fixed.aboard is not ship.aboard
        or fixed.rules is not encounter.rules
        or fixed.packs is not encounter.packs
    ):
        made = ship.loadout = Loadout(encounter, ship, FixedHolders(encounter, ship))
    elif (
        made.effects != ship.effects
        or made.systems != ship.condition.systems
        or made.scene != encounter.effects
    ):
        made = ship.loadout = Loadout(encounter, ship, fixed)
    return made
