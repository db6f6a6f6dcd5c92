"""A ship at one moment: what it holds, and what that makes of each of its rolls and figures."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules.authority import member_at
from bot.rules.encounter import Encounter, Objective, Obstacle
from bot.rules.features import readers
from bot.rules.features.applied import Applied, Quantity
from bot.rules.features.effects import Effect
from bot.rules.features.loadout import Entry, ModifierEntry, Source, loadout_of
from bot.rules.features.model import Cost, Feature, Group, Modifier, Need, When
from bot.rules.features.ruleset import Holdings, Ruleset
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
        loadout, key = loadout_of(self.encounter, self.ship), (tags, against, self.weapon_id)
        try:
            entries = loadout.modifiers[key]
        except KeyError:
            entries = loadout.modifiers[key] = tuple(loadout.touching(*key, meets=self._meets_with_n))
        if self.using:
            entries += tuple(
                ModifierEntry(Source(self.using), held.feature, held.n, modifier, modifier.needs)
                for held, modifier in self.using.touching(tags, against)
            )
        found, own_n = [], self.n
        for source, feature, n, modifier, needs in entries:
            if (source.effect is None and source.place is None) or self._counts(source):
                effect = None if source.effect is None else self._effect(source.effect)
                self.n = effect.n if effect else n
                if not needs or self.meets(needs):
                    found.append(self.applied(feature, modifier, effect))
                self.n = own_n
        return found

    def _meets_with_n(self, n: int, need: Need) -> bool:
        return self.with_n(n).meets((need,))

    def _effect(self, position: int) -> Effect:
        return (self.encounter.effects + self.ship.effects)[position]

    def _counts(self, source: Source) -> bool:
        """An effect may be for one target alone, and a feat is for its own character."""
        if source.effect is None:
            return source.place is None or self.member is None or self.member.place == source.place
        against = self._effect(source.effect).against
        return against is None or (self.target is not None and self.target.id == against)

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
        """A figure, from what the sheet says. The last modifier that replaces it wins, and bonuses add."""
        bonus = 0
        for each in self.modifiers((tag,)):
            if each.modifier.becomes:
                base = each.bonus
            else:
                bonus += each.bonus
        return base + bonus

    def ban(self, *tags: str, against: bool = False) -> Applied | None:
        for each in self.modifiers(tags, against=against):
            if each.modifier.ban:
                return each
        return None

    def _played(self, when: When, key: str | None) -> Sequence[Entry]:
        loadout, asked = loadout_of(self.encounter, self.ship), (when, key, self.weapon_id)
        entries = loadout.features.get(asked)
        if entries is None:
            entries = tuple(loadout.played(*asked))
            # A name that nothing has may be anything that was typed.
            if entries or key is None or key in loadout.ruleset.keys:
                loadout.features[asked] = entries
        return entries

    def features(self, when: When, key: str | None = None, *, cost: Cost | None = None) -> list[Holding]:
        """Those that are played at this moment, each with the context of whoever holds it."""
        found: list[Holding] = []
        for source, feature, n in self._played(when, key):
            if cost in (None, feature.usual_cost) and self._counts(source):
                effect = None if source.effect is None else self._effect(source.effect)
                holder = self.by(self.member if source.place is None else member_at(self.ship, source.place))
                holder.n = effect.n if effect else n
                if source.weapon is not None:
                    holder.weapon_id = source.weapon
                found.append((holder, feature, effect))
        return found

    def held(self, when: When) -> list[Feature]:
        """As `features`, for a caller that needs no holder."""
        return [
            feature
            for source, feature, _ in self._played(when, None)
            if (source.effect is None and source.place is None) or self._counts(source)
        ]

    def holdings(self) -> list[Holdings]:
        """Of every holder that counts."""
        loadout = loadout_of(self.encounter, self.ship)
        sources = loadout.sources(self.weapon_id, every_weapon=self.weapon_id is None)
        return [source.holdings for source in sources if self._counts(source)]

    def has(self, key: str) -> bool:
        """A modification or a feat."""
        return any(key in holdings.keys for holdings in self.holdings())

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
        ship = self.ship
        others = [
            other
            for other in self.encounter.ships.values()
            if other.status == "fighting" and other is not ship
        ]
        if group == "allies":
            return [other for other in others if other.side == ship.side]
        seen = [other for other in others if other.side == ship.side or not other.hidden]
        if group == "everyone":
            return seen
        return [
            other
            for other in seen
            if other.side != ship.side and (group == "enemies" or other.mark == ship.id)
        ]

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
        return tuple(self.ruleset.systems | dict.fromkeys(self.ship.sheet.systems))


_PLACEHOLDER = re.compile(r"\{(?:ship|target|weapon|feature)\}")
