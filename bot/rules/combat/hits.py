"""What a shot does once it lands."""

from dataclasses import dataclass

from bot.rules.combat.damage import roll_pool, take_damage
from bot.rules.combat.systems import breakable, worsen
from bot.rules.features.effects import IONIZED, Effect
from bot.rules.rolls.d20 import effects_on, throw
from bot.rules.ships.ship import Ship
from bot.rules.ships.weapons import Mode, Weapon
from bot.rules.step import Step
from bot.rules.visibility.events import PoolRoll, Term

ION_DC = 13
_ION_ROUNDS = 10
_LARGER = Effect("larger than the attacker", edge="advantage")


@dataclass(frozen=True, slots=True)
class Hit:
    ship: Ship
    target: Ship
    weapon: Weapon
    mode: Mode = "normal"
    saved: bool = False
    doubled: bool = False
    damages: bool = True
    system: str | None = None


def damage_terms(ship: Ship, weapon: Weapon, mode: Mode) -> list[Term]:
    strength = ship.sheet.modifiers["str"]
    heavy = "heavy" in weapon.traits and not weapon.save_for(mode)
    return [
        ("Strength", 0 if weapon.is_ordnance else strength),
        ("heavy", max(1, (strength + 1) // 2) if heavy else 0),
        ("damage bonus", ship.sheet.bonuses.get("damage", 0) + weapon.damage_bonus),
    ]


def roll_damage(step: Step, ship: Ship, weapon: Weapon, mode: Mode, *, critical: bool) -> PoolRoll:
    effects = effects_on(step.encounter, ship, ("damage",))
    ship.lose(effect for effect in effects if effect.once)
    # Named for the shot, so that a reroll which turns one miss into a hit leaves the other hits their dice.
    what = f"damage {step.encounter.round}.{len(ship.orders.fired)}"
    terms, doubled = damage_terms(ship, weapon, mode), critical or mode == "rapid"
    return roll_pool(step, ship, what, weapon.pool, terms=terms, effects=effects, doubled=doubled)


def land(step: Step, hit: Hit) -> None:
    ship, target, weapon = hit.ship, hit.target, hit.weapon
    was_disabled = target.status == "disabled"
    if hit.damages:
        damage = roll_damage(step, ship, weapon, hit.mode, critical=hit.doubled)
        step.tell("↳ Damage: {}{}", damage, ", halved by the save" if hit.saved else "")
        amount = damage.total // 2 if hit.saved else damage.total
        take_damage(step, target, amount, weapon.damage_type, by=ship, hit=not weapon.save_for(hit.mode))
    if hit.saved or target.status == "destroyed":
        return
    for system in filter(None, (hit.system, weapon.system)):
        worsen(step, target, system)
    if was_disabled and (systems := breakable(target)):
        face = step.dice.face(step.dice.purpose(target.id, "stray hit"), len(systems))
        worsen(step, target, systems[face - 1])
    if "ionizing" in weapon.traits and target.status == "fighting":
        _ionize(step, ship, target)


def _ionize(step: Step, ship: Ship, target: Ship) -> None:
    save = throw(step.encounter, target, "con save")
    if target.sheet.frame.rank > ship.sheet.frame.rank:
        save.effects.append(_LARGER)
    roll = save.roll(step)
    verdict = "it shrugs off the charge" if roll.beats(ION_DC) else "it is ionized"
    step.tell("↳ {}'s Constitution save: {} against DC {}, {}.", target, roll, ION_DC, verdict)
    if not roll.beats(ION_DC):
        last_round = step.encounter.round + _ION_ROUNDS - 1
        target.gain(Effect(IONIZED, ("attack", "check"), "disadvantage", last_round=last_round))
