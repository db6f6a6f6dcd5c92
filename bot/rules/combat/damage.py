"""Rolling damage, and what it does to shields and Hull."""

from collections.abc import Sequence

from bot.rules.dice import Pool
from bot.rules.features.effects import Effect
from bot.rules.rolls.d20 import net_edge
from bot.rules.ships.ship import Ship
from bot.rules.ships.status import set_status
from bot.rules.step import Step
from bot.rules.terms import DamageType
from bot.rules.visibility.events import PoolRoll, Secret, Term, hull_of, shields_of

_SHIELDS_HALVE = ("acid", "cold", "fire", "necrotic")
_HULL_HALVES = ("ion", "lightning", "necrotic")
_HARMLESS = ("poison", "psychic", "sonic")


def roll_pool(
    step: Step,
    ship: Ship | None,
    what: str,
    pool: Pool,
    *,
    terms: Sequence[Term] = (),
    effects: Sequence[Effect] = (),
    doubled: bool = False,
) -> PoolRoll:
    """At least 1. An edge rolls the pool twice as a group; the extra dice of a doubling roll once."""
    purpose = step.dice.purpose(ship.id if ship else 0, what)
    edge = net_edge(effects)
    groups = [step.dice.pool(purpose, pool) for _ in range(2 if edge else 1)]
    groups.sort(key=sum, reverse=edge == "advantage")
    faces = groups[0] + (step.dice.pool(purpose, pool) if doubled else [])
    bonuses = [("", pool.flat), *terms]
    total = sum(faces) + sum(bonus for _, bonus in bonuses) + sum(effect.bonus for effect in effects)
    dice = "+".join(f"{count * (1 + doubled)}d{sides}" for count, sides in pool.dice)
    dropped = groups[1] if edge else []
    return PoolRoll(ship.id if ship else None, dice, faces, dropped, bonuses, list(effects), max(1, total))


def roll_hit_die(
    step: Step, ship: Ship, what: str, *, terms: Sequence[Term] = (), effects: Sequence[Effect] = ()
) -> PoolRoll:
    return roll_pool(step, ship, what, Pool(((1, ship.sheet.frame.die),), 0), terms=terms, effects=effects)


def _absorb(ship: Ship, amount: int, kind: DamageType) -> int:
    """Let the shields take what they can, and return the rest at its size before halving."""
    scale = 2 if kind in _SHIELDS_HALVE else 1
    strength = ship.temporary_shields + ship.shields
    taken = min(strength, amount // scale)
    from_temporary = min(ship.temporary_shields, taken)
    ship.temporary_shields -= from_temporary
    ship.condition.shields_lost += taken - from_temporary
    return amount - strength * scale if amount // scale > strength else 0


def take_damage(
    step: Step, ship: Ship, amount: int, kind: DamageType, *, by: Ship | None = None, hit: bool = False
) -> None:
    """`hit` is by attack roll, the only damage that armor reduces."""
    if kind in _HARMLESS:
        step.tell("↳ {} damage does nothing to {}.", kind.title(), ship)
        return
    ship.tally.taken += amount
    if by:
        by.tally.dealt += amount
    notes = []
    left = amount
    if hit and ship.sheet.plating.reduction:
        left = max(1, amount - ship.sheet.plating.reduction)
        notes.append(f"armor stops {amount - left}")
    if step.encounter.shields_up(ship):
        left = _absorb(ship, left, kind)
        if kind in _SHIELDS_HALVE:
            notes.append("shields halve it")
    if left and kind in _HULL_HALVES:
        left //= 2
        notes.append("the hull halves it")
    leftover = left - ship.hull
    ship.condition.hull_lost += min(left, ship.hull)
    note = Secret(ship.id, f" ({', '.join(notes)})" if notes else "")
    step.tell("↳ {} takes {} {} damage{}: {}", ship, amount, kind, note, standing_of(step, ship))
    if ship.hull == 0:
        _go_down(step, ship, kind, leftover)


def standing_of(step: Step, ship: Ship) -> Secret:
    hull, shields = hull_of(ship), shields_of(ship, step.encounter.shields_up(ship))
    return Secret(
        ship.id,
        ", ".join(filter(None, (shields.words, hull.words))),
        ", ".join(filter(None, (shields.instead, hull.instead))),
    )


def _go_down(step: Step, ship: Ship, kind: DamageType, leftover: int) -> None:
    if kind != "ion" and leftover >= ship.sheet.max_hull:
        set_status(step, ship, "destroyed")
    elif ship.status != "disabled":
        set_status(step, ship, "disabled" if ship.aboard.has_player or kind == "ion" else "destroyed")


def regain_hull(step: Step, ship: Ship, amount: int) -> None:
    ship.condition.hull_lost = max(0, ship.condition.hull_lost - amount)
    step.tell("↳ {}: {}", ship, hull_of(ship))
    if ship.status == "disabled" and ship.hull:
        set_status(step, ship, "fighting")


def regain_shields(step: Step, ship: Ship, amount: int, *, unasked: bool = False) -> None:
    ship.condition.shields_lost = max(0, ship.condition.shields_lost - amount)
    # Under an arrow, it would read as a result of the last ship's last shot.
    words = "{} regains shields as its turn starts: {}" if unasked else "↳ {} regains shields: {}"
    step.tell(words, ship, standing_of(step, ship))


def spend_hull_die(step: Step, ship: Ship, effects: Sequence[Effect] = ()) -> None:
    ship.condition.hull_dice_spent += 1
    terms = [("Constitution", ship.sheet.modifiers["con"])]
    die = roll_hit_die(step, ship, "Hull Die", terms=terms, effects=effects)
    step.tell("↳ {} spends a Hull Die: {}", ship, die)
    regain_hull(step, ship, die.total)
