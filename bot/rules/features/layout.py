"""What all ships of one design have in common while they have the same holders."""

from collections.abc import Hashable, Iterable
from functools import cached_property, reduce
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from bot.rules.features.effects import Effect
from bot.rules.memory import Memory
from bot.rules.names import key_of
from bot.rules.packs.feature import Feature
from bot.rules.packs.holdings import Holdings
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.vocabulary import Cost, When
from bot.rules.ships.crew import Crewmember

if TYPE_CHECKING:
    from bot.rules.features.gathering import Offers

T = TypeVar("T")

# Ordinary play asks a layout for a few dozen of each kind.
_MOST_KEPT = 400


class Source(NamedTuple):
    """One holder's features, with the effect, the character or the weapon that they come from."""

    holdings: Holdings
    effect: Effect | None = None
    member: Crewmember | None = None
    weapon: int | None = None


class Placed(NamedTuple):
    """A source, with nothing of any one ship's."""

    place: int
    """Among a loadout's sources. A weapon's count as the sheet's."""
    holdings: Holdings
    weapon: int | None
    is_effect: bool = False


class Timed(NamedTuple):
    """A feature that is played at some moment."""

    place: int
    weapon: int | None
    feature: Feature
    n: int


class Layout:
    """A change of holders gives a ship another layout, so nothing that is kept here can go out of date."""

    def __init__(self, sources: list[Source], weapons: list[Source], ruleset: Ruleset) -> None:
        self._sources = [
            Placed(place, holdings, weapon, effect is not None)
            for place, (holdings, effect, _, weapon) in enumerate(sources)
        ]
        self._weapons = [Placed(0, each.holdings, each.weapon) for each in weapons]
        self._weapon_timings = ruleset.weapon_timings
        self.holders = holders = list(dict.fromkeys(each.holdings for each in sources + weapons))
        self.passing = frozenset(
            name
            for holdings, effect, _, _ in sources[1:]
            for name in (*holdings.named, key_of(effect.name if effect else ""))
        )
        """The keys of all that it holds otherwise than by its sheet and weapons."""
        self.moments = _union(each.moments for each in holders)
        self.interrupts = any(each.interrupts for each in holders)
        self.on = _union(each.on.tags for each in holders)
        self.against = _union(each.against.tags for each in holders)
        self.conditional = _union(each.conditional for each in holders)
        """These five are as a holder's own, over them all."""
        self.offers: Memory[Hashable, Offers] = Memory(_MOST_KEPT)
        self.numbers: Memory[Hashable, int | None] = Memory(_MOST_KEPT)
        """None for an amount that must be read each time."""
        self._timed: Memory[Hashable, tuple[Timed, ...]] = Memory(_MOST_KEPT)

    def placed(self, weapon: int | None) -> list[Placed]:
        """A weapon's come between the sheet and what passes, as the last to replace a figure wins."""
        if weapon is None:
            return self._sources
        sheet, *passing = self._sources
        return [each for each in (sheet, *self._weapons, *passing) if each.weapon in (None, weapon)]

    def timed(self, when: When, key: str | None, weapon: int | None) -> tuple[Timed, ...]:
        """With no weapon at hand, that takes in every weapon, where a property is played at such a moment."""
        if (found := self._timed.get(asked := (when, key, weapon))) is None:
            every_weapon = self._weapons if weapon is None and when in self._weapon_timings else []
            timed = (
                Timed(source.place, source.weapon, feature, n)
                for source in self.placed(weapon) + every_weapon
                for feature, n in source.holdings.at.get((when, key), ())
            )
            found = self._timed.keep(asked, tuple(timed))
        return found

    @cached_property
    def extras(self) -> tuple[str, ...]:
        """The keys of the features, gambits aside, that might be chosen for less than an action."""
        return self._chosen_for("bonus action", "reaction", "free")

    @cached_property
    def bonus_actions(self) -> tuple[str, ...]:
        return self._chosen_for("bonus action")

    def _chosen_for(self, *costs: Cost) -> tuple[str, ...]:
        cheapened = {tag for each in self.holders for tag, cost in each.cheapened if cost in costs}
        keys = (
            feature.key
            for each in self.holders
            for feature, _ in each.at.get(("chosen", None), ())
            if feature.kind != "gambit"
            and (feature.usual_cost in costs or not cheapened.isdisjoint(feature.tags))
        )
        return tuple(dict.fromkeys(keys))


def _union(sets: Iterable[frozenset[T]]) -> frozenset[T]:
    """The sheet's own set where the others add nothing, which spares a copy for each layout."""
    return reduce(lambda so_far, each: so_far if each <= so_far else so_far | each, sets)
