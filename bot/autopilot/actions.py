"""A ship's turn, one crewmember at a time: a shot, or an action that is worth more than the worst shot."""

from collections.abc import Iterator

from bot.autopilot.situation import Opponent, Situation
from bot.autopilot.targeting import Aim, aims, steadying
from bot.rules.encounter import AUTOMATIC
from bot.rules.engine import why_not
from bot.rules.features.attempts import Action
from bot.rules.features.effects import ESCAPE, IONIZED, LOCK
from bot.rules.round.gambit_phase import PASS
from bot.rules.step import Move
from bot.rules.terms import DAMAGED, MAJOR_DAMAGE

_Job = tuple[float, Action]
"""An action, and what it is worth if it works, in points of damage."""

# What mending a step is worth, in rounds of the ship's own fire.
_REPAIRS = {
    ("weapons", DAMAGED): 1.0,
    ("weapons", MAJOR_DAMAGE): 2.0,
    ("sensors", MAJOR_DAMAGE): 1.0,
    ("propulsion", DAMAGED): 0.25,
    ("propulsion", MAJOR_DAMAGE): 0.3,
    ("shields", DAMAGED): 0.4,
    ("shields", MAJOR_DAMAGE): 0.8,
}
# Mending is counted below harming, or a lone pilot would spend the fight patching and never end it.
_MENDING = 0.6
_EVEN_CHANCE = 0.5
_CHORE = 0.2


def take_turn(situation: Situation) -> Move:
    ship = situation.ship
    foe, shots = _best_shots(situation)
    # Actions come before shots, which they may help; so once firing has begun, they have had their say.
    if not (shots and ship.orders.fired):
        members = len(ship.idle_crew)
        forgone = shots[members - 1].worth if members <= len(shots) else 0
        if action := _best_action(situation, _jobs(situation, foe, shots[: members - 1]), forgone):
            return action
    return shots[0].attack(situation, foe) if foe and shots else Action(ship.id, PASS)


def _best_shots(situation: Situation) -> tuple[Opponent | None, list[Aim]]:
    for foe in situation.targets:
        shots = aims(situation, foe)
        if shots and why_not(situation.encounter, shots[0].attack(situation, foe), AUTOMATIC) is None:
            return foe, shots
    return next(iter(situation.targets), None), []


def _best_action(situation: Situation, jobs: Iterator[_Job], to_beat: float) -> Action | None:
    choice = None
    for gain, action in sorted(jobs, key=lambda job: -job[0]):
        if gain <= to_beat:
            break
        preview = situation.view.preview(action.ship, action)
        chance = _EVEN_CHANCE if preview.chance is None else preview.chance
        # These two spend their die and regain something however the check goes.
        worth = gain * ((2 + chance) / 3 if action.name in ("Patch", "Regenerate") else chance)
        if preview.refusal is None and worth > to_beat:
            choice, to_beat = action, worth
    return choice


def _jobs(situation: Situation, foe: Opponent | None, shots: list[Aim]) -> Iterator[_Job]:
    """`shots` are those that would still be fired. An action that is not named here is left to people."""
    firepower = max(1, foe.ours.firepower if foe else 0)
    yield from _upkeep(situation, firepower)
    yield from _errands(situation, firepower)
    if foe:
        yield from _support(situation, foe, shots)


def _upkeep(situation: Situation, firepower: float) -> Iterator[_Job]:
    ship, condition = situation.ship, situation.ship.condition
    die = (ship.sheet.frame.die + 1) / 2
    for system, level in condition.systems.items():
        rounds = _REPAIRS.get((system, situation.encounter.impairment(ship, system)), 0)
        if system == "propulsion" and situation.is_fleeing:
            rounds = level + 1
        yield max(_CHORE, rounds * firepower), Action(ship.id, "Repair", system=system)
    if ship.has(IONIZED):
        yield _REPAIRS["weapons", DAMAGED] * firepower, Action(ship.id, "Purge")
    patch = max(1, die + ship.sheet.modifiers["con"])
    if ship.hull_dice and condition.hull_lost >= patch:
        yield _MENDING * patch, Action(ship.id, "Patch")
    if ship.sheet.max_shields:
        # Shields that are up regenerate by themselves, and get more from each die that way.
        if not ship.shields and ship.shield_dice:
            yield _MENDING * die, Action(ship.id, "Regenerate")
        if not ship.temporary_shields:
            yield _MENDING * min(die, situation.incoming), Action(ship.id, "Boost shields")


def _errands(situation: Situation, firepower: float) -> Iterator[_Job]:
    ship = situation.ship
    if len(situation.targets) < len(situation.foes):
        yield _CHORE if situation.targets else firepower, Action(ship.id, "Search")
    for objective in situation.open_objectives:
        # Where it is the way to win, it comes before all but the guns.
        decisive = situation.is_escort or situation.is_chased
        yield firepower / 2 if decisive else 3 * _CHORE, Action(ship.id, "Scenario", objective=objective)
    if any(effect.name == ESCAPE for effect in ship.effects):
        yield firepower / 4, Action(ship.id, "Boost engines")


def _support(situation: Situation, foe: Opponent, shots: list[Aim]) -> Iterator[_Job]:
    ship, target = situation.ship, foe.seen.id
    if shots and not ship.has(LOCK, target) and not ship.has("Ready Fire"):
        yield steadying(shots), Action(ship.id, "Lock", target)
    if shots and not ship.has("Boost weapons"):
        yield shots[0].gun.damage / 5, Action(ship.id, "Boost weapons")
    if foe.theirs.broadside and foe.seen.kind != "target" and "Interference" not in foe.seen.effects:
        gun = foe.theirs.broadside[0]
        yield gun.mean[None] - gun.mean["disadvantage"], Action(ship.id, "Interfere", target)
    blow = ship.sheet.ram_pool.mean
    if situation.view.rules.gambits == "off" and situation.encounter.shields_up(ship) and ship.hull > blow:
        yield blow / 2, Action(ship.id, "Ram", target)
