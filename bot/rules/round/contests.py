"""The tactical contest, and Crosshairs."""

from bot.rules.combat.damage import take_damage
from bot.rules.combat.hiding import give_away
from bot.rules.dice import parse_pool
from bot.rules.encounter import Encounter, Obstacle
from bot.rules.features.applied import Quantity, spend
from bot.rules.features.causes import Cause
from bot.rules.features.context import Context
from bot.rules.rolls.d20 import D20Roll, gather_roll
from bot.rules.rolls.pools import roll_quantity
from bot.rules.ships.ship import Ship
from bot.rules.step import Step
from bot.rules.story.noting import note_roll
from bot.rules.visibility.events import Roll


def at_the_helm(encounter: Encounter, ship: Ship) -> Context:
    return Context(encounter, ship, encounter.participant(ship.mark) if ship.mark else None, ship.pilot)


def gain_crosshairs(
    step: Step, ship: Ship, target: Ship | Obstacle, total: int = 0, cause: Cause | None = None
) -> None:
    """Crosshairs is held on one participant, and never both ways."""
    if isinstance(target, Ship) and ship.id in target.crosshairs:
        target.crosshairs.remove(ship.id)
    if target.id not in ship.crosshairs:
        ship.crosshairs.append(target.id)
    step.tell("🎯 **{} has Crosshairs on {}**", ship, target)
    # Of its cause, only what the ship had going in: the rest would pass for that of what is set off.
    had = cause and Cause(set(), unseen=cause.unseen, spent=cause.spent)
    step.set_off_for(ship, "gains crosshairs", target, total, had)


def roll_contests(step: Step) -> None:
    encounter = step.encounter
    held = {(ship.id, target) for ship in encounter.ships.values() for target in ship.crosshairs}
    # Gathered first, as a modifier may depend on who held Crosshairs going in.
    speeds = {
        ship.id: gather_roll(at_the_helm(encounter, ship), "speed", also=("contest",))
        for ship in encounter.in_order
        if _has_contest(encounter, ship)
    }
    for ship in encounter.ships.values():
        ship.crosshairs = []
    settled = set()
    for ship in encounter.in_order:
        if ship.mark is None or ship.id in settled:
            continue
        target = encounter.participant(ship.mark)
        if isinstance(target, Obstacle):
            _run_obstacle(step, _enter(step, speeds[ship.id]), target)
        elif target.mark == ship.id:
            settled.add(target.id)
            _duel(step, (_enter(step, speeds[ship.id]), _enter(step, speeds[target.id])), held)
        else:
            step.tell("{} pursues {}, with no contest.", ship, target, weight="detail")


def _has_contest(encounter: Encounter, ship: Ship) -> bool:
    return ship.mark in encounter.obstacles or (
        ship.mark is not None and encounter.ships[ship.mark].mark == ship.id
    )


def _enter(step: Step, speed: D20Roll) -> D20Roll:
    """What waited for this contest is spent by it, rolled or not."""
    ship = speed.ship
    if speed.modifiers or ship.hidden:
        speed.at.cause = Cause(set())
        spend([each for each in speed.modifiers if "contest" in each.modifier.on])
    ship.tally.contests += 1
    if speed.fails:
        step.tell("{} forfeits the contest.", ship)
    return speed


def _win(step: Step, speed: D20Roll, target: Ship | Obstacle, total: int) -> None:
    ship, cause = speed.ship, speed.at.cause
    ship.tally.contests_won += 1
    give_away(step, ship, cause)
    gain_crosshairs(step, ship, target, total, cause)


def _duel(step: Step, speeds: tuple[D20Roll, D20Roll], held: set[tuple[int, int]]) -> None:
    ours, theirs = speeds
    first, second, forfeits = ours.ship, theirs.ship, ours.fails + theirs.fails
    rolls = (None, None) if forfeits else (_roll_speed(step, ours), _roll_speed(step, theirs))
    scores = _score(ours, rolls[0]), _score(theirs, rolls[1])
    if step.facts is not None:
        _note(step, ours, second, rolls[0], won=scores[0] > scores[1])
        _note(step, theirs, first, rolls[1], won=scores[1] > scores[0])
    if forfeits == 2:
        step.tell("Neither {} nor {} has Crosshairs.", first, second)
        return
    if scores[0] != scores[1]:
        winner, loser = (ours, theirs) if scores[0] > scores[1] else (theirs, ours)
        total, beaten = (0, 0) if forfeits else (max(scores)[0], min(scores)[0])
        _win(step, winner, loser.ship, total)
        step.set_off_for(loser.ship, "loses contest", winner.ship, beaten, loser.at.cause)
        return
    for ship, other in ((first, second), (second, first)):
        if (ship.id, other.id) in held:
            # Keeping it is no gain, so it opens no escape.
            ship.crosshairs.append(other.id)
            step.tell("🎯 A tie, so things stay as they were: **{} has Crosshairs on {}**", ship, other)
            return
    step.tell("A tie, so things stay as they were: neither {} nor {} has Crosshairs.", first, second)


def _note(step: Step, speed: D20Roll, other: Ship | Obstacle, roll: Roll | None, *, won: bool) -> None:
    note_roll(step, "won contest" if won else "lost contest", speed.ship, other, roll, speed.member)


def _roll_speed(step: Step, speed: D20Roll) -> Roll:
    roll = speed.roll(step)
    step.tell("{} rolls Speed: {}", speed.ship, roll, gist="leads to the next")
    return roll


def _score(speed: D20Roll, roll: Roll | None) -> tuple[int, bool]:
    if roll is None:
        return not speed.fails, False
    return roll.total, bool(speed.modifiers) and any(each.modifier.wins_ties for each in speed.modifiers)


def _run_obstacle(step: Step, speed: D20Roll, obstacle: Obstacle) -> None:
    ship = speed.ship
    if not speed.fails:
        roll = speed.roll(step)
        cleared = roll.beats(obstacle.dc)
        verdict = "success" if cleared else "failure"
        step.tell(
            "{} rolls Speed through {}: {} against DC {}, {}.", ship, obstacle, roll, obstacle.dc, verdict
        )
        _note(step, speed, obstacle, roll, won=cleared)
        if cleared:
            _win(step, speed, obstacle, roll.total)
            return
    else:
        _note(step, speed, obstacle, None, won=False)
    if obstacle.damage:
        pool = parse_pool(obstacle.damage)
        damage = roll_quantity(step, None, f"obstacle {ship.id}", Quantity(pool.dice, [("", pool.flat)]))
        step.tell("↳ {} strikes it: {}", obstacle, damage)
        take_damage(step, ship, damage.total, "kinetic")
