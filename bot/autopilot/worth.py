"""What a feature is worth to a ship, in points of damage, judged from what it does and never by its name."""

from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from bot.autopilot.setbacks import (
    EDGE_IN_POINTS,
    setback,
    strength,
    system_setback,
    system_touches,
    usual_amount,
)
from bot.autopilot.situation import Opponent, Situation
from bot.autopilot.targeting import Aim, best_system, steadying, system_worth
from bot.rules.features.context import Context
from bot.rules.names import key_of
from bot.rules.packs.feature import Feature
from bot.rules.packs.parts import Modifier, Outcome
from bot.rules.packs.vocabulary import Procedure, Recipient
from bot.rules.ships.ship import Ship
from bot.rules.terms import MAJOR_DAMAGE

CHORE = 0.2
"""The worth of what is only better than nothing."""
EVEN_CHANCE = 0.5

# The share of incoming harm that advantage on saves, or as much Defense, turns away.
_EVADED = 0.25
_DEFENDED = 0.625
# How much likelier advantage makes the next contest to be won.
_CONTESTED = 0.2
# A lasting help or hindrance is counted for this many rounds.
_HORIZON = 2.5
# Mending is counted below harming, or a lone pilot would spend the fight patching and never end it.
_MENDING = 0.6
_STEADIED_DAMAGE = 0.2
_STEPS_TO_A_THRESHOLD = 3
_ATTACKS = frozenset(("attack", "attack roll", "d20"))
_CONTESTS = frozenset(("contest", "speed", "dex check"))


@dataclass
class Appraisal:
    situation: Situation
    foe: Opponent | None
    shots: list[Aim]
    """Those that would still be fired in this round."""

    @property
    def ship(self) -> Ship:
        return self.situation.ship

    @property
    def firepower(self) -> float:
        return max(1, self.foe.ours.firepower if self.foe else 0)

    def stakes(self, at: Context, feature: Feature) -> tuple[float, float]:
        """Its worth if it works, and if it does not."""
        by_target = feature.roll is not None and feature.roll.target_save is not None
        to = "target" if by_target else feature.recipient
        works, fails = (feature.failure, feature.success) if by_target else (feature.success, feature.failure)
        always = self._all(at, feature, feature.does, feature.recipient)
        gain = self._all(at, feature, works, to)
        if feature.gives:
            gain += self._effect(at, feature.given, feature.to or to, one_shot=feature.timing == "on a shot")
        if gain + always <= 0 and not by_target:
            return 0, 0
        reach = (
            len(at.group(feature.target))
            if feature.target in ("allies", "enemies", "markers", "everyone")
            else 1
        )
        return reach * (always + gain), reach * (always + self._all(at, feature, fails, to))

    def _all(self, at: Context, feature: Feature, outcomes: tuple[Outcome, ...], to: Recipient) -> float:
        return sum(
            [self._outcome(at, feature, each, each.to or to) for each in outcomes if at.meets(each.needs)]
        )

    def _outcome(self, at: Context, feature: Feature, outcome: Outcome, to: Recipient) -> float:
        if outcome.do == "surrender":
            return sum(map(self._surrender, self._ships(at, outcome.to or "self")))
        if outcome.do:
            return self._procedure(outcome.do)
        if outcome.inner:
            share = 1 / len(outcome.one_of) if outcome.one_of else EVEN_CHANCE if outcome.roll else 1
            saves = outcome.roll is not None and outcome.roll.target_save is not None and not outcome.to
            return share * self._all(at, feature, outcome.inner, "target" if saves else to)
        if outcome.grant or outcome.end:
            effect = at.ruleset.grantable.get(key_of(outcome.grant or outcome.end or ""))
            return (
                (self._effect(at, effect, to) if outcome.grant else -self._effect(at, effect, to, held=True))
                if effect
                else 0
            )
        if outcome.counter:
            return self._counter(at, outcome) if to == "self" else 0
        return sum([self._to(at, feature, outcome, ship) for ship in self._ships(at, to)])

    def _ships(self, at: Context, to: Recipient) -> list[Ship]:
        if to in ("self", "weapon"):
            return [self.ship]
        if to == "target":
            return [at.target] if isinstance(at.target, Ship) else []
        return at.group(to)

    def _to(self, at: Context, feature: Feature, outcome: Outcome, ship: Ship) -> float:
        """Of an opponent it reads only what `Situation.foe` shows."""
        foe = self.situation.foe(ship.id) if ship.side != self.ship.side else None
        if outcome.damage:
            at.amount = round(blow := at.quantity(outcome.damage).mean / (1 + outcome.half))
            return (
                min(blow, 2 * foe.stamina)
                if foe
                else -blow * (10 if 2 * blow >= ship.hull + ship.shields else 1)
            )
        if outcome.mend:
            return 0 if foe else self._mending(at, feature, outcome, ship)
        name = outcome.worsen or outcome.repair or ""
        systems = [at.system] if name == "chosen" else list(at.systems) if name == "random" else [name]
        if foe:
            return fmean(system_worth(self.situation, foe, each) for each in systems) if outcome.worsen else 0
        levels = [(each, ship.condition.systems.get(each, 0) - bool(outcome.repair)) for each in systems]
        worths = [self._own_system(each, level) for each, level in levels if 0 <= level < MAJOR_DAMAGE]
        return 0 if not (name and worths) else fmean(worths) * (1 if outcome.repair else -1)

    def _surrender(self, ship: Ship) -> float:
        """As good as the damage that would finish it, and never less than a round of fire."""
        if ship.side == self.ship.side:
            return -_HORIZON * (ship.hull + ship.shields + self.firepower)
        return max(self.situation.foe(ship.id).stamina, self.firepower)

    def _mending(self, at: Context, feature: Feature, outcome: Outcome, ship: Ship) -> float:
        amount = max(1, at.quantity(outcome.mend or "0").mean) * (
            2 / 3 if outcome.edge == "disadvantage" else 1
        )
        if outcome.what in (None, "hull"):
            return _MENDING * amount if ship.condition.hull_lost >= amount else 0
        if outcome.what == "temporary shields":
            return 0 if ship.temporary_shields else _MENDING * min(amount, self.situation.incoming)
        # Shields that are up regenerate by themselves, and get more from each die that way.
        wasteful = ship.shields and any(key_of(name) == "shield dice" for name in feature.spend)
        return 0 if wasteful else _MENDING * min(amount, ship.condition.shields_lost)

    def _own_system(self, system: str, level: int) -> float:
        """What a step of its damage costs."""
        encounter = self.situation.encounter
        if encounter.rules.system_effects == "off":
            return CHORE
        share = system_setback(encounter.ruleset, system, level)
        if self.ship.sheet.max_shields and system_touches(
            encounter.ruleset, system, "regeneration", "shields"
        ):
            share += 0.16 * (level + 1)
        if system_touches(encounter.ruleset, system, *_CONTESTS) and self.situation.is_fleeing:
            share += level + 1
        return max(CHORE, _HORIZON * share * self.firepower)

    def _counter(self, at: Context, outcome: Outcome) -> float:
        """A share of whatever the counter sets off."""
        key = key_of(outcome.counter or "")
        watching = [
            feature
            for feature in at.held("counter changes")
            if any(figure.key == key for need in feature.needs for figure in need.condition.figures)
        ]
        if not watching or outcome.becomes:
            return 0
        effects = (
            each for feature in watching for each in feature.outcomes if not (each.counter or each.inner)
        )
        worth = sum(self._outcome(at, watching[0], each, each.to or "self") for each in effects)
        return worth * usual_amount(outcome.add or "1") / _STEPS_TO_A_THRESHOLD

    def _procedure(self, procedure: Procedure) -> float:
        situation, foe = self.situation, self.foe
        if procedure == "seize crosshairs" and foe and foe.seen.id not in self.ship.crosshairs:
            # It can win a called shot, and deny one.
            return self.called_shot * (1 if self.ship.id in foe.seen.crosshairs else 0.5)
        if procedure in ("search", "sweep") and len(situation.targets) < len(situation.foes):
            return 2 * CHORE if situation.targets else self.firepower
        if procedure == "progress" and situation.open_objectives:
            # Where it is the way to win, it comes before all but the guns.
            return self.firepower / 2 if situation.is_escort or situation.is_chased else 3 * CHORE
        return self.firepower / 4 if procedure == "regain action" and self.ship.orders.acted else 0

    def _effect(
        self, at: Context, effect: Feature, to: Recipient, *, held: bool = False, one_shot: bool = False
    ) -> float:
        total = 0.0
        for ship in self._ships(at, to):
            has_it = any(other.name == effect.name for other in self.situation.view.effects(ship.id))
            if has_it != held:
                continue
            if ship is self.ship:
                total += self._own_effect(effect, once=effect.once or one_shot)
            elif ship.side == self.ship.side:
                total -= self._hindrance(effect, self.firepower, self.firepower / 2)
            elif (foe := self.situation.foe(ship.id)).theirs.broadside and foe.seen.kind != "target":
                total += self._hindrance(effect, foe.theirs.firepower, foe.theirs.broadside[0].mean[None])
        return total

    def _hindrance(self, effect: Feature, firepower: float, one_shot: float) -> float:
        rounds = 1 if effect.until else min(_HORIZON, effect.rounds or _HORIZON)
        wear = sum(
            usual_amount(each.damage) for each in effect.outcomes if each.damage and each.to in (None, "self")
        )
        return setback(effect.modifiers) * (one_shot if effect.once else firepower * rounds) + wear * rounds

    def _own_effect(self, effect: Feature, *, once: bool) -> float:
        if not once and (effect.rounds or _HORIZON) > 2 and not effect.until and not effect.on_target:
            return -self._hindrance(effect, self.firepower, 0)
        unlocked = self.situation.encounter.ruleset.unlocks.get(effect.key)
        return sum([self._modifier(each, once=once) for each in effect.modifiers]) + (
            self.unlocking(unlocked) if unlocked else 0
        )

    def _modifier(self, modifier: Modifier, *, once: bool) -> float:
        size, tags = strength(modifier), frozenset(modifier.on)
        if modifier.against:
            if not _ATTACKS.isdisjoint(modifier.against):
                return -size * _DEFENDED * self._dodging(rolls_to_hit=True) / (2 if once else 1)
            is_damage = any(tag.endswith("damage") for tag in modifier.against)
            return self.situation.incoming * (0.5 if modifier.resist else -size / 2) if is_damage else 0
        worth = 0.0
        if tags & _ATTACKS:
            shots = [aim for aim in self.shots if aim.rated.rolls_to_hit or "attack" in tags]
            is_steady = (
                modifier.edge
                and self.foe
                and any(
                    each.edge == modifier.edge
                    for each in self.situation.against(self.foe).modifiers(("attack", "attack roll"))
                )
            )
            worth += 0 if is_steady else size * sum(map(steadying, shots[:1] if once else shots))
        if any(tag.endswith("damage") for tag in tags):
            for aim in self.shots[:1] if once else self.shots:
                bonus = usual_amount(modifier.bonus) * aim.rated.chance[None] if modifier.bonus else 0
                worth += bonus or size * _STEADIED_DAMAGE * aim.rated.damage
        if "defense" in tags:
            worth += size * _DEFENDED * self._dodging(rolls_to_hit=True)
        if tags & {"save", "dex save"}:
            worth += size * _EVADED * self._dodging(rolls_to_hit=False)
        if tags & _CONTESTS:
            worth += size * _CONTESTED * self.next_contest
        if "shots" in tags and self.shots:
            worth += (
                size * EDGE_IN_POINTS * self.shots[-1].worth * (len(self.ship.idle_crew) > len(self.shots))
            )
        return worth

    def _dodging(self, *, rolls_to_hit: bool) -> float:
        """The damage to expect from such weapons."""
        guns = (rated for foe in self.situation.attackers for rated in foe.theirs.broadside)
        return sum(rated.mean[None] for rated in guns if rated.rolls_to_hit == rolls_to_hit)

    def unlocking(self, properties: frozenset[str]) -> float:
        """What the weapons with these properties would add to the turn."""
        if self.foe is None or self.foe.seen.id != self.ship.mark:
            return 0
        locked = (
            rated
            for rated in self.foe.ours.guns
            if not rated.gun.is_ready and any(map(rated.gun.weapon.has, properties))
        )
        loaded = {
            rated.gun.id: rated.mean[None] for rated in locked if self.situation.is_loaded(rated.gun.id)
        }
        plain = [aim.worth for aim in self.shots]
        shots = min(self.ship.sheet.shots, max(1, len(self.ship.crew) - 1))
        return (
            sum(sorted([*plain, *loaded.values()], reverse=True)[:shots]) - sum(plain[:shots])
            if loaded
            else 0
        )

    @cached_property
    def called_shot(self) -> float:
        """What Crosshairs would add to the turn."""
        guns = [aim.rated for aim in self.shots if aim.rated.rolls_to_hit]
        if self.foe is None or self.foe.seen.shields_up or not guns:
            return 0
        worth, _ = best_system(self.situation, self.foe)
        return max(0, guns[-1].chance[None] * worth - guns[-1].mean[None])

    @cached_property
    def next_contest(self) -> float:
        """What hangs on it. Crosshairs that this ship holds are also Crosshairs that the other does not."""
        if self.situation.is_escaping:
            return 3 * self.firepower
        if self.foe is None or self.foe.seen.mark != self.ship.id:
            return 0
        every_lock = frozenset().union(*self.situation.encounter.ruleset.unlocks.values())
        return 2 * (
            max(self.called_shot, self.unlocking(every_lock) / 2)
            + self.situation.crosshairs_share * self.firepower
        )
