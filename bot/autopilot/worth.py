"""What a feature is worth to a ship, in points of damage, judged from what it does and never by its name."""

from dataclasses import dataclass
from statistics import fmean

from bot.autopilot.chances import EVEN_CHANCE
from bot.autopilot.effect_worth import CONTESTS, Engagement
from bot.autopilot.procedure_worth import CHORE, procedure_worth
from bot.autopilot.setbacks import setback, system_setback, system_touches, usual_amount
from bot.autopilot.targeting import Aim, system_worth
from bot.rules.features import counters
from bot.rules.features.context import Context
from bot.rules.features.loadout import loadout_of
from bot.rules.names import key_of
from bot.rules.packs.feature import Feature
from bot.rules.packs.parts import Need, Outcome
from bot.rules.packs.vocabulary import Recipient
from bot.rules.ships.ship import Ship
from bot.rules.terms import MAJOR_DAMAGE

# A lasting help or hindrance is counted for this many rounds.
_HORIZON = 2.5
# Mending is counted below harming, or a lone pilot would spend the fight patching and never end it.
_MENDING = 0.6
_STEPS_TO_A_THRESHOLD = 3
# One more of a counter that the ship can spend, as a share of a round of its fire.
_RESERVE = 0.12
# So that no feature takes long to weigh: only so many of its parts count, and a group is judged by a few.
_MOST_PARTS = 60
_SAMPLE = 3


@dataclass
class Appraisal(Engagement):
    _parts_left: int = 0

    @property
    def ship(self) -> Ship:
        return self.situation.ship

    def stakes(self, at: Context, feature: Feature) -> tuple[float, float]:
        """Its worth if it works, and if it does not."""
        self._parts_left = _MOST_PARTS
        by_target = feature.roll is not None and feature.roll.target_save is not None
        to = "target" if by_target else feature.recipient
        works, fails = (feature.failure, feature.success) if by_target else (feature.success, feature.failure)
        always = self._all(at, feature, feature.does, feature.recipient)
        gain = self._all(at, feature, works, to)
        if feature.gives and feature.timing != "on a shot":
            gain += self._effect(at, feature.given, feature.to or to)
        if gain + always <= 0 and not by_target:
            return 0, 0
        reach = (
            len(at.group(feature.target))
            if feature.target in ("allies", "enemies", "markers", "everyone")
            else 1
        )
        return reach * (always + gain), reach * (always + self._all(at, feature, fails, to))

    def on_a_shot(self, at: Context, feature: Feature, aim: Aim) -> float:
        """What it gives counts for the shot, and its success is the shot's."""
        self._parts_left = _MOST_PARTS
        if not (feature.is_about_member or self._holds(at, feature.needs)):
            return 0
        given = (each for each in feature.gives if self._holds(at, each.needs))
        return (
            sum(self.modifier(at, each, once=True) for each in given)
            + self._all(at, feature, feature.does, feature.recipient)
            + aim.chance * self._all(at, feature, feature.success, feature.recipient)
            + (1 - aim.chance) * self._all(at, feature, feature.failure, feature.recipient)
        )

    def _holds(self, at: Context, needs: tuple[Need, ...]) -> bool:
        self._parts_left -= 1 + len(needs)
        return self._parts_left >= 0 and (not needs or at.meets(needs))

    def _all(self, at: Context, feature: Feature, outcomes: tuple[Outcome, ...], to: Recipient) -> float:
        total = 0.0
        for each in outcomes:
            if self._holds(at, each.needs):
                total += self._outcome(at, feature, each, each.to or to)
        return total

    def _outcome(self, at: Context, feature: Feature, outcome: Outcome, to: Recipient) -> float:
        if outcome.do:
            ships, times = self._ships(at, outcome.to or "self")
            return times * sum(procedure_worth(self, at, outcome.do, ship) for ship in ships)
        if inner := outcome.inner:
            share = 1 / len(outcome.one_of) if outcome.one_of else EVEN_CHANCE if outcome.roll else 1
            saves = outcome.roll is not None and outcome.roll.target_save is not None and not outcome.to
            return share * self._all(at, feature, inner, "target" if saves else to)
        if outcome.grant or outcome.end:
            effect = at.ruleset.grantable.get(key_of(outcome.grant or outcome.end or ""))
            if effect is None:
                return 0
            return self._effect(at, effect, to) if outcome.grant else -self._effect(at, effect, to, held=True)
        if outcome.counter:
            return self._counter(at, outcome) if to in ("self", "weapon") else 0
        ships, times = self._ships(at, to)
        return times * sum([self._to(at, feature, outcome, ship) for ship in ships])

    def _ships(self, at: Context, to: Recipient) -> tuple[list[Ship], float]:
        """Those that it reaches, or a few that each stand for so many."""
        group = at.recipients(to)
        sample = group[:: -(-len(group) // _SAMPLE)] if group else []
        self._parts_left -= len(sample)
        return sample, len(group) / max(1, len(sample))

    def _to(self, at: Context, feature: Feature, outcome: Outcome, ship: Ship) -> float:
        """Of an opponent it reads only what `Situation.foe` shows."""
        foe = self.situation.foe(ship.id) if ship.side != self.ship.side else None
        if outcome.damage:
            at.amount = round(blow := at.quantity(outcome.damage).mean / (1 + outcome.half))
            if foe:
                return min(blow, 2 * foe.stamina)
            return -blow * (10 if 2 * blow >= ship.hull + ship.shields else 1)
        if outcome.mend:
            return 0 if foe else self._mending(at, feature, outcome, ship)
        name = outcome.worsen or outcome.repair or ""
        systems = [at.system] if name == "chosen" else list(at.systems) if name == "random" else [name]
        if foe:
            return fmean(system_worth(self.situation, foe, each) for each in systems) if outcome.worsen else 0
        levels = [(each, ship.condition.systems.get(each, 0) - bool(outcome.repair)) for each in systems]
        worths = [self._own_system(each, level) for each, level in levels if 0 <= level < MAJOR_DAMAGE]
        return 0 if not (name and worths) else fmean(worths) * (1 if outcome.repair else -1)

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
        ruleset = self.situation.at.ruleset
        if self.situation.encounter.rules.system_effects == "off":
            return CHORE
        share = system_setback(ruleset, system, level)
        if self.ship.sheet.max_shields and system_touches(ruleset, system, "regeneration", "shields"):
            share += 0.16 * (level + 1)
        if system_touches(ruleset, system, *CONTESTS) and self.situation.is_fleeing:
            share += level + 1
        return max(CHORE, _HORIZON * share * self.firepower)

    def _counter(self, at: Context, outcome: Outcome) -> float:
        """Each step is a share of whatever waits on the counter, and something more if it can be spent."""
        key = key_of(outcome.counter or "")
        if key not in at.ruleset.counters or at.ruleset.counters[key][1].resets == "round":
            return 0
        now, most = counters.value(at, key), counters.maximum(at, key)
        wanted = at.quantity(outcome.becomes or outcome.add or "1").mean + (0 if outcome.becomes else now)
        if not (steps := max(0, wanted if most is None else min(most, wanted)) - now):
            return 0
        worth, can_be_spent = 0.0, False
        for feature in self._concerned_with(key):
            can_be_spent = can_be_spent or key in map(key_of, feature.spend)
            if _mentions(feature.needs, key) and feature.timing not in ("chosen", "on a shot"):
                effects = tuple(each for each in feature.outcomes if not (each.counter or each.inner))
                worth += self._all(at, feature, effects, "self")
            waiting = (each for each in feature.modifiers if _mentions((*feature.needs, *each.needs), key))
            worth -= setback(waiting) * self.firepower
        return steps * (worth / _STEPS_TO_A_THRESHOLD + can_be_spent * _RESERVE * self.firepower)

    def _concerned_with(self, key: str) -> list[Feature]:
        """The ship's and its crew's features that spend a counter or wait on it."""

        def concerns(feature: Feature) -> bool:
            needs = (*feature.needs, *(need for each in feature.modifiers for need in each.needs))
            return key in map(key_of, feature.spend) or _mentions(needs, key)

        loadout, found = loadout_of(self.situation.encounter, self.ship), []
        for source in (loadout.pooled or loadout).sources:
            held = source.holdings.held
            found += loadout.ruleset.remembered(
                ("concerned with", key, source.holdings),
                lambda: [each.feature for each in held if concerns(each.feature)][:_MOST_PARTS],  # noqa: B023
            )
        return found

    def _effect(self, at: Context, effect: Feature, to: Recipient, *, held: bool = False) -> float:
        total, (ships, times) = 0.0, self._ships(at, to)
        for ship in ships:
            if any(other.name == effect.name for other in self.situation.view.effects(ship.id)) != held:
                continue
            if ship is self.ship:
                total += self._own_effect(at, effect)
            elif ship.side == self.ship.side:
                total -= self._hindrance(effect, self.firepower, self.firepower / 2)
            elif (foe := self.situation.foe(ship.id)).theirs.broadside and foe.seen.kind != "target":
                total += self._hindrance(effect, foe.theirs.firepower, foe.theirs.broadside[0].mean[None])
        return times * total

    def _hindrance(self, effect: Feature, firepower: float, one_shot: float) -> float:
        rounds = 1 if effect.until else min(_HORIZON, effect.rounds or _HORIZON)
        wear = sum(
            usual_amount(each.damage) for each in effect.outcomes if each.damage and each.to in (None, "self")
        )
        return setback(effect.modifiers) * (one_shot if effect.once else firepower * rounds) + wear * rounds

    def _own_effect(self, at: Context, effect: Feature) -> float:
        worth = 0.0
        if effect.when and self.foe:
            # What it would do when it is set off, which it may not be.
            against = self.situation.against(self.foe)
            outcomes = (*effect.does, *effect.success)
            worth = EVEN_CHANCE * self._all(
                against, effect, tuple(each for each in outcomes if each.to), "self"
            )
        if not effect.once and (effect.rounds or _HORIZON) > 2 and not effect.until and not effect.on_target:
            return worth - self._hindrance(effect, self.firepower, 0)
        if unlocked := at.ruleset.unlocks.get(effect.key):
            worth += self.unlocking(unlocked)
        modifiers = (each for each in effect.modifiers if self._holds(at, ()))
        return worth + sum([self.modifier(at, each, once=effect.once) for each in modifiers])


def _mentions(needs: tuple[Need, ...], key: str) -> bool:
    return any(
        figure.key == key and not figure.of_target for need in needs for figure in need.condition.figures
    )
