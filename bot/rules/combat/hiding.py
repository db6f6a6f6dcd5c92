"""Hidden ships and lurkers: going unseen, and being found."""

from bot.rules.encounter import Encounter
from bot.rules.features.causes import Cause
from bot.rules.rolls.d20 import unaimed_roll
from bot.rules.ships.naming import free_name, side_called
from bot.rules.ships.ship import Cover, Ship, Tally
from bot.rules.ships.skills import Skill
from bot.rules.ships.status import release_marks
from bot.rules.step import Step
from bot.rules.text import listed


def passive(encounter: Encounter, ship: Ship, skill: Skill) -> int:
    return unaimed_roll(encounter, ship, skill).passive


def hide(step: Step, ship: Ship, total: int) -> None:
    ship.hidden = Cover(total, place_known=True)
    release_marks(step.encounter, ship.id)
    step.tell("↳ {} is **hidden**: it cannot be marked or targeted.", ship)


def give_away(step: Step, ship: Ship, cause: Cause | None = None) -> None:
    """For the rest of the `cause`, a shot or a feature that it makes from hiding, it counts as hidden."""
    if ship.hidden:
        ship.hidden = None
        if cause:
            cause.unseen = ship.id
        step.tell("{} is no longer hidden.", ship)


def lurk(step: Step, ship: Ship) -> None:
    encounter = step.encounter
    roll = unaimed_roll(encounter, ship, "hide").roll(step)
    ship.hidden = Cover(roll.total, place_known=False)
    keen = [
        other.name for other in encounter.opponents(ship) if passive(encounter, other, "scan") >= roll.total
    ]
    verdict = f"The passive Scan of {listed(keen)} notices it." if keen else "No passive Scan notices it."
    step.tell("{} lurks, and rolls Hide: {}. {} Bring it in with /gm reveal.", ship, roll, verdict)


def bring_in(encounter: Encounter, lurker: Ship, *, numbered: bool = False) -> None:
    """It takes its name and id only now, or their numbers would tell of it and of other lurkers."""
    del encounter.lurkers[lurker.id]
    encounter.waves.pop(lurker.id, None)
    lurker.id, lurker.lurking = encounter.new_id(), False
    lurker.name = free_name(encounter, lurker.name, numbered=numbered)
    lurker.side = side_called(encounter, lurker.side)
    # The summary is public, and damage that was dealt in secret would tell of its Hull.
    lurker.tally = Tally()
    encounter.ships[lurker.id] = lurker
    if encounter.is_live and lurker.status == "fighting":
        # It has no turn before the next round.
        lurker.postpone_effects(1)


def search(step: Step, seeker: Ship, total: int, *, by_probe: bool) -> None:
    """A Probe looks only where a ship is known to be; a Scan looks everywhere."""
    encounter = step.encounter
    lurkers = [ship for ship in encounter.lurkers.values() if ship.status == "fighting"]
    found = [
        ship
        for ship in (*encounter.opponents(seeker), *lurkers)
        if ship.side != seeker.side
        and ship.hidden
        and total > ship.hidden.total
        and (ship.hidden.place_known or not by_probe)
    ]
    for ship in found:
        if ship.lurking:
            bring_in(encounter, ship)
            step.is_judged = False
        ship.hidden, step.revealed = None, True
        step.tell("{} finds {}.", seeker, ship, weight="turning point")
    if not found:
        step.tell("↳ It finds nothing.")
