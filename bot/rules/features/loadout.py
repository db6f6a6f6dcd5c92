"""Every holder whose features count for a ship: its sheet, weapons, crew, effects and damage."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from bot.rules.encounter import Encounter
from bot.rules.features.effects import Effect
from bot.rules.packs.holdings import Holdings, Touching
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.vocabulary import When
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import Ship


class Source(NamedTuple):
    """One holder's features, with the effect, the character or the weapon that they come from."""

    holdings: Holdings
    effect: Effect | None = None
    member: Crewmember | None = None
    weapon: int | None = None


Offered = tuple[int, tuple[Touching, ...]]
"""The place of a source among a loadout's, and its modifiers. A weapon's count as the sheet's."""


class Layout:
    """What all loadouts with the same holders on the same design have in common, found when first asked."""

    __slots__ = ("extras", "modifiers", "moments")

    def __init__(self) -> None:
        self.modifiers: dict[tuple[tuple[str, ...], int | None, bool], tuple[Offered, ...]] = {}
        """By tags, weapon and whether they are `against`: those that could count."""
        self.moments: frozenset[When] | None = None
        self.extras: tuple[str, ...] | None = None


@lru_cache(maxsize=1024)
def _layout(design: bytes, crew: int, holders: tuple[tuple[Holdings, int | None], ...]) -> Layout:
    return Layout()


class Loadout:
    """Every roll asks for it, so a ship keeps its own until something that it was made from changes."""

    __slots__ = (
        "_by_weapon",
        "aboard",
        "effects",
        "layout",
        "packs",
        "pooled",
        "rules",
        "ruleset",
        "scene",
        "sheet",
        "sources",
        "systems",
    )

    def __init__(self, encounter: Encounter, ship: Ship, *, pooled: bool = False) -> None:
        self.sheet, self.aboard = ship.sheet, ship.aboard
        self.rules, self.packs = encounter.rules, encounter.packs
        self.effects, self.scene = ship.effects[:], encounter.effects[:]
        self.systems = ship.condition.systems.copy()
        self.ruleset = ruleset = encounter.ruleset_for(ship)
        self.sources = sources = [Source(ruleset.of_sheet(ship.sheet))]
        """All but the weapons' properties."""
        skilled = [member for member in ship.crew if member.features]
        if pooled:
            sources.append(Source(ruleset.of_crew(tuple((each.seat, each.features) for each in skilled))))
        else:
            for member in skilled:
                sources.append(Source(ruleset.of_character(member.features), member=member))
        self.pooled = Loadout(encounter, ship, pooled=True) if len(skilled) > 1 and not pooled else None
        """For the ship's own figures, on which a feat counts once however many aboard have it."""
        for effect in _stacked(self.scene + self.effects, ruleset):
            sources.append(Source(ruleset.of_effect(effect), effect, None, effect.weapon))
        if self.systems and encounter.rules.system_effects == "on":
            for system, level in self.systems.items():
                sources.append(Source(ruleset.of_system(system, level)))
        self._by_weapon: dict[int, list[Source]] = {}
        holders = tuple([(each.holdings, each.weapon) for each in sources])
        self.layout = _layout(ship.sheet.design, len(ship.crew), holders)

    def has_moment(self, when: When) -> bool:
        """Whether any feature of the ship's or of any weapon's is played then."""
        if (moments := self.layout.moments) is None:
            sources = self.sources + self.weapons(self.sheet.fitted)
            moments = self.layout.moments = frozenset(
                when for each in sources for when in each.holdings.moments
            )
        return when in moments

    def extras(self) -> tuple[str, ...]:
        """The keys of the features, gambits aside, that might be chosen for less than an action."""
        if self.layout.extras is None:
            holders = dict.fromkeys(each.holdings for each in self.sources + self.weapons(self.sheet.fitted))
            cheapened = frozenset[str]().union(*(each.cheapened for each in holders))
            self.layout.extras = tuple(
                dict.fromkeys(
                    feature.key
                    for each in holders
                    for feature, _ in each.at.get(("chosen", None), ())
                    if feature.kind != "gambit"
                    and (feature.usual_cost != "action" or not cheapened.isdisjoint(feature.tags))
                )
            )
        return self.layout.extras

    def with_weapon(self, id_: int) -> list[Source]:
        """Its properties come between the sheet and what passes, as the last to replace a figure wins."""
        if id_ not in self._by_weapon:
            sheet, *passing = self.sources
            self._by_weapon[id_] = [sheet, *self.weapons([id_]), *passing]
        return self._by_weapon[id_]

    def weapons(self, ids: Iterable[int]) -> list[Source]:
        fitted, mounts, sources = self.sheet.fitted, self.ruleset.of_mounts(self.sheet), []
        for id_ in ids:
            if id_ in fitted and fitted[id_].numbered_traits:
                sources.append(Source(self.ruleset.of_weapon(fitted[id_].numbered_traits), weapon=id_))
            if id_ in mounts:
                sources.append(Source(mounts[id_], weapon=id_))
        return sources

    def __reduce__(self) -> tuple[Any, ...]:
        # Another process makes it again, which is quicker than sending it.
        return type(None), ()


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
        or made.sheet is not ship.sheet
        or made.effects != ship.effects
        or made.systems != ship.condition.systems
        or made.scene != encounter.effects
        or made.aboard is not ship.aboard
        or made.rules is not encounter.rules
        or made.packs is not encounter.packs
    ):
        made = ship.loadout = Loadout(encounter, ship)
    return made
