"""A ship at one moment: what it holds, and what that makes of each of its rolls and figures."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.rules.encounter import Encounter, Objective, Obstacle
from bot.rules.features import counters
from bot.rules.features.amounts import Figure, parse_amount
from bot.rules.features.applied import Applied, Quantity, within_limit
from bot.rules.features.effects import Effect
from bot.rules.features.figures import DICE_FIGURES, FIGURES
from bot.rules.features.loadout import Loadout, held_figure, loadout_of
from bot.rules.features.model import Cost, Feature, Group, Modifier, Need, When
from bot.rules.features.ruleset import Held, Holdings, Ruleset
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import Ship
from bot.rules.ships.weapons import Weapon

THE_GM = 0
"""Whose secret a private effect on the scene is. No ship has this id."""


Source = tuple[Holdings, Effect | None, Crewmember | None]
"""Features, with the effect or the character that they come from."""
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

    def _passing(self, loadout: Loadout, *, every_weapon: bool = False) -> list[Source]:
        """Every holder whose features count besides the sheet and the weapon, which a loadout has ready."""
        encounter, ship, ruleset = self.encounter, self.ship, loadout.ruleset
        found: list[Source] = (
            [
                (ruleset.of_character(member.features), None, member)
                for member in (loadout.learners if self.member is None else (self.member,))
                if member.features
            ]
            if loadout.learners
            else []
        )
        if self.using:
            found.append((self.using, None, None))
        for effect in encounter.effects + ship.effects:
            if (
                effect.against is None or (self.target is not None and self.target.id == effect.against)
            ) and (effect.weapon is None or every_weapon or effect.weapon == self.weapon_id):
                found.append((ruleset.of_effect(effect), effect, None))
        if ship.condition.systems and encounter.rules.system_effects == "on":
            for system, level in ship.condition.systems.items():
                found.append((ruleset.of_system(system, level), None, None))
        return found

    def _fitted(self, loadout: Loadout) -> list[Source]:
        weapon = self.weapon
        found: list[Source] = [(loadout.holdings, None, None)]
        return [*found, (loadout.ruleset.of_weapon(weapon.numbered_traits), None, None)] if weapon else found

    def sources(self) -> list[Source]:
        loadout = loadout_of(self.encounter, self.ship)
        return self._fitted(loadout) + self._passing(loadout, every_weapon=self.weapon_id is None)

    def _possible(
        self, loadout: Loadout, tags: tuple[str, ...], against: bool
    ) -> list[tuple[Held, Modifier]]:
        """The sheet's and the weapon's, less those that their own figures rule out for good."""
        return [
            (held, modifier)
            for holdings, _, _ in self._fitted(loadout)
            for held, modifier in holdings.touching(tags, against)
            if self.with_n(held.n).meets(tuple(need for need in modifier.needs if need.is_fixed))
        ]

    def modifiers(self, tags: tuple[str, ...], *, against: bool = False) -> list[Applied]:
        """Those of this ship's that touch its own roll or figure or, `against`, one that is made at it.

        Every roll, figure and permission gathers its modifiers here, from every holder.
        """
        encounter, ship = self.encounter, self.ship
        loadout, key = loadout_of(encounter, ship), (tags, against, self.weapon_id)
        possible = loadout.possible.get(key)
        if possible is None:
            possible = loadout.possible[key] = self._possible(loadout, tags, against)
        found: list[Applied] = []
        for held, modifier in possible:
            self._count(found, held, modifier, None)
        if ship.effects or ship.condition.systems or encounter.effects or loadout.learners or self.using:
            for holdings, effect, member in self._passing(loadout):
                for held, modifier in holdings.touching(tags, against):
                    if member is None or held.feature.seat in (None, member.seat):
                        self._count(found, held, modifier, effect)
        return found

    def _count(self, found: list[Applied], held: Held, modifier: Modifier, effect: Effect | None) -> None:
        feature, own_n = held.feature, self.n
        self.n = effect.n if effect else held.n
        if self.meets(modifier.needs) and (feature.timing or self.meets(feature.needs)):
            found.append(self.applied(feature, modifier, effect))
        self.n = own_n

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

    def features(self, when: When, key: str | None = None, *, cost: Cost | None = None) -> list[Holding]:
        """Those that are played at this moment, each with the context of whoever holds it."""
        ship, ruleset = self.ship, self.ruleset
        if when not in ruleset.timings and not (
            ship.effects and any(effect.definition for effect in ship.effects)
        ):
            return []
        found: list[Holding] = []
        for holdings, effect, member in self.sources():
            for held in holdings.at.get(when, ()) if key is None else holdings.named.get((when, key), ()):
                feature = held.feature
                if cost in (None, feature.usual_cost) and (not member or feature.seat in (None, member.seat)):
                    holder = self.by(member or self.member)
                    holder.n = effect.n if effect else held.n
                    if effect and effect.weapon is not None:
                        holder.weapon_id = effect.weapon
                    found.append((holder, feature, effect))
        if self.weapon_id is None and when in ruleset.weapon_timings:
            for id_, weapon in ship.sheet.fitted.items():
                for held in ruleset.of_weapon(weapon.numbered_traits).at.get(when, ()):
                    if key in (None, held.feature.key) and cost in (None, held.feature.usual_cost):
                        found.append((self.with_weapon(id_).with_n(held.n), held.feature, None))
        return found

    def held(self, when: When) -> list[Feature]:
        """As `features`, for a caller that needs no holder."""
        loadout = loadout_of(self.encounter, self.ship)
        if when in loadout.ruleset.weapon_timings or loadout.learners:
            return [feature for _, feature, _ in self.features(when)]
        return [each.feature for holdings, _, _ in self.sources() for each in holdings.at.get(when, ())]

    def is_way_out(self, effect: Effect) -> bool:
        return any(held.feature.can("offer escape") for held in self.ruleset.of_effect(effect).held)

    def meets(self, needs: tuple[Need, ...]) -> bool:
        for need in needs:
            condition = need.condition
            if (condition.is_about_target and self.target is None) or not condition.holds(self):
                return False
        return True

    def figure(self, key: str, of_target: bool) -> int:
        if not of_target:
            named = FIGURES.get(key)
            return named.read(self) if named else held_figure(self, key, secrets=True)
        if not isinstance(self.target, Ship):
            return key == "obstacle" and self.target is not None
        if named := FIGURES.get(key):
            return named.read(self.reversed()) if named.public else 0
        return held_figure(self.reversed(), key, secrets=False)

    def is_public(self, text: str) -> bool:
        return self.sees(parse_amount(text).figures)

    def sees(self, figures: Iterable[Figure]) -> bool:
        """Whether everyone can see all of these."""

        def is_seen(figure: Figure) -> bool:
            if named := FIGURES.get(figure.key):
                return named.public
            counter = self.ruleset.counters.get(figure.key)
            effect = self.ruleset.features["effect"].get(figure.key)
            if counter or effect:
                return not (counters.is_secret(self, figure.key) if counter else effect and effect.is_private)
            return figure.of_target or figure.key.endswith(" damage")

        return all(map(is_seen, figures))

    def number(self, text: str) -> int:
        return self.quantity(text).flat

    def quantity(self, text: str) -> Quantity:
        dice: list[tuple[int, int]] = []
        terms = []
        for addend in parse_amount(text).by_size[self.ship.sheet.frame.rank]:
            node, sign = addend.node, addend.sign
            if addend.sides:
                dice.append((sign * max(0, node.value(self)), addend.sides))
            elif isinstance(node, Figure) and node.key in DICE_FIGURES:
                inner = self._dice_figure(node.key)
                dice += [(sign * count, sides) for count, sides in inner.dice]
                terms += [(label, sign * value) for label, value in inner.terms]
            else:
                named = FIGURES.get(node.key) if isinstance(node, Figure) else None
                terms.append((named.label if named else "", sign * node.value(self)))
        return Quantity(within_limit(dice), terms)

    def _dice_figure(self, key: str) -> Quantity:
        sheet = self.ship.sheet
        if key == "weapon die":
            return Quantity(
                tuple((1, sides) for _, sides in self.weapon.pool.dice[:1]) if self.weapon else (), []
            )
        if key != "ram damage":
            return Quantity(((1, sheet.frame.die),), [])
        dice, flat, extra = sheet.ram_pool.dice, sheet.ram_pool.flat, Quantity((), [])
        for each in () if self.nested else replace(self, nested=True).modifiers(("ram damage",)):
            if not each.modifier.becomes:
                extra = Quantity(extra.dice + each.dice, [*extra.terms, (each.name, each.bonus)])
            elif sheet.ram_damage is None:
                dice, flat = each.dice, each.bonus
        return Quantity(dice + extra.dice, [("", flat), *extra.terms])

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
        return tuple(dict.fromkeys((*self.ruleset.systems, *self.ship.sheet.systems)))


_PLACEHOLDER = re.compile(r"\{(?:ship|target|weapon|feature)\}")
