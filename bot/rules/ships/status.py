"""Leaving the fight, and coming back to it."""

from bot.rules.encounter import Encounter
from bot.rules.ships.ship import PRESENT, Ship, Status
from bot.rules.step import Step
from bot.rules.story.noting import note_yield

_TOLD: dict[Status, str] = {
    "fighting": "{} is back in the fight.",
    "disabled": "{} is **disabled**.",
    "destroyed": "{} is **destroyed**.",
    "escaped": "{} has **escaped**.",
    "surrendered": "{} has **surrendered**.",
    "captured": "{} is **captured**.",
    "removed": "{} is removed from the encounter.",
}


def release_marks(encounter: Encounter, target: int) -> None:
    for ship in encounter.ships.values():
        if ship.mark == target:
            ship.mark, ship.this_round.planned, ship.this_round.must_gambit = None, None, False
            ship.this_round.must_declare = encounter.phase == "declare"


def forget(encounter: Encounter, gone: int) -> None:
    """End every mark, Crosshairs, effect and open question that is aimed at a participant."""
    release_marks(encounter, gone)
    for ship in encounter.ships.values():
        if gone in ship.crosshairs:
            ship.crosshairs.remove(gone)
        for effect in ship.effects:
            if gone in (effect.against, effect.until_turn_of, effect.through_turn_of, effect.source):
                ship.lose([effect])
    if encounter.volley and gone == encounter.volley.by.ship:
        encounter.volley = None
    encounter.choices = [choice for choice in encounter.choices if gone not in (choice.ship, choice.target)]


def end_boarding(step: Step, ship: int) -> None:
    """Its boarders are back at their stations when the next round starts."""
    home, boarding = step.encounter.ships[ship], step.encounter.boardings.pop(ship)
    home.this_round.pilot_returning |= home.pilot.place in boarding.boarders
    if home.status in PRESENT:
        step.tell("↳ {}'s boarders return.", home)


def end_boardings_of(step: Step, ship: Ship) -> None:
    """Those from it, and those onto it."""
    for id_, boarding in list(step.encounter.boardings.items()):
        if ship.id in (id_, boarding.target):
            end_boarding(step, id_)


def set_status(step: Step, ship: Ship, status: Status) -> None:
    step.is_judged = False
    if status in ("surrendered", "captured"):
        note_yield(step, ship)
    ship.status = "arriving" if status == "fighting" and ship.id in step.encounter.waves else status
    is_between_fights = step.encounter.phase == "between"
    # What a ship holds between fights is for the next one.
    if status != "fighting" and not is_between_fights:
        forget(step.encounter, ship.id)
        ship.mark, ship.crosshairs, ship.temporary_shields = None, [], 0
        ship.effects = [effect for effect in ship.effects if effect.lasting]
        ship.this_round.skip_engagement()
        if not ship.lurking:
            ship.hidden = None
    words = "{} is under way again." if status == "fighting" and is_between_fights else _TOLD[status]
    step.tell(words, ship, weight="move" if status == "removed" else "turning point")
    if status not in PRESENT:
        end_boardings_of(step, ship)
