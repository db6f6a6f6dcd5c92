"""One shot: whether it may be fired, how it is rolled, and what it does."""

from dataclasses import dataclass, replace

from bot.rules.combat.hiding import give_away
from bot.rules.combat.hits import Hit, land
from bot.rules.combat.systems import breakable, require_breakable
from bot.rules.encounter import Encounter
from bot.rules.features.effects import TRACTION, Effect
from bot.rules.refusal import Refusal
from bot.rules.rolls.d20 import SAVES, D20Roll, chance_of_face, gather, throw
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import Ship
from bot.rules.ships.weapons import Mode, Weapon
from bot.rules.step import Step
from bot.rules.terms import FRAMES, MAJOR_DAMAGE, Ability, Edge, opposite
from bot.rules.text import listed
from bot.rules.visibility.events import Naming, Roll, Secret

EXTRA_DICE = "damage"
"""The answer to a critical hit that is not a system."""

# So that the eye can find each shot in a volley.
_STRUCK, _MISSED = "💥", "💨"
_CALLED_SHOT = "called shot"
_UNSEEN = Effect("unseen", edge="advantage")
_UNWIELDY = Effect("too much weapon for this hull", edge="disadvantage", private=True)
_SMALL_TARGET = Effect("secondary weapon on a small target", edge="disadvantage", private=True)
_HOMING = Effect("homing", edge="disadvantage")
_NIMBLE = Effect("much smaller than the attacker", edge="advantage")
_LUMBERING = Effect("much larger than the attacker", edge="disadvantage")


def attack_roll(
    encounter: Encounter, ship: Ship, member: Crewmember, weapon: Weapon, mode: Mode, target: Ship | None
) -> D20Roll:
    """The attack roll. For a save weapon it is never rolled, but gives the DC and the edges."""
    modifiers = ship.sheet.modifiers
    saturates = "saturate" in weapon.traits and modifiers["str"] > modifiers["wis"]
    attack = gather(
        encounter,
        ship,
        member,
        "Attack",
        ability="str" if saturates else "wis",
        proficiency=(Naming("proficiency ({})", member), member.bonus),
        tags=("attack",) if weapon.save_for(mode) else ("attack", "attack roll"),
        against=target.id if target else None,
    )
    if weapon.attack_bonus:
        attack.terms.append(("weapon", weapon.attack_bonus))
    if ship.hidden:
        attack.effects.append(_UNSEEN)
    if ship.sheet.abilities["con"] < weapon.traits.get("constitution", 0):
        attack.effects.append(_UNWIELDY)
    if target and _is_outsized(ship, weapon, target):
        attack.effects.append(_SMALL_TARGET)
    return attack


def save_dc(attack: D20Roll, weapon: Weapon) -> int:
    """8 + an attack's first two terms, the modifier and proficiency. Bonuses to hit do not raise it."""
    return weapon.traits.get("dc") or 8 + sum(bonus for _, bonus in attack.terms[:2])


def edges_on_save(attack: D20Roll, weapon: Weapon) -> list[Effect]:
    """Each edge on the attack, reversed, and the weapon's own."""
    edges = [
        # The target's people read this roll, and the attacker's sheet is not theirs to see.
        Effect(f"the attacker's {'aim' if effect.private else effect.name}", edge=opposite(effect.edge))
        for effect in attack.effects
        if effect.edge
    ]
    return [*edges, _HOMING] if "homing" in weapon.traits else edges


def critical_from(weapon: Weapon) -> int:
    return max(2, 20 - weapon.traits.get("keen", 0))


def _is_outsized(ship: Ship, weapon: Weapon, target: Ship) -> bool:
    huge = FRAMES["huge"].rank
    return weapon.category == "secondary" and ship.sheet.frame.rank >= huge > target.sheet.frame.rank


def mode_of(weapon: Weapon, mode: Mode | None) -> Mode:
    if mode and mode not in weapon.modes:
        raise Refusal(f"{weapon.name} has no {mode} mode. It fires as {listed(weapon.modes, 'or')}.")
    return mode or weapon.modes[0]


def require_call(encounter: Encounter, ship: Ship, target: Ship, system: str) -> None:
    require_breakable(target, system)
    if encounter.impairment(ship, "sensors") == MAJOR_DAMAGE:
        raise Refusal(f"{ship.name} can call no shots with sensors at Major Damage. Repair them first.")
    if system not in target.exposed:
        if target.id not in ship.crosshairs:
            contests = ship.kind == "full" and encounter.rules.gambits != "off"
            remedy = "Win a contest, or Push It" if contests else "The GM can waive that with /gm expose"
            raise Refusal(f"A called shot needs Crosshairs on {target.name}. {remedy}.")
        if _CALLED_SHOT in ship.orders.done:
            raise Refusal(f"{ship.name} has made its one called shot this round. Fire with no system.")


@dataclass(slots=True)
class Shot:
    """A shot that has been lined up. Calling it fires it."""

    encounter: Encounter
    ship: Ship
    member: Crewmember
    index: int
    mode: Mode
    target: Ship
    system: str | None
    on_crit: str | None
    edge: Edge | None
    bonus: str | None

    @property
    def weapon(self) -> Weapon:
        return self.ship.sheet.weapons[self.index]

    @property
    def name(self) -> str:
        return self.ship.sheet.weapon_names[self.index]

    @property
    def is_called(self) -> bool:
        """Aimed at a system that the weapon would not hit by itself."""
        return self.system is not None and self.system != self.weapon.system

    @property
    def is_blocked(self) -> bool:
        """A called shot that the target's shields would take as an ordinary hit."""
        return (
            self.is_called
            and self.system not in self.target.exposed
            and self.encounter.shields_up(self.target)
        )

    def checked(self) -> "Shot":
        encounter, ship, weapon, target = self.encounter, self.ship, self.weapon, self.target
        if self.name in ship.orders.fired:
            raise Refusal(f"{self.name} has fired this round. Choose another weapon.")
        left, needed = ship.rounds_left(self.index), weapon.rounds_for(self.mode)
        if left is not None and left < needed:
            raise Refusal(
                f"{self.name} has {left} of the {needed} ammunition that it needs. A refit reloads it."
            )
        # With no gambits there is no Gain Traction, and position is the table's to judge.
        if weapon.needs_traction and encounter.rules.gambits != "off" and not ship.has(TRACTION, target.id):
            remedy = "first" if ship.kind == "full" else "and a minor ship makes none. Use another weapon"
            raise Refusal(
                f"{self.name} is positional: it needs a Gain Traction gambit on {target.name} {remedy}."
            )
        if _is_outsized(ship, weapon, target) and target.sheet.frame.rank < FRAMES["medium"].rank:
            raise Refusal(f"{self.name} cannot track a ship as small as {target.name}. Use a primary weapon.")
        if self.on_crit and self.on_crit != EXTRA_DICE:
            require_breakable(target, self.on_crit)
        if self.system and self.is_called:
            require_call(encounter, ship, target, self.system)
            if self.weapon.save_for(self.mode):
                raise Refusal(
                    f"A called shot is an attack roll, and {self.name} forces a save. Use another weapon."
                )
        return self

    def attack(self) -> D20Roll:
        attack = attack_roll(self.encounter, self.ship, self.member, self.weapon, self.mode, self.target)
        return attack.aided(self.edge, self.bonus)

    def save(self, attack: D20Roll, ability: Ability) -> D20Roll:
        save = throw(self.encounter, self.target, SAVES[ability]).hindered(None, self.bonus)
        save.effects += edges_on_save(attack, self.weapon)
        larger_by = self.target.sheet.frame.rank - self.ship.sheet.frame.rank
        if self.weapon.is_guided and abs(larger_by) >= 2:
            save.effects.append(_LUMBERING if larger_by > 0 else _NIMBLE)
        return save

    def chance(self) -> float:
        """Of a hit, or of the target failing its save."""
        attack = self.attack()
        if ability := self.weapon.save_for(self.mode):
            return 1 - self.save(attack, ability).chance(save_dc(attack, self.weapon))
        needed = min(self.target.defense - attack.modifier, critical_from(self.weapon))
        return chance_of_face(max(2, needed), attack.edge)

    def __call__(self, step: Step) -> None:
        ship, weapon, target = self.ship, self.weapon, self.target
        attack = self.attack()
        ship.orders.acted.append(self.member.place)
        ship.orders.fired.append(self.name)
        if weapon.magazine is not None:
            fired = ship.condition.rounds_fired
            fired[self.name] = fired.get(self.name, 0) + weapon.rounds_for(self.mode)
        if step.encounter.rules.gambits == "off" and target.status == "fighting":
            # Nobody declares at such a table, so the last target is the default for the next shot.
            ship.mark = target.id
        give_away(step, ship)
        if ability := weapon.save_for(self.mode):
            self._force_save(step, attack, ability)
            return
        called = self.system if self.is_called and not self.is_blocked else None
        if self.is_blocked:
            step.tell("{}'s shields are up, so this is an ordinary shot and not a called one.", target)
        elif called and called not in target.exposed:
            ship.orders.done.append(_CALLED_SHOT)
        self._judge(step, attack.roll(step), called)

    def _label(self) -> Secret:
        mode = "" if self.mode == "normal" else f" ({self.mode})"
        return Secret(self.ship.id, f" {self.name}{mode}")

    def _judge(self, step: Step, roll: Roll, called: str | None) -> None:
        ship, target = self.ship, self.target
        critical = roll.natural >= critical_from(self.weapon)
        landed = critical or (roll.natural > 1 and roll.total >= target.defense)
        step.tell(
            "{} {} fires{} at {}{}: {}{}, **{}**.",
            _STRUCK if landed else _MISSED,
            *(ship, self._label(), target, f"'s {called}" if called else "", roll),
            Secret(target.id, f" against Defense {target.defense}"),
            "critical hit" if critical else "hit" if landed else "miss",
        )
        hit = Hit(ship, target, self.weapon, self.mode)
        if not landed:
            return
        if called:
            land(step, replace(hit, system=called, damages=critical))
        elif not critical:
            land(step, hit)
        elif self.on_crit is None and breakable(target):
            step.encounter.ask(ship, target.id, self.member.place, self.weapon)
        else:
            land_critical(step, hit, self.on_crit or EXTRA_DICE)

    def _force_save(self, step: Step, attack: D20Roll, ability: Ability) -> None:
        ship, target, weapon = self.ship, self.target, self.weapon
        dc, save = save_dc(attack, weapon), self.save(attack, ability)
        # A flat bonus to hit does nothing here, so it waits for an attack roll.
        ship.lose(effect for effect in attack.effects if effect.once and effect.edge)
        roll = save.roll(step)
        saved = roll.beats(dc)
        step.tell(
            "{} {} fires{} at {}. Its {}: {}{}, **{}**.",
            _MISSED if saved else _STRUCK,
            *(ship, self._label(), target, save.label, roll, Secret(ship.id, f" against DC {dc}")),
            "success" if saved else "failure",
        )
        if not saved or (self.mode == "normal" and weapon.on_save == "half"):
            land(step, Hit(ship, target, weapon, self.mode, saved=saved))


def land_critical(step: Step, hit: Hit, answer: str) -> None:
    land(step, replace(hit, doubled=True) if answer == EXTRA_DICE else replace(hit, system=answer))
