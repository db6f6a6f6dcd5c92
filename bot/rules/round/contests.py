"""The tactical contest, and Crosshairs."""

from bot.rules.combat.damage import roll_pool, take_damage
from bot.rules.combat.hiding import give_away
from bot.rules.dice import parse_pool
from bot.rules.encounter import Obstacle
from bot.rules.features.effects import ESCAPE
from bot.rules.rolls.d20 import D20Roll, throw
from bot.rules.ships.ship import Ship
from bot.rules.step import Step


def gain_crosshairs(step: Step, ship: Ship, target: Ship | Obstacle) -> None:
    """Crosshairs is held on one participant, and never both ways."""
    if isinstance(target, Ship) and ship.id in target.crosshairs:
        target.crosshairs.remove(ship.id)
    if target.id not in ship.crosshairs:
        ship.crosshairs.append(target.id)
    step.tell("🎯 **{} has Crosshairs on {}**", ship, target)
    asked = any(choice.ship == ship.id and not choice.weapon for choice in step.encounter.choices)
    if ship.has(ESCAPE, target.id) and not asked:
        step.encounter.ask(ship, target.id, ship.pilot.place)


def roll_contests(step: Step) -> None:
    encounter = step.encounter
    held = {(ship.id, target) for ship in encounter.ships.values() for target in ship.crosshairs}
    for ship in encounter.ships.values():
        ship.crosshairs = []
    settled = set()
    for ship in encounter.in_order:
        if ship.mark is None or ship.id in settled:
            continue
        target = encounter.participant(ship.mark)
        if isinstance(target, Obstacle):
            _run_obstacle(step, ship, target)
        elif target.mark == ship.id:
            settled.add(target.id)
            _duel(step, ship, target, held)
        else:
            step.tell("{} pursues {}, with no contest.", ship, target, weight="detail")


def _enter(step: Step, ship: Ship) -> D20Roll:
    """What waited for this contest is spent by it, rolled or not."""
    speed = throw(step.encounter, ship, "speed", contest=True)
    ship.lose(effect for effect in speed.effects if effect.once and "contest" in effect.on)
    ship.tally.contests += 1
    if speed.fails:
        step.tell("{} forfeits the contest.", ship)
    return speed


def _win(step: Step, ship: Ship, target: Ship | Obstacle) -> None:
    ship.tally.contests_won += 1
    give_away(step, ship)
    gain_crosshairs(step, ship, target)


def _duel(step: Step, first: Ship, second: Ship, held: set[tuple[int, int]]) -> None:
    throws = _enter(step, first), _enter(step, second)
    if throws[0].fails and throws[1].fails:
        step.tell("Neither {} nor {} has Crosshairs.", first, second)
        return
    forfeited = throws[0].fails or throws[1].fails
    scores = [(not speed.fails, False) if forfeited else _score(step, speed) for speed in throws]
    if scores[0] != scores[1]:
        _win(step, *((first, second) if scores[0] > scores[1] else (second, first)))
        return
    for ship, other in ((first, second), (second, first)):
        if (ship.id, other.id) in held:
            # Keeping it is no gain, so it opens no escape.
            ship.crosshairs.append(other.id)
            step.tell("🎯 A tie, so things stay as they were: **{} has Crosshairs on {}**", ship, other)
            return
    step.tell("A tie, so things stay as they were: neither {} nor {} has Crosshairs.", first, second)


def _score(step: Step, speed: D20Roll) -> tuple[int, bool]:
    roll = speed.roll(step)
    step.tell("{} rolls Speed: {}", speed.ship, roll)
    return roll.total, any(effect.wins_ties for effect in speed.effects)


def _run_obstacle(step: Step, ship: Ship, obstacle: Obstacle) -> None:
    speed = _enter(step, ship)
    if not speed.fails:
        roll = speed.roll(step)
        cleared = roll.beats(obstacle.dc)
        verdict = "success" if cleared else "failure"
        step.tell(
            "{} rolls Speed through {}: {} against DC {}, {}.", ship, obstacle, roll, obstacle.dc, verdict
        )
        if cleared:
            _win(step, ship, obstacle)
            return
    if obstacle.damage:
        damage = roll_pool(step, None, f"obstacle {ship.id}", parse_pool(obstacle.damage))
        step.tell("↳ {} strikes it: {}", obstacle, damage)
        take_damage(step, ship, damage.total, "kinetic")
