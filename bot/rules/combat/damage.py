"""What damage does to shields and Hull, and mending them."""

from typing import Literal

from bot.rules.features.applied import Applied, Quantity, spend
from bot.rules.features.context import Context
from bot.rules.features.reactions import interruptions
from bot.rules.rolls.pools import roll_bonuses, roll_quantity
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import Ship
from bot.rules.ships.status import set_status
from bot.rules.step import Step
from bot.rules.story.noting import note_damage
from bot.rules.terms import DamageType
from bot.rules.visibility.events import Damaged, Secret, hull_of, shields_of

SHIELDS_HALVE = ("acid", "cold", "fire", "necrotic")
HULL_HALVES = ("ion", "lightning", "necrotic")
HARMLESS = ("poison", "psychic", "sonic")


def damage_tags(kind: DamageType, *, hit: bool) -> tuple[str, ...]:
    return ("damage", f"{kind} damage", "hit damage") if hit else ("damage", f"{kind} damage")


def _absorb(ship: Ship, amount: int, kind: DamageType) -> int:
    """Let the shields take what they can, and return the rest at its size before halving."""
    scale = 2 if kind in SHIELDS_HALVE else 1
    strength = ship.temporary_shields + ship.shields
    taken = min(strength, amount // scale)
    from_temporary = min(ship.temporary_shields, taken)
    ship.temporary_shields -= from_temporary
    ship.condition.shields_lost += taken - from_temporary
    return amount - strength * scale if amount // scale > strength else 0


def _after_features(step: Step, at: Context, tags: tuple[str, ...], notes: list[str]) -> int:
    """Bonuses count first, and resistance halves once, whatever its sources."""
    applied: list[Applied] = at.modifiers(tags, against=True)
    roll_bonuses(step, step.dice.purpose(at.ship.id, "damage taken"), applied)
    spend(applied)
    for given in interruptions(step, at, "takes damage", against=tags):
        applied += given
    left = max(0, at.amount + sum(each.bonus for each in applied))
    notes += [
        f"{each.name} {'adds' if each.bonus > 0 else 'stops'} {abs(each.bonus)}"
        for each in applied
        if each.bonus
    ]
    if immune := next((each for each in applied if each.modifier.ban), None):
        notes.append(f"{immune.name} stops it all")
        return 0
    if resistant := next((each for each in applied if each.modifier.resist), None):
        notes.append(f"{resistant.name} halves it")
        return left // 2
    return left


def take_damage(
    step: Step,
    ship: Ship,
    amount: int,
    kind: DamageType,
    *,
    by: Ship | None = None,
    member: Crewmember | None = None,
    hit: bool = False,
    only: str | None = None,
) -> None:
    """`hit` is by attack roll, the only damage that armor reduces. `only` keeps it to Hull or shields."""
    if kind in HARMLESS:
        step.tell("↳ {} damage does nothing to {}.", kind.title(), ship)
        return
    ship.tally.taken += amount
    if by:
        by.tally.dealt += amount

    at, had_hull = Context(step.encounter, ship, by, amount=amount), ship.hull
    notes: list[str] = []
    left = (
        amount
        if kind == "true" or not amount
        else _after_features(step, at, damage_tags(kind, hit=hit), notes)
    )
    if hit and left and ship.sheet.reduction:
        stopped = min(left - 1, ship.sheet.reduction)
        left -= stopped
        notes.append(f"armor stops {stopped}")
    if was_shielded := only != "hull" and at.shields_up:
        left = _absorb(ship, left, kind)
        if kind in SHIELDS_HALVE:
            notes.append("shields halve it")
    if only not in (None, "hull"):
        left = 0
    if left and kind in HULL_HALVES:
        left //= 2
        notes.append("the hull halves it")
    leftover = left - ship.hull
    ship.condition.hull_lost += min(left, ship.hull)
    note_damage(step, ship, amount, by, member, had=had_hull)

    note = Secret(ship.id, f" ({', '.join(notes)})" if notes else "")
    hurt = Damaged(ship, amount, kind, note, standing_of(step, ship))
    step.tell("↳ {} takes {} {} damage{}: {}", ship, amount, kind, note, hurt.standing, gist=hurt)
    if amount:
        step.set_off(at, "takes damage")
    if was_shielded and not at.shields_up:
        step.set_off(at, "shields reach 0")
    if ship.hull == 0:
        if had_hull:
            step.set_off(at, "hull reaches 0")
        if had_hull and by:
            step.set_off(Context(step.encounter, by, ship), "destroys")
        _go_down(step, ship, kind, leftover)


def standing_of(step: Step, ship: Ship) -> Secret:
    hull, shields = hull_of(ship), shields_of(ship, Context(step.encounter, ship).shields_up)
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
    if ship.status in ("disabled", "destroyed") and ship.hull:
        set_status(step, ship, "fighting")


def regain_shields(step: Step, ship: Ship, amount: int, *, unasked: bool = False) -> None:
    ship.condition.shields_lost = max(0, ship.condition.shields_lost - amount)
    # Under an arrow, it would read as a result of the last ship's last shot.
    words = "{} regains shields as its turn starts: {}" if unasked else "↳ {} regains shields: {}"
    step.tell(words, ship, standing_of(step, ship))


def gain_temporary_shields(step: Step, ship: Ship, amount: int) -> None:
    """They do not add up: the larger stands."""
    ship.temporary_shields = max(ship.temporary_shields, amount)
    step.tell("↳ {}: {}", ship, standing_of(step, ship))


def mend(step: Step, ship: Ship, what: Literal["hull", "shields", "temporary shields"], amount: int) -> None:
    """By a feature, which another can forbid."""
    if what == "temporary shields":
        gain_temporary_shields(step, ship, amount)
    elif Context(step.encounter, ship).ban("mending" if what == "hull" else "regeneration"):
        step.tell("↳ {} cannot regain {} just now.", ship, "Hull" if what == "hull" else what)
    else:
        (regain_hull if what == "hull" else regain_shields)(step, ship, amount)


def spend_hull_die(step: Step, ship: Ship) -> None:
    ship.condition.hull_dice_spent += 1
    die = Quantity(((1, ship.sheet.frame.die),), [("Constitution", ship.sheet.modifiers["con"])])
    rolled = roll_quantity(step, ship, "Hull Die", die)
    step.tell("↳ {} spends a Hull Die: {}", ship, rolled)
    regain_hull(step, ship, rolled.total)
