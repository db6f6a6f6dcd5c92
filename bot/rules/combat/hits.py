"""What a shot does once it lands."""

from dataclasses import dataclass

from bot.rules.combat.damage import damage_tags, take_damage
from bot.rules.combat.systems import breakable, worsen
from bot.rules.combat.weapon_figures import Mode, damage_of, weapon_of
from bot.rules.features.applied import spend
from bot.rules.features.context import Context
from bot.rules.features.reactions import interruptions
from bot.rules.rolls.pools import roll_quantity
from bot.rules.ships.ship import Ship
from bot.rules.step import Step
from bot.rules.visibility.events import PoolRoll


@dataclass(slots=True)
class Hit:
    at: Context
    mode: Mode
    saved: bool = False
    critical: bool = False
    doubled: bool = False
    damages: bool = True
    system: str | None = None


def roll_damage(step: Step, hit: Hit) -> PoolRoll:
    at, mode = hit.at, hit.mode
    quantity, applied = damage_of(at, mode, critical=hit.doubled)
    if applied:
        spend(applied)
    if at.target and not hit.saved and step.may_interrupt(at.ship):
        tags = damage_tags(weapon_of(at).damage_type, hit=mode.save is None, critical=hit.doubled)
        for given in interruptions(step, at, "deals damage", on=tags):
            applied += given
    # Named for the shot, so that a reroll which turns one miss into a hit leaves the other hits their dice.
    what = f"damage {step.encounter.round}.{len(at.ship.this_round.fired)}"
    return roll_quantity(step, at.ship, what, quantity, applied, doubled=hit.doubled or mode.doubled)


def _reach_of(damage: PoolRoll) -> str | None:
    for each in damage.modifiers:
        if each.modifier.what:
            return each.modifier.what
    return None


def _deal(step: Step, hit: Hit, target: Ship, damage: PoolRoll) -> None:
    at = hit.at
    at.amount = damage.total // 2 if hit.saved else damage.total
    take_damage(
        step,
        target,
        at.amount,
        weapon_of(at).damage_type,
        by=at.ship,
        member=at.member,
        weapon=at.weapon_id,
        hit=hit.mode.save is None,
        only=_reach_of(damage),
        cause=at.cause,
        spares=at.ban("destroying") is not None,
    )


def land(step: Step, hit: Hit, damage: PoolRoll | None = None) -> PoolRoll | None:
    """Gives the damage that it rolled, which the other ships of an area take too."""
    at, target, weapon = hit.at, hit.at.target, weapon_of(hit.at)
    assert isinstance(target, Ship), "only a ship is fired at"
    was_disabled = target.status == "disabled"
    if at.cause:
        at.cause.note(landed=not hit.saved, critical=hit.critical, saved=hit.saved)
    if hit.damages and not at.ban("damage"):
        if damage is None:
            damage = roll_damage(step, hit)
            step.tell(
                "↳ Damage: {}{}",
                damage,
                ", halved by the save" if hit.saved else "",
                gist="works out the shot",
            )
        _deal(step, hit, target, damage)
    if hit.saved:
        return damage
    step.set_off(at, "hits")
    if hit.critical:
        step.set_off(at, "critical hit")
    step.set_off_against(at, "is hit")
    if target.status == "destroyed":
        return damage
    for system in filter(None, (hit.system, weapon.system)):
        worsen(step, target, system)
    if was_disabled and (systems := breakable(step.encounter, target)) and not at.ban("stray hit"):
        face = step.dice.face(step.dice.purpose(target.id, "stray hit"), len(systems))
        worsen(step, target, systems[face - 1])
    return damage
