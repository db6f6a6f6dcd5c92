"""A ship at one moment: what it holds, and what that makes of each of its rolls and figures."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TypeVar

from bot.rules.encounter import Encounter, Objective, Obstacle
from bot.rules.features import groups, readers
from bot.rules.features.applied import Applied, whole_figure
from bot.rules.features.causes import Cause
from bot.rules.features.effects import Effect
from bot.rules.features.gathering import modifiers_of
from bot.rules.features.layout import Source
from bot.rules.features.loadout import loadout_of, may_touch
from bot.rules.missions.escapes import relevant_pursuer
from bot.rules.names import key_of
from bot.rules.packs.amounts import MAX_SIDES
from bot.rules.packs.feature import Feature
from bot.rules.packs.holdings import WATCHING
from bot.rules.packs.parts import Modifier, Need
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.vocabulary import Group, When
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import Ship
from bot.rules.ships.weapons import Weapon

Key = TypeVar("Key", bound=Hashable)
V = TypeVar("V")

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
    using: tuple[Effect, ...] = ()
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
    cause: Cause | None = None
    die: int = 0
    """The sides of the die that the feature at hand rolls. Until it has, `n` is that die's mean."""
    is_played: bool = False
    """It is for a feature that is chosen or set off, and not for the modifiers on a roll."""
    own_total: int | None = None
    """Of this ship's own roll for the feature at hand. `by` leaves it out, so no other inherits it."""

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
            self.objective, self.n, self.amount, self.actions_spent, self.nested, self.cause, self.die,
            self.is_played,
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
        theirs = Context(self.encounter, self.target, self.ship)
        theirs.amount, theirs.nested, theirs.cause = self.amount, self.nested, self.cause
        theirs.is_played = self.is_played
        return theirs

    modifiers = modifiers_of

    def group(self, group: Group) -> list[Ship]:
        return groups.group(self, group)

    @property
    def weighs_its_shot(self) -> bool:
        """Asked of a shot's cause: this is the ship that fires, and its modifiers are what is being read."""
        return self.cause is not None and self.cause.parties[0] is self.ship and not self.is_played

    @property
    def lies_still(self) -> bool:
        """A lurker's features do in a fight, as anything that they did would tell of it."""
        return self.ship.lurking and self.encounter.phase != "between"

    def onlookers(self, *, with_feats: bool = False) -> list["Context"]:
        """Every ship in the fight, with this one as its target. What one spent on a lurker would show."""
        if self.ship.lurking:
            return []
        return [
            Context(
                self.encounter, other, self.ship, amount=self.amount, nested=self.nested, cause=self.cause
            )
            for other in self.encounter.ships.values()
            if (not with_feats or other.has_feats) and other.status == "fighting" and not other.lurking
        ]

    def counts(self, feature: Feature, effect: Effect | None, member: Crewmember | None) -> bool:
        """An effect may be for one target alone, and a feat is for its own character, in its own seat."""
        if effect and self.ship.lurking and effect.once and effect in self.encounter.effects:
            # The table would see the scene's effect go.
            return False
        if effect and effect.against is not None:
            return self.target is not None and self.target.id == effect.against
        if member:
            is_theirs = self.member is None or self.member.place == member.place
            return is_theirs and feature.seat in (None, member.seat)
        return True

    def both_ways(self, tags: tuple[str, ...]) -> list[Applied]:
        """This ship's on the roll, and its target's against it."""
        found = modifiers_of(self, tags)
        if isinstance(self.target, Ship):
            theirs = loadout_of(self.encounter, self.target)
            if theirs.layout.against or theirs.ruleset.aura_tags:
                found += modifiers_of(self.reversed(), tags, against=True)
        for each in found:
            if name := each.modifier.ignores:
                found = [other for other in found if not _is_ignored(other, name, by=each)]
        return found

    def applied(self, feature: Feature, modifier: Modifier, effect: Effect | None = None) -> Applied:
        private = effect.private if effect else feature.is_private
        found = Applied(
            modifier.name or feature.name,
            modifier,
            secret_of=None if not private else THE_GM if effect in self.encounter.effects else self.ship.id,
            effect=effect,
            holder=self,
            feature=feature,
            n=self.n,
            least=self.number(modifier.least) if modifier.least else 0,
        )
        if modifier.constant is not None:
            found.bonus = modifier.constant
        elif text := modifier.bonus or modifier.becomes:
            quantity = self.quantity(text)
            found.bonus, found.dice = quantity.flat, quantity.dice
        return found

    def total(self, tag: str, base: int) -> int:
        """A figure, from what the sheet says."""
        return whole_figure(base, self.modifiers((tag,)))

    def ban(self, tag: str, against: bool = False) -> Applied | None:
        bans = modifiers_of(self, (tag,), against, "ban")
        return bans[0] if bans else None

    def fixed(self, work_out: Callable[["Context", Key], V], key: Key) -> V:
        """For what follows from the rules, the sheet, the weapon at hand and the `key`, and nothing else."""
        known = loadout_of(self.encounter, self.ship).fixed.known
        try:
            found: V = known[work_out, self.weapon_id, key]
        except KeyError:
            found = known.keep((work_out, self.weapon_id, key), work_out(self, key))
        return found

    def sources(self) -> list[Source]:
        """Those that count with the weapon at hand."""
        loadout = loadout_of(self.encounter, self.ship)
        if self.weapon_id is None:
            return loadout.sources
        placed = loadout.layout.placed(self.weapon_id)
        return [loadout.sources[each.place]._replace(holdings=each.holdings) for each in placed]

    def features(self, when: When, key: str | None = None) -> list[Holding]:
        """Those that are played at this moment, each with the context of whoever holds it."""
        found: list[Holding] = []
        loadout = loadout_of(self.encounter, self.ship)
        for place, weapon, feature, n in loadout.layout.timed(when, key, self.weapon_id):
            _, effect, member, _ = loadout.sources[place]
            if not (effect or member) or self.counts(feature, effect, member):
                holder = self.by(member or self.member)
                holder.n, holder.is_played = effect.n if effect else n, True
                if weapon is not None:
                    holder.weapon_id = weapon
                if effect and effect.source and not feature.target:
                    holder.target = self.encounter.ships[effect.source]
                if feature.die:
                    holder.die = max(1, min(MAX_SIDES, holder.number(feature.die)))
                    holder.n = (holder.die + 1) // 2
                found.append((holder, feature, effect))
        return found

    def set_off_by(self, when: When, *, is_watched: bool) -> list[Holding]:
        """Its own features of this moment, and then those of the ships that watch it."""
        found = self.features(when)
        if is_watched and (only_feats := self.ruleset.watched_timings.get(when)) is not None:
            for other in self.onlookers(with_feats=only_feats):
                found += [
                    each for each in other.features(when, WATCHING) if groups.reaches(other, each[1].watches)
                ]
        return found

    def held(self, when: When) -> list[Feature]:
        """As `features`, for a caller that needs no holder."""
        loadout = loadout_of(self.encounter, self.ship)
        if when not in loadout.layout.moments:
            return []
        sources = loadout.sources
        return [
            feature
            for place, _, feature, _ in loadout.layout.timed(when, None, self.weapon_id)
            if not place or self.counts(feature, sources[place].effect, sources[place].member)
        ]

    def level(self, key: str) -> int:
        """The number with which it holds a feature that not every ship has, or 0."""
        loadout = loadout_of(self.encounter, self.ship)
        sources = self.sources()
        if self.weapon_id is None and self.ship.sheet.modifications:
            sources = sources + [Source(each) for each in loadout.ruleset.of_mounts(self.ship.sheet).values()]
        return max(
            (
                effect.n if effect else held.n
                for holdings, effect, member, _ in sources
                if (held := holdings.named.get(key)) and self.counts(held.feature, effect, member)
            ),
            default=0,
        )

    def has_learned(self, feature: Feature) -> bool:
        """It is the acting character's own, and not the ship's."""
        learned = self.member.features if self.member else ()
        return bool(learned) and feature.key in self.ruleset.of_character(learned).named

    def is_way_out(self, effect: Effect) -> bool:
        return "offer escape" in self.ruleset.of_effect(effect).procedures

    def meets(self, needs: tuple[Need, ...]) -> bool:
        for need in needs:  # noqa: SIM110 - a generator would cost more than the tests do
            if not readers.condition_reader(need.that)(self):
                return False
        return True

    number = readers.number
    quantity = readers.quantity

    def fill(self, words: str, feature: str = "") -> str:
        """A pack's sentence, with its names put in."""
        if "{" not in words:
            return words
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
        if not (self.ship.shields or self.ship.temporary_shields):
            return False
        return self.nested or not self._is_banned_from("shields")

    @property
    def is_held(self) -> bool:
        """Something bans its moving: it cannot escape, and can be boarded."""
        return not self.nested and self._is_banned_from("moving")

    def _is_banned_from(self, tag: str) -> bool:
        encounter, ship = self.encounter, self.ship
        return may_touch(encounter, ship, tag) and Context(encounter, ship, nested=True).ban(tag) is not None

    @property
    def pursuer(self) -> Ship | Obstacle | None:
        """Crosshairs on this opens its escape or, with none, Crosshairs on anything."""
        for effect in self.ship.effects:
            if effect.against and self.is_way_out(effect):
                return self.encounter.participant(effect.against)
        return relevant_pursuer(self.encounter, self.ship)

    @property
    def defense(self) -> int:
        return self.total("defense", self.ship.sheet.base_defense)

    @property
    def systems(self) -> tuple[str, ...]:
        """One that another pack gave it stays for as long as it is damaged, so that it can be repaired."""
        ship = self.ship
        return tuple(dict.fromkeys((*self.ruleset.systems, *ship.sheet.systems, *ship.condition.systems)))


def _is_ignored(applied: Applied, name: str, *, by: Applied) -> bool:
    return applied.holder is not by.holder and bool(applied.feature and applied.feature.key == key_of(name))


_PLACEHOLDER = re.compile(r"\{(?:ship|target|weapon|feature)\}")
