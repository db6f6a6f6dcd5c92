"""What damage does to shields and Hull, and mending them."""

from dataclasses import replace
from functools import cache, partial

from bot.rules.combat.blows import Blow
from bot.rules.features.amendments import best_case
from bot.rules.features.applied import Applied, Quantity, figure_from, spend, total_of
from bot.rules.features.causes import Cause
from bot.rules.features.context import Context
from bot.rules.features.reactions import interruptions
from bot.rules.rolls.pools import roll_bonuses, roll_quantity
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.sheet import MAX_POINTS
from bot.rules.ships.ship import Ship
from bot.rules.ships.status import set_status
from bot.rules.step import Step
from bot.rules.story.noting import note_damage
from bot.rules.terms import DamageType
from bot.rules.visibility.events import Damaged, Secret, hull_of, shields_of

HARMLESS = ("poison", "psychic", "sonic")


@cache
def damage_tags(kind: DamageType, *, hit: bool, critical: bool = False) -> tuple[str, ...]:
    tags = ("damage", f"{kind} damage", "hit damage") if hit else ("damage", f"{kind} damage")
    return (*tags, "critical damage") if critical else tags


def reduction_of(at: Context) -> int:
    """A figure that the sheet states is final."""
    sheet = at.ship.sheet
    if not (applied := at.modifiers(("damage reduction",))):
        return sheet.reduction
    figure, bonuses = figure_from(sheet.reduction, applied)
    return (figure if sheet.damage_reduction is None else sheet.reduction) + total_of(bonuses)


def _after_features(step: Step, at: Context, blow: Blow, tags: tuple[str, ...]) -> list[Applied]:
    purpose = step.dice.purpose(at.ship.id, "damage taken")
    if applied := at.modifiers(tags, against=True):
        roll_bonuses(step, purpose, applied)
        spend(applied)
    if step.may_interrupt(at.ship):
        could_change = partial(_could_change, blow, applied)
        for given in interruptions(step, at, "takes damage", against=tags, could_change=could_change):
            applied += given
    return applied


def _could_change(blow: Blow, applied: list[Applied], given: list[Applied]) -> bool:
    at_best = [replace(each, bonus=-best_case([each], -1), dice=()) for each in given]
    return blow.split(applied + at_best).losses != blow.split(applied).losses


def take_damage(
    step: Step,
    ship: Ship,
    amount: int,
    kind: DamageType,
    *,
    by: Ship | None = None,
    member: Crewmember | None = None,
    weapon: int | None = None,
    hit: bool = False,
    only: str | None = None,
    cause: Cause | None = None,
    spares: bool = False,
) -> None:
    """`hit` is by attack roll, the only damage that armor reduces. `only` keeps it to Hull or shields.

    What `spares` a ship disables it, and never destroys it.
    """
    if kind in HARMLESS:
        step.tell("↳ {} damage does nothing to {}.", kind.title(), ship)
        return
    ship.tally.taken += amount
    if by:
        by.tally.dealt += amount

    had_hull, spares = ship.hull, spares or kind == "ion"
    cause = cause.copy() if cause else Cause({"scene"})
    cause.damage_type = kind
    cause.tags.add(kind)
    cause.note(at_0_hull=not had_hull, spared=spares)
    at = Context(step.encounter, ship, by, amount=amount, cause=cause)
    if cause.spent and weapon is not None:
        # What the shot's roll has used up still counts against its damage.
        at.using = tuple(cause.spent_by(ship))
    was_shielded = only != "hull" and at.shields_up
    blow = Blow(ship, amount, kind, reduction_of(at) if hit else 0, was_shielded, only in (None, "hull"))
    is_open = kind != "true" and amount
    split = blow.split(_after_features(step, at, blow, damage_tags(kind, hit=hit)) if is_open else [])
    leftover = split.take(ship)
    note_damage(step, ship, amount, by, member, had=had_hull)

    if step.is_read:
        note = Secret(ship.id, f" ({', '.join(split.notes)})" if split.notes else "")
        hurt = Damaged(ship, amount, sum(split.losses), kind, note, standing_of(step, ship))
        step.tell("↳ {} takes {} {} damage{}: {}", ship, amount, kind, note, hurt.standing, gist=hurt)
    if amount:
        step.set_off(at, "takes damage")
    if was_shielded and step.may_set_off(ship, "shields reach 0") and not at.shields_up:
        step.set_off(at, "shields reach 0")
    if ship.hull == 0:
        if had_hull:
            fleet = step.encounter.ships.values()
            cause.marks = tuple((each.id, ship.id) for each in fleet if each.mark == ship.id)
            cause.crosshairs = tuple((each.id, ship.id) for each in fleet if ship.id in each.crosshairs)
            step.set_off(at, "hull reaches 0")
        if had_hull and by:
            step.set_off(
                Context(step.encounter, by, ship, weapon_id=weapon, amount=amount, cause=cause), "destroys"
            )
        _go_down(step, ship, leftover, spares=spares)


def _go_down(step: Step, ship: Ship, leftover: int, *, spares: bool) -> None:
    if not spares and leftover >= ship.sheet.max_hull:
        set_status(step, ship, "destroyed")
    elif ship.status != "disabled":
        set_status(step, ship, "disabled" if ship.aboard.has_player or spares else "destroyed")


def _regained(step: Step, ship: Ship, tag: str, most: int, lost: int, amount: int) -> int:
    """What is still lost afterwards. A feature can lower the maximum."""
    out_of_reach = most - Context(step.encounter, ship).total(tag, most)
    return max(0, min(lost, out_of_reach), lost - amount)


def standing_of(step: Step, ship: Ship) -> Secret:
    hull, shields = hull_of(ship), shields_of(ship, Context(step.encounter, ship).shields_up)
    return Secret(
        ship.id,
        ", ".join(filter(None, (shields.words, hull.words))),
        ", ".join(filter(None, (shields.instead, hull.instead))),
    )


def _tell_standing(step: Step, words: str, ship: Ship) -> None:
    if step.is_read:
        step.tell(words, ship, standing_of(step, ship))


def regain_hull(step: Step, ship: Ship, amount: int) -> None:
    condition = ship.condition
    condition.hull_lost = _regained(step, ship, "max hull", ship.sheet.max_hull, condition.hull_lost, amount)
    if step.is_read:
        step.tell("↳ {}: {}", ship, hull_of(ship))
    if ship.status in ("disabled", "destroyed") and ship.hull:
        set_status(step, ship, "fighting")


def regain_shields(step: Step, ship: Ship, amount: int, *, unasked: bool = False) -> None:
    most, condition = ship.sheet.max_shields, ship.condition
    if not most:
        step.tell("↳ {} has no shields to regain.", ship)
        return
    condition.shields_lost = _regained(step, ship, "max shields", most, condition.shields_lost, amount)
    # Under an arrow, it would read as a result of the last ship's last shot.
    words = "{} regains shields as its turn starts: {}" if unasked else "↳ {} regains shields: {}"
    _tell_standing(step, words, ship)


def gain_temporary_shields(step: Step, ship: Ship, amount: int) -> None:
    """They do not add up: the larger stands."""
    ship.temporary_shields = max(ship.temporary_shields, min(amount, MAX_POINTS))
    _tell_standing(step, "↳ {}: {}", ship)


def mend(step: Step, ship: Ship, what: str, amount: int) -> None:
    """By a feature, which another can forbid."""
    if what == "temporary shields":
        gain_temporary_shields(step, ship, amount)
    elif what == "temporary hull":
        ship.temporary_hull = max(ship.temporary_hull, min(amount, MAX_POINTS))
        step.tell("↳ {}: {}", ship, hull_of(ship))
    elif Context(step.encounter, ship).ban("mending" if what == "hull" else "regeneration"):
        step.tell("↳ {} cannot regain {} just now.", ship, "Hull" if what == "hull" else what)
    else:
        (regain_hull if what == "hull" else regain_shields)(step, ship, amount)


def spend_hull_die(step: Step, ship: Ship) -> None:
    ship.condition.hull_dice_spent += 1
    die = Quantity(((1, ship.sheet.frame.die),), [("Constitution", ship.sheet.modifiers["con"])])
    applied = Context(step.encounter, ship, cause=Cause({"hull dice"})).modifiers(("mending",))
    rolled = roll_quantity(step, ship, "Hull Die", die, applied)
    step.tell("↳ {} spends a Hull Die: {}", ship, rolled)
    regain_hull(step, ship, rolled.total)
