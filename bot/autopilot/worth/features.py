"""What a feature is worth to a ship, in points of damage, judged from what it does and never by its name."""

from dataclasses import dataclass
from statistics import fmean

from bot.autopilot.targeting import system_worth
from bot.autopilot.worth.chances import EVEN_CHANCE
from bot.autopilot.worth.counters import bearing_of, stops_weapon
from bot.autopilot.worth.effects import CONTESTS, Engagement
from bot.autopilot.worth.procedures import CHORE, procedure_worth
from bot.autopilot.worth.setbacks import clauses_of, setback, system_setback, system_touches, usual_amount
from bot.rules.features import counters, groups
from bot.rules.features.context import Context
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
_FOR_A_FRIEND = 0.6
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
        always = self._all(at, feature, feature.does, feature.recipient) if feature.does else 0
        gain = self._all(at, feature, works, to) if works else 0
        if feature.gives and feature.to != "weapon":
            gain += self._effect(at, feature.id, feature.to or to)
        if gain + always <= 0 and not by_target:
            return 0, 0
        loss = self._all(at, feature, fails, to) if fails else 0
        reach = (
            len(at.group(feature.target))
            if feature.target in ("allies", "enemies", "markers", "everyone", "fleet")
            else 1
        )
        return reach * (always + gain), reach * (always + loss)

    def after_a_shot(self, at: Context, feature: Feature, chance: float) -> float:
        """What comes of a feature that is added to a shot, whose success is the shot's."""
        self._parts_left = _MOST_PARTS
        return (
            self._all(at, feature, feature.does, feature.recipient)
            + chance * self._all(at, feature, feature.success, feature.recipient)
            + (1 - chance) * self._all(at, feature, feature.failure, feature.recipient)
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
            return times * sum([procedure_worth(self, at, outcome.do, ship) for ship in ships])
        if inner := outcome.inner:
            share = 1 / len(outcome.one_of) if outcome.one_of else EVEN_CHANCE if outcome.roll else 1
            saves = outcome.roll is not None and outcome.roll.target_save is not None and not outcome.to
            return share * self._all(at, feature, inner, "target" if saves else to)
        if outcome.grant:
            lasts = outcome.until == "end of next turn" or bool(outcome.rounds)
            granter = at.with_n(round(at.quantity(outcome.n).mean)) if outcome.n else at
            return self._effect(granter, key_of(outcome.grant), to, lasts=lasts)
        if outcome.end:
            return -self._effect(at, key_of(outcome.end), to, held=True)
        if outcome.fire:
            return self._extra_shot(again=outcome.fire.again)
        if outcome.play and (played := at.ruleset.playable.get(key_of(outcome.play))):
            return self._all(at, played, (*played.does, *played.success), to)
        if outcome.counter:
            is_own = to == "self" or any(each is self.ship for each in groups.recipients(at, to))
            return self._counter(at, outcome) if is_own else 0
        ships, times = self._ships(at, to)
        return times * sum([self._to(at, feature, outcome, ship) for ship in ships])

    def _extra_shot(self, *, again: bool) -> float:
        """By a weapon that fires again, or by one that would have stayed silent."""
        spare = self.salvo.spare
        if again and self.foe:
            return max((rated.mean[None] for rated in self.foe.ours.broadside), default=0)
        return 0 if again or not spare else spare[0].worth

    def _ships(self, at: Context, to: Recipient) -> tuple[list[Ship], float]:
        """Those that it reaches, or a few that each stand for so many."""
        group = groups.recipients(at, to)
        if len(group) <= _SAMPLE:
            self._parts_left -= len(group)
            return group, 1
        sample = group[:: -(-len(group) // _SAMPLE)]
        self._parts_left -= len(sample)
        return sample, len(group) / len(sample)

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
            return (
                fmean([system_worth(self.situation, foe, each) for each in systems]) if outcome.worsen else 0
            )
        levels = [(each, ship.condition.systems.get(each, 0) - bool(outcome.repair)) for each in systems]
        worths = [self._own_system(each, level) for each, level in levels if 0 <= level < MAJOR_DAMAGE]
        return 0 if not (name and worths) else fmean(worths) * (1 if outcome.repair else -1)

    def _mending(self, at: Context, feature: Feature, outcome: Outcome, ship: Ship) -> float:
        amount = max(1, at.quantity(outcome.mend or "0").mean) * (
            2 / 3 if outcome.edge == "disadvantage" else 1
        )
        if outcome.what in (None, "hull"):
            return _MENDING * amount if ship.condition.hull_lost >= amount else 0
        if outcome.what != "shields":
            has_some = ship.temporary_hull if outcome.what == "temporary hull" else ship.temporary_shields
            return 0 if has_some else _MENDING * min(amount, self.situation.incoming)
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
        _, counter = at.ruleset.counters.get(key, ("", None))
        if counter is None or counter.resets == "round":
            return 0
        now = counters.value(at, key)
        wanted = at.quantity(outcome.becomes or outcome.add or "1").mean + (0 if outcome.becomes else now)
        if counter.of == "weapon":
            frees_it = wanted < now and at.weapon_id is not None and stops_weapon(at, key)
            return frees_it * self.firepower / max(1, len(self.foe.ours.broadside) if self.foe else 0)
        most = counters.maximum(at, key)
        if not (steps := max(0, wanted if most is None else min(most, wanted)) - now):
            return 0
        bearing = bearing_of(at, key)
        worth = -bearing.setback * self.firepower
        for feature in bearing.watching:
            effects = tuple(each for each in feature.outcomes if not (each.counter or each.inner))
            worth += self._all(at, feature, effects, "self")
        return steps * (worth / _STEPS_TO_A_THRESHOLD + bearing.can_be_spent * _RESERVE * self.firepower)

    def _effect(
        self, at: Context, key: str, to: Recipient, *, held: bool = False, lasts: bool = False
    ) -> float:
        """To those who do not have it or, if `held`, to those who do."""
        if not (clauses := clauses_of(at.ruleset, key)):
            return 0
        total, (ships, times) = 0.0, self._ships(at, to)
        for ship in ships:
            seen = self.situation.view.effects(ship.id) if ship.effects else ()
            if (clauses[0].name in [other.name for other in seen]) != held:
                continue
            if ship is self.ship:
                total += self._own_effect(at, clauses, lasts=lasts)
            elif ship.side == self.ship.side:
                # A friend may be better placed, but this ship knows what it would make of it.
                total -= _FOR_A_FRIEND * _hindrance(clauses, self.firepower, self.firepower / 2)
            elif (foe := self.situation.foe(ship.id)).theirs.broadside and foe.seen.kind != "target":
                total += _hindrance(clauses, foe.theirs.firepower, foe.theirs.broadside[0].mean[None])
        return times * total

    def _own_effect(self, at: Context, clauses: list[Feature], *, lasts: bool) -> float:
        effect, worth = clauses[0], 0.0
        for clause in clauses[:_SAMPLE]:
            if clause.when not in (None, "chosen") and self.foe:
                # What it would do to others when it is set off, which it may not be.
                outcomes = tuple(each for each in (*clause.does, *clause.success) if each.to or each.fire)
                worth += EVEN_CHANCE * self._all(self.situation.against(self.foe), clause, outcomes, "self")
        is_open_ended = (effect.rounds or _HORIZON) > 2 and not effect.until
        if is_open_ended and not (effect.once or effect.on_target):
            return worth - _hindrance(clauses, self.firepower, 0)
        if unlocked := at.ruleset.unlocks.get(effect.key):
            worth += self.unlocking(unlocked)
        lasts = lasts or is_open_ended or effect.rounds == 2 or effect.until == "end of next turn"
        for clause in clauses:
            for modifier in clause.modifiers:
                if self._holds(at, ()):
                    worth += self.modifier(at, modifier, once=effect.once, lasts=lasts)
        return worth


def _hindrance(clauses: list[Feature], firepower: float, one_shot: float) -> float:
    effect = clauses[0]
    rounds = 1 if effect.until else min(_HORIZON, effect.rounds or _HORIZON)
    wear = sum(
        usual_amount(each.damage)
        for clause in clauses
        for each in clause.outcomes[:_MOST_PARTS]
        if each.damage and each.to in (None, "self") and clause.timing != "chosen"
    )
    share = setback(each for clause in clauses for each in clause.modifiers)
    return share * (one_shot if effect.once else firepower * rounds) + wear * rounds
