"""One shot: whether it may be fired, how it is rolled, and what it does."""

from dataclasses import dataclass, replace

from bot.rules.combat.hiding import give_away
from bot.rules.combat.hits import Hit, land
from bot.rules.combat.systems import breakable, require_breakable
from bot.rules.combat.to_hit import after_reactions, chance_to_hit, roll_against_defense
from bot.rules.combat.weapon_figures import (
    NORMAL,
    Mode,
    attack_roll,
    rounds_left,
    save_dc,
    weapon_of,
)
from bot.rules.features import costs, reactions
from bot.rules.features.applied import Applied, circumstance, spend
from bot.rules.features.context import Context
from bot.rules.features.uses import Use
from bot.rules.refusal import Refusal
from bot.rules.rolls.d20 import SAVES, D20Roll, gather_roll
from bot.rules.ships.ship import Ship
from bot.rules.ships.weapons import Weapon
from bot.rules.step import Step, Triggered
from bot.rules.story.noting import note_roll
from bot.rules.terms import Ability, Edge, opposite
from bot.rules.visibility.events import Fired, Secret

EXTRA_DICE = "damage"
"""The answer to a critical hit that is not a system."""

# So that the eye can find each shot in a volley.
_STRUCK, _MISSED = "💥", "💨"


def forced_on_save(attack: D20Roll) -> list[Applied]:
    """Each edge on the attack, reversed, and what the weapon and its ship do to a save."""
    reversed_edges = [
        circumstance(f"the attacker's {'aim' if each.secret_of else each.name}", opposite(each.edge))
        for each in attack.modifiers
        if each.edge
    ]
    return reversed_edges + attack.at.modifiers(("forced save",))


def require_call(at: Context, target: Ship, system: str) -> None:
    encounter, ship = at.encounter, at.ship
    require_breakable(encounter, target, system)
    if ban := at.ban("called shot"):
        raise Refusal(costs.ban_words(ban, "A called shot"))
    if system not in target.exposed:
        if target.id not in ship.crosshairs:
            if ship.kind != "full" or encounter.rules.gambits == "off":
                raise Refusal("A called shot needs an exposed system. The GM exposes one with /gm expose.")
            remedy = costs.way_to_crosshairs(at)
            raise Refusal(f"A called shot needs Crosshairs on {target.name}. {remedy}.")
        if ship.orders.called_shot:
            raise Refusal(f"{ship.name} has made its one called shot this round. Fire with no system.")


def why_unable(at: Context, mode: Mode) -> str | None:
    """Why this weapon cannot fire at the context's target now, whoever is at it."""
    name = at.ship.sheet.weapon_names[at.weapon_id or 0]
    if at.weapon_id in at.ship.orders.fired:
        return f"{name} has fired this round. Choose another weapon."
    if (left := rounds_left(at)) is not None and left < mode.ammunition:
        return f"{name} has {left} of the {mode.ammunition} ammunition that it needs. A refit reloads it."
    ban = at.ban("firing")
    return costs.ban_words(ban, name) if ban else None


@dataclass(slots=True)
class Shot:
    """A shot that has been lined up. Calling it fires it."""

    at: Context
    target: Ship
    mode: Mode
    system: str | None = None
    on_crit: str | None = None
    edge: Edge | None = None
    bonus: str | None = None
    using: Use | None = None

    @property
    def weapon(self) -> Weapon:
        return weapon_of(self.at)

    @property
    def name(self) -> str:
        return self.at.ship.sheet.weapon_names[self.at.weapon_id or 0]

    @property
    def is_called(self) -> bool:
        """Aimed at a system that the weapon would not hit by itself."""
        return self.system is not None and self.system != self.weapon.system

    @property
    def is_blocked(self) -> bool:
        """A called shot that the target's shields would take as an ordinary hit."""
        return self.is_called and self.system not in self.target.exposed and self.at.reversed().shields_up

    def checked(self) -> "Shot":
        if obstacle := why_unable(self.at, self.mode):
            raise Refusal(obstacle)
        if self.on_crit and self.on_crit != EXTRA_DICE:
            require_breakable(self.at.encounter, self.target, self.on_crit)
            if ban := self.at.ban("critical choice"):
                raise Refusal(costs.ban_words(ban, "Choosing what a critical hit does"))
        if self.system and self.is_called:
            require_call(self.at, self.target, self.system)
            if self.mode.save:
                raise Refusal(
                    f"A called shot is an attack roll, and {self.name} forces a save. Use another weapon."
                )
        return self

    def attack(self) -> D20Roll:
        return attack_roll(self.at, self.mode).aided(self.edge, self.bonus)

    def save(self, attack: D20Roll, ability: Ability) -> D20Roll:
        save = gather_roll(self.at.reversed(), SAVES[ability]).hindered(None, self.bonus)
        save.modifiers += forced_on_save(attack)
        return save

    def chance(self) -> float:
        """Of a hit, or of the target failing its save."""
        attack = self.attack()
        if self.mode.save:
            return 1 - self.save(attack, self.mode.save).chance(save_dc(attack))
        return chance_to_hit(attack)

    def __call__(self, step: Step) -> None:
        at, ship, target = self.at, self.at.ship, self.target
        assert at.member is not None
        assert at.weapon_id is not None
        attack = self.attack()
        ship.orders.acted.append(at.member.place)
        if rounds_left(at) is not None:
            fired = ship.condition.rounds_fired
            fired[at.weapon_id] = fired.get(at.weapon_id, 0) + self.mode.ammunition
        ship.orders.fired.append(at.weapon_id)
        if target.status == "fighting":
            ship.orders.target = target.id
        give_away(step, ship)
        if use := self.using:
            costs.pay(use.at, use.feature, use.cost)
            step.tell("{} uses **{}**.", ship, reactions.named(at, use.feature))

        landed = (
            self._force_save(step, attack, self.mode.save)
            if self.mode.save
            else self._roll_to_hit(step, attack)
        )
        if use:
            lasts = bool(use.feature.rounds or use.feature.until)
            step.triggered.append(
                Triggered(replace(at, using=None), use.feature, step.depth, worked=landed, lasts=lasts)
            )
        step.set_off(at, "fires")
        if not landed:
            step.set_off(at, "misses")
            step.set_off(at.reversed(), "is missed")

    def _label(self) -> Secret:
        mode = "" if self.mode.name == NORMAL else f" ({self.mode.name})"
        return Secret(self.at.ship.id, f" {self.name}{mode}")

    def _roll_to_hit(self, step: Step, attack: D20Roll) -> bool:
        at, ship, target = self.at, self.at.ship, self.target
        called = self.system if self.is_called and not self.is_blocked else None
        if self.is_blocked:
            step.tell("{}'s shields are up, so this is an ordinary shot and not a called one.", target)
        elif called and called not in target.exposed:
            ship.orders.called_shot = True

        judged = roll_against_defense(step, attack)
        against = Secret(target.id, f" against Defense {judged.defense}")
        fired = Fired(ship, target, self._label(), judged.roll, against, judged.verdict, system=called or "")
        step.tell(
            "{} {} fires{} at {}{}: {}{}, **{}**.",
            _STRUCK if judged.lands else _MISSED,
            ship,
            self._label(),
            target,
            f"'s {called}" if called else "",
            judged.roll,
            against,
            judged.verdict,
            gist=fired,
        )
        judged = after_reactions(step, attack, judged)
        fired.outcome = judged.verdict
        note_roll(step, judged.verdict, ship, target, judged.roll, at.member)
        if judged.lands:
            self._land(step, Hit(at, self.mode, critical=judged.is_critical), called)
        return judged.lands

    def _land(self, step: Step, hit: Hit, called: str | None) -> None:
        at = self.at
        if called:
            land(step, replace(hit, system=called, damages=hit.critical))
        elif not hit.critical:
            land(step, hit)
        elif self.on_crit is None and breakable(at.encounter, self.target) and not at.ban("critical choice"):
            assert at.member
            using = self.using.feature.name if self.using else ""
            step.encounter.ask(
                "critical",
                at.ship,
                self.target.id,
                at.member.place,
                weapon=at.weapon_id,
                feature=using,
                mode=self.mode.name,
            )
        else:
            land_critical(step, hit, self.on_crit or EXTRA_DICE)

    def _force_save(self, step: Step, attack: D20Roll, ability: Ability) -> bool:
        ship, target = self.at.ship, self.target
        dc, save = save_dc(attack), self.save(attack, ability)
        # A flat bonus to hit does nothing here, so it waits for an attack roll.
        spend(each for each in attack.modifiers if each.edge)
        roll, against = save.roll(step), Secret(ship.id, f" against DC {dc}")
        verdict = "success" if roll.beats(dc) else "failure"
        fired = Fired(ship, target, self._label(), roll, against, verdict, save=save.label)
        step.tell(
            "{} {} fires{} at {}. Its {}: {}{}, **{}**.",
            _MISSED if roll.beats(dc) else _STRUCK,
            ship,
            self._label(),
            target,
            save.label,
            roll,
            against,
            verdict,
            gist=fired,
        )
        saved = reactions.judge(step, save, roll, dc)
        fired.outcome = "saved" if saved else "hit"
        note_roll(step, "miss" if saved else "hit", ship, target, None, self.at.member)
        if not saved or self.mode.halves:
            land(step, Hit(self.at, self.mode, saved=saved))
        return not saved


def land_critical(step: Step, hit: Hit, answer: str) -> None:
    extra_dice = answer == EXTRA_DICE
    land(
        step,
        replace(hit, doubled=not hit.at.ban("extra dice")) if extra_dice else replace(hit, system=answer),
    )
