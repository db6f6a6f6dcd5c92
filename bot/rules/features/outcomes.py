"""Carrying out what a feature does."""

from dataclasses import dataclass, field, replace

from bot.rules.combat.damage import mend, take_damage
from bot.rules.combat.systems import breakable, level_of, set_system, worsen
from bot.rules.features import costs, counters, grants, groups, reactions
from bot.rules.features.applied import circumstance, mean_of, spend
from bot.rules.features.causes import Cause
from bot.rules.features.context import Context
from bot.rules.features.effects import Effect
from bot.rules.features.extra_shots import shot_for
from bot.rules.features.grants import effect_from
from bot.rules.features.procedures import PROCEDURES
from bot.rules.features.rolls import FeatureRoll, line_up
from bot.rules.names import key_of
from bot.rules.packs.feature import Feature
from bot.rules.packs.parts import Outcome
from bot.rules.packs.vocabulary import Recipient
from bot.rules.rolls.pools import roll_quantity
from bot.rules.ships.ship import PRESENT, Ship
from bot.rules.step import Step, Triggered
from bot.rules.story.noting import note_repair
from bot.rules.visibility.events import Secret


@dataclass(slots=True)
class Playing:
    """One use of a feature, against any number of targets."""

    step: Step
    feature: Feature
    quiet_grants: bool = False
    """Its gain or risk has been told, which says what the ship itself is granted."""
    _rolled: dict[tuple[str, str], int] = field(default_factory=dict)
    """Damage is rolled once for all its targets."""

    def resolve(self, at: Context, *, succeeded: bool, by_target: bool = False, lasts: bool = True) -> None:
        """All that follows from its roll."""
        feature, to = self.feature, "target" if by_target else self.feature.recipient
        if at.cause and feature.timing == "chosen":
            at.cause.note(worked=succeeded != by_target, saved=by_target and succeeded)
        if feature.does:
            self.run(at, feature.does, feature.recipient)
        for_its_shot = feature.to == "weapon" and any(each.fire for each in feature.outcomes)
        if feature.gives and lasts and succeeded != by_target and not for_its_shot:
            for ship in self._recipients(at, feature.to or to):
                effect = effect_from(at, feature.given, feature.id, ship, n=at.n)
                grants.grant(self.step, ship, _on(at, effect, feature.to), stacks=False, told=False)
        self.run(at, feature.success if succeeded else feature.failure, to)

    def decide(self, at: Context, roll: FeatureRoll) -> bool:
        return roll.succeeds(
            self.step, reactions.named(at, self.feature, "The feature"), judge=reactions.judge
        )

    def run(self, at: Context, outcomes: tuple[Outcome, ...], to: Recipient) -> None:
        for outcome in outcomes:
            if self.step.has_room() and at.meets(outcome.needs):
                self._one(at, outcome, outcome.to or to)

    def _one(self, at: Context, outcome: Outcome, to: Recipient) -> None:
        step = self.step
        if outcome.fire:
            step.extra_shots.extend(filter(None, [shot_for(at, self.feature, outcome)]))
        elif outcome.inner and outcome.to in ("foe", "wingmate"):
            for ship in self._recipients(at, to):
                self._one(replace(at, target=ship), outcome.model_copy(update={"to": None}), "target")
        elif outcome.play:
            if played := at.ruleset.playable.get(key_of(outcome.play)):
                step.triggered.append(Triggered(at.by(at.member), played, step.depth, free=True))
        elif outcome.then:
            self.run(at, outcome.then, to)
        elif outcome.one_of:
            face = step.dice.face(step.dice.purpose(at.ship.id, "list"), len(outcome.one_of))
            step.tell("↳ A d{} shows {}.", len(outcome.one_of), face)
            self.run(at, outcome.one_of[face - 1 : face], to)
        elif outcome.roll:
            roll = line_up(at, self.feature, outcome.roll)
            branch = outcome.success if self.decide(at, roll) else outcome.failure
            self.run(at, branch, "target" if roll.by_target and not outcome.to else to)
        elif outcome.say:
            step.tell("↳ {}", at.fill(outcome.say, self.feature.name))
        elif outcome.do:
            # A procedure is done by the ship, unless the outcome itself hands it to another.
            for ship in self._recipients(at, outcome.to or "self"):
                PROCEDURES[outcome.do](step, at if ship is at.ship else Context(at.encounter, ship, at.ship))
        else:
            for ship in self._recipients(at, to):
                if step.has_room():
                    self._affect(at, outcome, ship, to)

    def _recipients(self, at: Context, to: Recipient) -> list[Ship]:
        is_last_stand = to == "self" and self.feature.is_last_stand
        return [ship for ship in groups.recipients(at, to) if ship.status in PRESENT or is_last_stand]

    def _affect(self, at: Context, outcome: Outcome, ship: Ship, to: Recipient) -> None:
        step = self.step
        if outcome.grant and (effect := at.ruleset.grantable.get(key := key_of(outcome.grant))):
            n = self._amount(at, outcome, outcome.n, "N") if outcome.n else at.n
            rounds = max(1, at.number(outcome.rounds)) if outcome.rounds else None
            granted = effect_from(at, effect, key, ship, n=n, rounds=rounds, until=outcome.until)
            told = not (self.quiet_grants and ship is at.ship)
            grants.grant(step, ship, _on(at, granted, to), stacks=effect.stacks, told=told)
        elif outcome.end:
            grants.end(step, ship, key_of(outcome.end), at.weapon_id if ship is at.ship else None)
        elif outcome.damage and ship.status in PRESENT:
            at.amount = self._amount(at, outcome, outcome.damage, "Damage")
            dealt = at.amount // 2 if outcome.half else at.amount
            kind = outcome.type if outcome.type != "same" else at.cause.damage_type if at.cause else "energy"
            # What a trigger deals is its own doing, and not that of the shot which set it off.
            is_chosen = self.feature.timing == "chosen" and at.cause
            cause = at.cause if is_chosen else Cause(set(self.feature.as_a_cause))
            by = None if ship is at.ship else at.ship
            take_damage(step, ship, dealt, kind, by=by, member=at.member, only=outcome.what, cause=cause)
        elif outcome.mend:
            had = ship.hull + ship.shields
            mend(step, ship, outcome.what or "hull", self._amount(at, outcome, outcome.mend, "Mending"))
            if ship.hull + ship.shields > had:
                note_repair(step, at, ship)
        elif outcome.worsen and (
            system := self._system(at, ship, outcome.worsen, breakable(step.encounter, ship))
        ):
            worsen(step, ship, system)
        elif outcome.repair and (
            system := self._system(at, ship, outcome.repair, list(ship.condition.systems))
        ):
            if level := level_of(ship, system):
                set_system(step, ship, system, level - 1)
                note_repair(step, at, ship)
        elif outcome.counter:
            self._count(at, ship, outcome)

    def _amount(self, at: Context, outcome: Outcome, text: str, what: str) -> int:
        if (what, text) in self._rolled:
            return self._rolled[what, text]
        quantity = at.quantity(text)
        applied = at.modifiers(("mending",)) if outcome.mend else []
        if not (quantity.dice or applied or outcome.says):
            return quantity.flat if outcome.counter else max(0, quantity.flat)
        if outcome.edge:
            applied.append(
                circumstance(
                    "failed check" if outcome in self.feature.failure else self.feature.name, outcome.edge
                )
            )
        rolled = roll_quantity(
            self.step, at.ship, what, quantity, applied, least=None if outcome.counter else 1
        )
        spend(applied)
        lead = at.fill(outcome.says, self.feature.name) if outcome.says and self.step.is_read else what
        if outcome.notable:
            self.step.tell("{}: {}", lead, rolled, weight="turning point")
        else:
            self.step.tell("↳ {}: {}", lead, rolled)
        if (outcome.damage and self.feature.target not in (None, "enemy")) or outcome.to not in (
            None,
            "self",
            "target",
        ):
            self._rolled[what, text] = rolled.total
        return rolled.total

    def _system(self, at: Context, ship: Ship, name: str, possible: list[str]) -> str | None:
        if key_of(name) == "chosen":
            return at.system
        if key_of(name) != "random":
            return next(
                (system for system in Context(at.encounter, ship).systems if key_of(system) == key_of(name)),
                None,
            )
        if not possible:
            return None
        dice = self.step.dice
        return possible[dice.face(dice.purpose(ship.id, "system"), len(possible)) - 1]

    def _count(self, at: Context, ship: Ship, outcome: Outcome) -> None:
        holder, key = at if ship is at.ship else Context(at.encounter, ship), key_of(outcome.counter or "")
        if counters.exists(holder, key):
            amount = self._amount(
                at, outcome, outcome.becomes or outcome.add or "1", counters.name_of(holder, key)
            )
            share_out = counters.drawn_to if outcome.draws else counters.shares_of
            shares = {key: amount} if outcome.becomes else share_out(holder, key, amount)
            added = sum(value - counters.value(holder, each) for each, value in shares.items())
            for each, value in shares.items():
                set_counter(self.step, holder, each, value)
            if at.cause:
                at.cause.overflow = 0 if outcome.becomes else max(0, amount - added)


def _on(at: Context, effect: Effect, to: Recipient | None) -> Effect:
    if to == "their weapon" and isinstance(ship := at.target, Ship):
        return replace(effect, weapon=_strongest_without(ship, effect))
    return replace(effect, weapon=at.weapon_id) if to == "weapon" else effect


def _strongest_without(ship: Ship, effect: Effect) -> int | None:
    taken, fitted = {each.weapon for each in ship.effects if each.name == effect.name}, ship.sheet.fitted
    return max(fitted, key=lambda id_: (id_ not in taken, mean_of(fitted[id_].pool.dice)), default=None)


def set_counter(step: Step, at: Context, key: str, wanted: int) -> None:
    if not (step.is_read or step.may_set_off(at.ship, "counter changes")):
        counters.set_value(at, key, wanted)
        return
    before = counters.value(at, key)
    counters.set_value(at, key, wanted)
    if counters.value(at, key) != before:
        is_told = key in counters.SHEET_COUNTERS or at.ruleset.counters[key][1].told
        if is_told and step.is_read and (shown := counters.shown(at, key)):
            words, private = shown
            told = Secret(at.ship.id, words, "a counter changes") if private else words
            step.tell("↳ {}: {}", at.ship, told, gist="tells its readers")
        costs.note_change(step, at, key, before)
