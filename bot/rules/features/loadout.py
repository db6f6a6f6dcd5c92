"""All that a ship holds, from every holder, sorted by what asks for it.

Ships that hold the same share one loadout, so that a rule which touches nothing at hand costs nothing.
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.rules.encounter import Encounter
from bot.rules.features.effects import Effect
from bot.rules.features.model import Feature, Modifier, Need, When
from bot.rules.features.ruleset import Holdings, Ruleset, remember
from bot.rules.ships.crew import Aboard
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.ship import Ship
from bot.rules.table_rules import TableRules
from bot.rules.terms import Seat

_MOST_SHARED = 1_000

_shared: dict[Hashable, "Loadout"] = {}


class Source(NamedTuple):
    """One holder's features."""

    holdings: Holdings
    effect: int | None = None
    """Its position among the scene's effects and then the ship's."""
    weapon: int | None = None
    place: str | None = None
    """These two are of the crewmember who has learned them."""
    seat: Seat | None = None


class Entry(NamedTuple):
    source: Source
    feature: Feature
    n: int


class ModifierEntry(NamedTuple):
    source: Source
    feature: Feature
    n: int
    modifier: Modifier
    needs: tuple[Need, ...]
    """Those that the sheet alone does not settle."""


class Loadout:
    def __init__(self, ruleset: Ruleset, sheet: Sheet, passing: tuple[Source, ...]) -> None:
        self.ruleset, self._sheet, self._passing = ruleset, sheet, passing
        self.modifiers: dict[Hashable, tuple[ModifierEntry, ...]] = {}
        self.features: dict[Hashable, tuple[Entry, ...]] = {}
        """These two remember the results of `touching` and `played`, for `Context` to read without a call."""

    def _weapon(self, id_: int) -> Source:
        return Source(self.ruleset.of_weapon(self._sheet.fitted[id_].numbered_traits), weapon=id_)

    def sources(self, weapon: int | None, *, every_weapon: bool = False) -> Iterator[Source]:
        """`every_weapon` takes in the effects on each of them."""
        yield Source(self.ruleset.of_sheet(self._sheet))
        if weapon is not None and weapon in self._sheet.fitted:
            yield self._weapon(weapon)
        yield from (each for each in self._passing if every_weapon or each.weapon in (None, weapon))

    def touching(
        self, tags: tuple[str, ...], against: bool, weapon: int | None, meets: Callable[[int, Need], bool]
    ) -> Iterator[ModifierEntry]:
        """Less those that the sheet's own figures rule out for good. `meets` judges a need, given its `n`."""
        for source in self.sources(weapon):
            for held, modifier in source.holdings.touching(tags, against):
                feature = held.feature
                needs = modifier.needs if feature.timing else modifier.needs + feature.needs
                # An effect brings its own number, which a fixed need may ask for.
                fixed = [need for need in needs if need.is_fixed and source.effect is None]
                if _is_seated(source, feature) and all(meets(held.n, need) for need in fixed):
                    open_ = tuple(need for need in needs if need not in fixed)
                    yield ModifierEntry(source, feature, held.n, modifier, open_)

    def played(self, when: When, key: str | None, weapon: int | None) -> Iterator[Entry]:
        """With a `key`, only those of that name."""
        sources = list(self.sources(weapon, every_weapon=weapon is None))
        if weapon is None and when in self.ruleset.weapon_timings:
            sources += map(self._weapon, self._sheet.fitted)
        for source in sources:
            for held in source.holdings.at.get(when, ()):
                if key in (None, held.feature.key) and _is_seated(source, held.feature):
                    yield Entry(source, held.feature, held.n)


def _is_seated(source: Source, feature: Feature) -> bool:
    return source.seat is None or feature.seat in (None, source.seat)


@dataclass(slots=True)
class _Made:
    """A ship's loadout, and all that it was made from."""

    loadout: Loadout
    sheet: Sheet
    aboard: Aboard
    rules: TableRules
    packs: object
    effects: list[Effect]
    scene: list[Effect]
    systems: dict[str, int]

    def __reduce__(self) -> tuple[Any, ...]:
        # Another process makes it again, which is quicker than sending it.
        return type(None), ()


def loadout_of(encounter: Encounter, ship: Ship) -> Loadout:
    made: _Made | None = ship.loadout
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
        made = ship.loadout = _Made(
            _loadout(encounter, ship),
            sheet=ship.sheet,
            aboard=ship.aboard,
            rules=encounter.rules,
            packs=encounter.packs,
            effects=ship.effects[:],
            scene=encounter.effects[:],
            systems=ship.condition.systems.copy(),
        )
    return made.loadout


def _loadout(encounter: Encounter, ship: Ship) -> Loadout:
    ruleset = encounter.ruleset_for(ship)
    passing = []
    for member in ship.crew:
        if member.features:
            passing.append(
                Source(ruleset.of_character(member.features), place=member.place, seat=member.seat)
            )
    for position, effect in enumerate(encounter.effects + ship.effects):
        passing.append(Source(ruleset.of_effect(effect), position, effect.weapon))
    if encounter.rules.system_effects == "on":
        for system, level in ship.condition.systems.items():
            passing.append(Source(ruleset.of_system(system, level)))
    key = ruleset, ship.sheet.revision, *passing
    return _shared.get(key) or remember(
        _shared, key, Loadout(ruleset, ship.sheet, tuple(passing)), _MOST_SHARED
    )
