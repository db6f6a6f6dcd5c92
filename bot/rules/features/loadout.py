"""Every holder whose features count for a ship: its sheet, weapons, crew, effects and damage."""

from collections.abc import Hashable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from bot.rules.encounter import Encounter
from bot.rules.features.effects import Effect
from bot.rules.memory import Memory
from bot.rules.names import key_of
from bot.rules.packs.feature import Feature
from bot.rules.packs.holdings import Holdings
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.vocabulary import Cost, When
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import Ship

if TYPE_CHECKING:
    from bot.rules.features.gathering import Offers

# Ordinary play asks a layout for a few dozen.
_MOST_OFFERS = 400
_MOST_KNOWN = 2_000


class Source(NamedTuple):
    """One holder's features, with the effect, the character or the weapon that they come from."""

    holdings: Holdings
    effect: Effect | None = None
    member: Crewmember | None = None
    weapon: int | None = None


class Timed(NamedTuple):
    """A feature that is played at some moment."""

    place: int
    """Of its source among a loadout's. A weapon's count as the sheet's."""
    weapon: int | None
    feature: Feature
    n: int


class Layout:
    """What all loadouts with the same holders on the same design have in common."""

    def __init__(self, sources: list[Source], weapons: list[Source]) -> None:
        self.holders = holders = list(dict.fromkeys(each.holdings for each in sources + weapons))
        self.passing = frozenset(
            name
            for holdings, effect, _, _ in sources[1:]
            for name in (*holdings.named, key_of(effect.name if effect else ""))
        )
        """The keys of all that it holds otherwise than by its sheet and weapons."""
        self.moments = frozenset[When]().union(*(each.moments for each in holders))
        """Those at which any feature of the ship's or of any weapon's is played."""
        self.interrupts = any(each.interrupts for each in holders)
        self.on = frozenset[str]().union(*(each.on.tags for each in holders))
        self.against = frozenset[str]().union(*(each.against.tags for each in holders))
        self.conditional = frozenset[str]().union(*(each.conditional for each in holders))
        """These three are the tags that its modifiers name: at all, and in a cost or ban that has needs."""
        self.offers: Memory[Hashable, Offers] = Memory(_MOST_OFFERS)
        self.chosen: dict[tuple[Cost, ...], tuple[str, ...]] = {}
        self.numbers: Memory[tuple[str, int | None], int | None] = Memory(_MOST_OFFERS)
        self.timed: Memory[Hashable, tuple[Timed, ...]] = Memory(_MOST_OFFERS)
        """These four are filled in when first asked for."""


_LAYOUTS = Memory[Hashable, Layout](2048)


class Standing:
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
        self.pooled = Standing(encounter, ship, pooled=True) if len(skilled) > 1 and not pooled else None
        """For the ship's own figures, on which a feat counts once however many aboard have it."""
        self.design = ship.sheet.design, len(ship.crew)
        self.known: Memory[Hashable, Any] = ruleset.remembered(self.design, lambda: Memory(_MOST_KNOWN))
        """What has been worked out for any ship of this design, from its fixed figures alone."""

    def weapons(self, id_: int | None = None) -> list[Source]:
        """The properties and mounts of one weapon, or of them all."""
        if (sources := self.known.get(key := ("weapons", id_))) is None:
            mounts, sources = self.ruleset.of_mounts(self.sheet), []
            for each, weapon in self.sheet.fitted.items():
                if id_ in (None, each) and weapon.numbered_traits:
                    sources.append(Source(self.ruleset.of_weapon(weapon.numbered_traits), weapon=each))
                if id_ in (None, each) and each in mounts:
                    sources.append(Source(mounts[each], weapon=each))
            self.known.keep(key, sources)
        return sources


class Loadout:
    """Every roll asks for it, so a ship keeps its own until something that it was made from changes."""

    __slots__ = ("effects", "layout", "pooled", "ruleset", "scene", "sources", "standing", "systems")

    def __init__(self, encounter: Encounter, ship: Ship, standing: Standing) -> None:
        self.standing, self.ruleset = standing, standing.ruleset
        self.effects, self.scene = ship.effects[:], encounter.effects[:]
        self.systems = ship.condition.systems.copy()
        self.pooled = Loadout(encounter, ship, standing.pooled) if standing.pooled else None
        self.sources = sources = standing.sources[:]
        """All but the weapons' properties."""
        if self.scene or self.effects:
            for effect in _stacked(self.scene + self.effects, self.ruleset):
                sources.append(Source(self.ruleset.of_effect(effect), effect, None, effect.weapon))
        if self.systems and encounter.rules.system_effects == "on":
            for system, level in self.systems.items():
                sources.append(Source(self.ruleset.of_system(system, level)))
        holders = [(holdings, effect and effect.name, weapon) for holdings, effect, _, weapon in sources]
        key = standing.design, *holders
        self.layout = _LAYOUTS.get(key) or _LAYOUTS.keep(key, Layout(sources, standing.weapons()))

    def extras(self) -> tuple[str, ...]:
        """The keys of the features, gambits aside, that might be chosen for less than an action."""
        return self._chosen_for(("bonus action", "reaction", "free"))

    def bonus_actions(self) -> tuple[str, ...]:
        return self._chosen_for(("bonus action",))

    def _chosen_for(self, costs: tuple[Cost, ...]) -> tuple[str, ...]:
        if (keys := self.layout.chosen.get(costs)) is None:
            holders = self.layout.holders
            cheapened = {tag for each in holders for tag, cost in each.cheapened if cost in costs}
            found = (
                feature.key
                for each in holders
                for feature, _ in each.at.get(("chosen", None), ())
                if feature.kind != "gambit"
                and (feature.usual_cost in costs or not cheapened.isdisjoint(feature.tags))
            )
            keys = self.layout.chosen[costs] = tuple(dict.fromkeys(found))
        return keys

    def placed(self, weapon: int | None) -> list[tuple[int, Source]]:
        """The sources that count with this weapon at hand, or with none, each with its place.

        A weapon's properties come between the sheet and what passes, as the last to replace a figure wins.
        """
        sheet, *passing = enumerate(self.sources)
        mounted = [] if weapon is None else [(0, source) for source in self.standing.weapons(weapon)]
        return [
            sheet,
            *mounted,
            *[each for each in passing if weapon is None or each[1].weapon in (None, weapon)],
        ]

    def timed(self, when: When, key: str | None, weapon: int | None) -> tuple[Timed, ...]:
        """With no weapon at hand, that takes in every weapon, where a property is played at such a moment."""
        if (found := self.layout.timed.get(asked := (when, key, weapon))) is None:
            placed = self.placed(weapon)
            if weapon is None and when in self.ruleset.weapon_timings:
                placed += [(0, source) for source in self.standing.weapons()]
            timed = (
                Timed(place, source.weapon, feature, n)
                for place, source in placed
                for feature, n in source.holdings.at.get((when, key), ())
            )
            found = self.layout.timed.keep(asked, tuple(timed))
        return found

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
        or (standing := made.standing).sheet is not ship.sheet
        or standing.aboard is not ship.aboard
        or standing.rules is not encounter.rules
        or standing.packs is not encounter.packs
    ):
        made = ship.loadout = Loadout(encounter, ship, Standing(encounter, ship))
    elif (
        made.effects != ship.effects
        or made.systems != ship.condition.systems
        or made.scene != encounter.effects
    ):
        made = ship.loadout = Loadout(encounter, ship, standing)
    return made
