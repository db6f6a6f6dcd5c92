"""What a shot does once it lands."""

from dataclasses import dataclass

from bot.rules.combat.damage import take_damage
from bot.rules.combat.systems import breakable, worsen
from bot.rules.combat.weapon_figures import Mode, damage_of, weapon_of
from bot.rules.features.applied import spend
from bot.rules.features.context import Context
from bot.rules.rolls.pools import roll_quantity
from bot.rules.ships.ship import Ship
from bot.rules.step import Step
from bot.rules.visibility.events import PoolRoll


@dataclass(frozen=True, slots=True)
class Hit:
    at: Context
    mode: Mode
    saved: bool = False
    critical: bool = False
    doubled: bool = False
    damages: bool = True
    system: str | None = None


def roll_damage(step: Step, at: Context, mode: Mode, *, critical: bool) -> PoolRoll:
    quantity, applied = damage_of(at, mode)
    spend(applied)
    # Named for the shot, so that a reroll which turns one miss into a hit leaves the other hits their dice.
    what = f"damage {step.encounter.round}.{len(at.ship.orders.fired)}"
    return roll_quantity(step, at.ship, what, quantity, applied, doubled=critical or mode.doubled)


def land(step: Step, hit: Hit) -> None:
    at, target, weapon = hit.at, hit.at.target, weapon_of(hit.at)
    assert isinstance(target, Ship), "only a ship is fired at"
    was_disabled = target.status == "disabled"
    if hit.damages:
        damage = roll_damage(step, at, hit.mode, critical=hit.doubled)
        step.tell(
            "↳ Damage: {}{}", damage, ", halved by the save" if hit.saved else "", gist="works out the shot"
        )
        at.amount = damage.total // 2 if hit.saved else damage.total
        take_damage(
            step,
            target,
            at.amount,
            weapon.damage_type,
            by=at.ship,
            member=at.member,
            hit=hit.mode.save is None,
        )
    if hit.saved:
        return
    step.set_off(at, "hits")
    if hit.critical:
        step.set_off(at, "critical hit")
    step.set_off(at.reversed(), "is hit")
    if target.status == "destroyed":
        return
    for system in filter(None, (hit.system, weapon.system)):
        worsen(step, target, system)
    if was_disabled and (systems := breakable(step.encounter, target)):
        face = step.dice.face(step.dice.purpose(target.id, "stray hit"), len(systems))
        worsen(step, target, systems[face - 1])
