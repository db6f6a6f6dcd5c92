"""Carrying out what a feature does."""

from dataclasses import dataclass, field, replace

from bot.rules.combat.damage import mend, take_damage
from bot.rules.combat.systems import breakable, level_of, set_system, worsen
from bot.rules.features import counters, reactions
from bot.rules.features.applied import circumstance, spend
from bot.rules.features.context import Context
from bot.rules.features.effects import MAX_EFFECTS, Effect
from bot.rules.features.procedures import PROCEDURES
from bot.rules.features.rolls import FeatureRoll, line_up
from bot.rules.names import key_of
from bot.rules.packs.feature import Feature
from bot.rules.packs.parts import Outcome
from bot.rules.packs.vocabulary import Recipient
from bot.rules.rolls.pools import roll_quantity
from bot.rules.ships.ship import PRESENT, Ship
from bot.rules.step import Step
from bot.rules.story.noting import note_repair
from bot.rules.visibility.events import Secret


def effect_from(at: Context, feature: Feature, key: str, holder: Ship | None, *, n: int = 1) -> Effect:
    """The feature as an effect that `at` grants now. `key` is its key among the granter's rules."""
    encounter, other = at.encounter, at.target if holder is at.ship else at.ship
    is_shared = encounter.ruleset.grantable.get(key) is not None
    return Effect(
        feature.name,
        feature=key if is_shared else "",
        definition=None if is_shared else feature,
        n=n,
        once=feature.once,
        against=other.id if other and feature.on_target else None,
        position_on=other.id if other and feature.positional else None,
        last_round=feature.rounds and max(1, encounter.round) + feature.rounds - 1,
        until_turn_of=at.ship.id if feature.until else None,
        # What another ship has done to this one is no secret of this one's sheet.
        private=feature.is_private and holder is at.ship,
    )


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
        self.run(at, feature.does, feature.recipient)
        if feature.gives and lasts and succeeded != by_target:
            for ship in self._recipients(at, feature.to or to):
                self._grant(
                    at, ship, feature.given, f"{feature.kind}:{feature.key}", feature.to, at.n, told=False
                )
        self.run(at, feature.success if succeeded else feature.failure, to)

    def decide(self, at: Context, roll: FeatureRoll) -> bool:
        return roll.succeeds(self.step, reactions.named(at, self.feature), judge=reactions.judge)

    def run(self, at: Context, outcomes: tuple[Outcome, ...], to: Recipient) -> None:
        for outcome in outcomes:
            if self.step.has_room() and at.meets(outcome.needs):
                self._one(at, outcome, outcome.to or to)

    def _one(self, at: Context, outcome: Outcome, to: Recipient) -> None:
        step = self.step
        if outcome.then:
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
        if to in ("self", "weapon"):
            return [at.ship] if at.ship.status in PRESENT or self.feature.is_last_stand else []
        if to == "target":
            return [at.target] if isinstance(at.target, Ship) and at.target.status in PRESENT else []
        return at.group(to)

    def _affect(self, at: Context, outcome: Outcome, ship: Ship, to: Recipient) -> None:
        step = self.step
        if outcome.grant and (effect := at.ruleset.grantable.get(key := key_of(outcome.grant))):
            n = self._amount(at, outcome, outcome.n, "N") if outcome.n else at.n
            self._grant(at, ship, effect, key, to, n, told=not (self.quiet_grants and ship is at.ship))
        elif outcome.end:
            self._end(at, ship, key_of(outcome.end))
        elif outcome.damage and ship.status in PRESENT:
            at.amount = self._amount(at, outcome, outcome.damage, "Damage")
            dealt = at.amount // 2 if outcome.half else at.amount
            by = None if ship is at.ship else at.ship
            take_damage(step, ship, dealt, outcome.type, by=by, member=at.member, only=outcome.what)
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

    def _grant(
        self, at: Context, ship: Ship, feature: Feature, key: str, to: Recipient | None, n: int, *, told: bool
    ) -> None:
        effect = effect_from(at, feature, key, ship, n=n)
        if to == "weapon":
            effect = replace(effect, weapon=at.weapon_id)
        present = at.encounter.is_present(effect.against) and at.encounter.is_present(effect.until_turn_of)
        if not present or ship.status not in PRESENT:
            return
        if len(ship.effects) >= 2 * MAX_EFFECTS and not any(effect.is_like(other) for other in ship.effects):
            self.step.tell("↳ {} can hold no more effects.", ship)
            return
        ship.gain(effect)
        if told:
            name = Secret(ship.id, effect.name, "an effect") if effect.private else effect.name
            self.step.tell("↳ {} gains **{}**.", ship, name)

    def _end(self, at: Context, ship: Ship, key: str) -> None:
        weapon = at.weapon_id if ship is at.ship else None
        for effect in [effect for effect in ship.effects if key_of(effect.name) == key]:
            if weapon is None or effect.weapon in (None, weapon):
                ship.lose([effect])
                name = Secret(ship.id, effect.name, "an effect") if effect.private else effect.name
                self.step.tell("↳ {} loses **{}**.", ship, name)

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
        lead = at.fill(outcome.says, self.feature.name) or what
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
        holder, key = Context(at.encounter, ship), key_of(outcome.counter or "")
        if counters.exists(holder, key):
            amount = self._amount(
                at, outcome, outcome.becomes or outcome.add or "1", counters.name_of(holder, key)
            )
            set_counter(
                self.step, holder, key, amount if outcome.becomes else counters.value(holder, key) + amount
            )


def set_counter(step: Step, at: Context, key: str, wanted: int) -> None:
    before = counters.value(at, key)
    counters.set_value(at, key, wanted)
    if (now := counters.value(at, key)) != before:
        if shown := counters.shown(at, key):
            words, private = shown
            step.tell(
                "↳ {}: {}", at.ship, Secret(at.ship.id, words, "a counter changes") if private else words
            )
        step.set_off(replace(at, amount=now - before), "counter changes")
