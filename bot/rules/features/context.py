"""A ship at one moment: what it holds, and what that makes of each of its rolls and figures."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.rules.encounter import Encounter, Objective, Obstacle
from bot.rules.features import readers
from bot.rules.features.applied import Applied, Quantity, figure_from
from bot.rules.features.effects import Effect
from bot.rules.features.loadout import Source, loadout_of
from bot.rules.packs.feature import Feature
from bot.rules.packs.holdings import WATCHING, Holdings
from bot.rules.packs.parts import Modifier, Need
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.vocabulary import Cost, Group, When
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import Ship
from bot.rules.ships.weapons import Weapon

THE_GM = 0
"""Whose secret a private effect on the scene is. No ship has this id."""


Holding = tuple["Context", Feature, Effect | None]


@dataclass(slots=True)
class Context:
    encounter: Encounter
    ship: Ship
    target: Ship | Obstacle | None = None
    member: Crewmember | None = None
    """Whoever acts. With nobody, the feats of all aboard count."""
    weapon_id: int | None = None
    using: Holdings | None = None
    """What has been added to this one shot."""
    system: str = ""
    objective: Objective | None = None
    n: int = 1
    amount: int = 0
    """The damage or the roll that came last."""
    actions_spent: int = 0
    """By the feature that is being weighed."""
    nested: bool = False
    """A figure is being worked out from modifiers, which must not ask for that figure again."""

    @property
    def ruleset(self) -> Ruleset:
        return loadout_of(self.encounter, self.ship).ruleset

    @property
    def weapon(self) -> Weapon | None:
        return None if self.weapon_id is None else self.ship.sheet.fitted.get(self.weapon_id)

    def by(self, member: Crewmember | None) -> "Context":
        """A copy, made by hand because a menu makes dozens and `replace` is four times as slow."""
        return Context(
            self.encounter, self.ship, self.target, member, self.weapon_id, self.using, self.system,
            self.objective, self.n, self.amount, self.actions_spent, self.nested,
        )  # fmt: skip

    def with_weapon(self, id_: int | None) -> "Context":
        copy = self.by(self.member)
        copy.weapon_id = id_
        return copy

    def with_n(self, n: int) -> "Context":
        copy = self.by(self.member)
        copy.n = n
        return copy

    def reversed(self) -> "Context":
        """The same moment, from the target's side."""
        assert isinstance(self.target, Ship), "an obstacle holds nothing"
        return Context(self.encounter, self.target, self.ship, amount=self.amount, nested=self.nested)

    def modifiers(self, tags: tuple[str, ...], *, against: bool = False) -> list[Applied]:
        """Those of this ship's that touch its own roll or figure or, `against`, one that is made at it.

        Every roll, figure and permission gathers its modifiers here, from every holder.
        """
        loadout, weapon = loadout_of(self.encounter, self.ship), self.weapon_id
        if loadout.pooled and self.member is None:
            loadout = loadout.pooled
        sources = loadout.sources if weapon is None else loadout.with_weapon(weapon)
        found, own_n = [], self.n
        for holdings, effect, member, on_weapon in [*sources, Source(self.using)] if self.using else sources:
            for (feature, n), modifier, needs in (holdings.against if against else holdings.on)[tags]:
                if on_weapon in (None, weapon) and (
                    not (effect or member) or self._counts(feature, effect, member)
                ):
                    self.n = effect.n if effect else n
                    if not needs or self.meets(needs):
                        found.append(self.applied(feature, modifier, effect))
                    self.n = own_n
        if (auras := loadout.ruleset.aura_tags) and not auras.isdisjoint(tags):
            # The same aura from several ships counts once, at its best.
            offered = (each for other in self._onlookers() for each in other._auras(tags, against=against))
            ranked = sorted(offered, key=lambda each: abs(each.bonus))
            found += {(each.name, each.modifier): each for each in ranked}.values()
        return found

    def _onlookers(self) -> list["Context"]:
        """Every other ship in the fight, with this one as its target."""
        return [
            Context(self.encounter, other, self.ship, amount=self.amount, nested=self.nested)
            for other in self.encounter.ships.values()
            if other.status == "fighting" and other is not self.ship and not other.lurking
        ]

    def _auras(self, tags: tuple[str, ...], *, against: bool) -> Iterator[Applied]:
        """Those of this ship's modifiers that count for its target."""
        for holdings, effect, member, _ in self.sources():
            for (feature, n), modifier, needs in holdings.auras[against][tags]:
                self.n = effect.n if effect else n
                if self._reaches(modifier.to) and self._counts(feature, effect, member) and self.meets(needs):
                    yield self.applied(feature, modifier, effect)

    def _reaches(self, group: Group | None) -> bool:
        """Whether its target is of this group."""
        other = self.target
        return group is not None and isinstance(other, Ship) and self._is_among(other, group)

    def _counts(self, feature: Feature, effect: Effect | None, member: Crewmember | None) -> bool:
        """An effect may be for one target alone, and a feat is for its own character, in its own seat."""
        if effect and effect.against is not None:
            return self.target is not None and self.target.id == effect.against
        if member:
            is_theirs = self.member is None or self.member.place == member.place
            return is_theirs and feature.seat in (None, member.seat)
        return True

    def both_ways(self, tags: tuple[str, ...]) -> list[Applied]:
        """This ship's on the roll, and its target's against it."""
        found = self.modifiers(tags)
        return (
            found + self.reversed().modifiers(tags, against=True) if isinstance(self.target, Ship) else found
        )

    def applied(self, feature: Feature, modifier: Modifier, effect: Effect | None = None) -> Applied:
        private = effect.private if effect else feature.is_private
        found = Applied(
            modifier.name or feature.name,
            modifier,
            secret_of=None if not private else THE_GM if effect in self.encounter.effects else self.ship.id,
            effect=effect,
            holder=self,
            feature=feature,
        )
        if modifier.constant is not None:
            found.bonus = modifier.constant
        elif text := modifier.bonus or modifier.becomes:
            quantity = self.quantity(text)
            found.bonus, found.dice = quantity.flat, quantity.dice
        return found

    def total(self, tag: str, base: int) -> int:
        """A figure, from what the sheet says."""
        figure, bonuses = figure_from(base, self.modifiers((tag,)))
        return figure + sum(each.bonus for each in bonuses)

    def ban(self, *tags: str, against: bool = False) -> Applied | None:
        for each in self.modifiers(tags, against=against):
            if each.modifier.ban:
                return each
        return None

    def sources(self, when: When | None = None) -> list[Source]:
        """With no weapon at hand, that takes in every weapon, where a property is played at such a moment."""
        loadout = loadout_of(self.encounter, self.ship)
        if self.weapon_id is not None:
            return [
                each for each in loadout.with_weapon(self.weapon_id) if each.weapon in (None, self.weapon_id)
            ]
        if when in loadout.ruleset.weapon_timings:
            return loadout.sources + loadout.weapons(self.ship.sheet.fitted)
        return loadout.sources

    def features(self, when: When, key: str | None = None, *, cost: Cost | None = None) -> list[Holding]:
        """Those that are played at this moment, each with the context of whoever holds it."""
        found: list[Holding] = []
        asked = when, key
        for holdings, effect, member, weapon in self.sources(when):
            for feature, n in holdings.at.get(asked, ()):
                if cost in (None, feature.usual_cost) and self._counts(feature, effect, member):
                    holder = self.by(member or self.member)
                    holder.n = effect.n if effect else n
                    if weapon is not None:
                        holder.weapon_id = weapon
                    found.append((holder, feature, effect))
        return found

    def set_off_by(self, when: When) -> list[Holding]:
        """Its own features of this moment, and then those of the ships that watch it."""
        found = self.features(when)
        if when in self.ruleset.watched_timings:
            for other in self._onlookers():
                found += [each for each in other.features(when, WATCHING) if other._reaches(each[1].watches)]
        return found

    def held(self, when: When) -> list[Feature]:
        """As `features`, for a caller that needs no holder."""
        return [
            feature
            for holdings, effect, member, _ in self.sources(when)
            for feature, _ in holdings.at.get((when, None), ())
            if not (effect or member) or self._counts(feature, effect, member)
        ]

    def has(self, key: str) -> bool:
        """A modification or a feat."""
        return any(
            feature.key == key and self._counts(feature, effect, member)
            for holdings, effect, member, _ in self.sources()
            if key in holdings.keys
            for feature, _ in holdings.held
        )

    def has_learned(self, feature: Feature) -> bool:
        """It is the acting character's own, and not the ship's."""
        return self.member is not None and feature.key in self.ruleset.of_character(self.member.features).keys

    def is_way_out(self, effect: Effect) -> bool:
        return any(held.feature.can("offer escape") for held in self.ruleset.of_effect(effect).held)

    def meets(self, needs: tuple[Need, ...]) -> bool:
        for need in needs:  # noqa: SIM110 - a generator would cost more than the tests do
            if not readers.condition_reader(need.that)(self):
                return False
        return True

    def number(self, text: str) -> int:
        return readers.number(self, text)

    def quantity(self, text: str) -> Quantity:
        return readers.quantity(self, text)

    def group(self, group: Group) -> list[Ship]:
        """Those in the fight that the ship can see, itself aside."""
        return [other for other in self.encounter.ships.values() if self._is_among(other, group)]

    def _is_among(self, other: Ship, group: Group) -> bool:
        ship = self.ship
        if other.status != "fighting" or other is ship:
            return False
        if other.side == ship.side:
            return group in ("allies", "everyone")
        return not other.hidden and (other.mark == ship.id if group == "markers" else group != "allies")

    def fill(self, words: str, feature: str = "") -> str:
        """A pack's sentence, with its names put in."""
        names = {
            "{ship}": self.ship.name,
            "{target}": self.target.name if self.target else "its target",
            "{weapon}": self.ship.sheet.weapon_names.get(
                -1 if self.weapon_id is None else self.weapon_id, "its weapon"
            ),
            "{feature}": feature,
        }
        return _PLACEHOLDER.sub(lambda match: names[match[0]], words)

    @property
    def shields_up(self) -> bool:
        if self.ship.shields + self.ship.temporary_shields == 0:
            return False
        return self.nested or not Context(self.encounter, self.ship, nested=True).ban("shields")

    @property
    def defense(self) -> int:
        return self.total("defense", self.ship.sheet.base_defense)

    @property
    def systems(self) -> tuple[str, ...]:
        """One that another pack gave it stays for as long as it is damaged, so that it can be repaired."""
        ship = self.ship
        return tuple(dict.fromkeys((*self.ruleset.systems, *ship.sheet.systems, *ship.condition.systems)))


_PLACEHOLDER = re.compile(r"\{(?:ship|target|weapon|feature)\}")
