"""The pauses that hand play to the GM, as when the fight is over."""

from bot.rules.encounter import Encounter, Pause
from bot.rules.step import Step
from bot.rules.victory import judge

_FEATS = ("objectives", "getaway")

PAUSES: dict[Pause, str] = {
    "no side": "No ship is left in the fight.",
    "one side": "Only one side is left in the fight.",
    "no targets": "No ship has a target.",
    "idle": "Three rounds have passed with no move by a person.",
    "won": "The mission is won.",
    "lost": "The mission is lost.",
}


def endings_of(encounter: Encounter) -> dict[Pause, bool]:
    """Each way in which the fight could be over, and whether it is."""
    sides = encounter.standing_sides
    endings: dict[Pause, bool] = {"won": False, "lost": False}
    # With nothing but ships that fight, the verdict is the last side standing, which needs no judging.
    if encounter.mission or encounter.objectives or encounter.obstacles or _has_convoy(encounter):
        verdict = judge(encounter)
        if verdict.is_over and (verdict.by == "mission" or verdict.lost_convoys or verdict.by in _FEATS):
            endings["won" if verdict.winner == verdict.players else "lost"] = True
        elif encounter.mission and not verdict.is_over:
            return endings | {"no side": False, "one side": False}
    return endings | {"no side": not sides, "one side": len(sides) == 1}


def _has_convoy(encounter: Encounter) -> bool:
    return "target" in [ship.kind for ship in encounter.ships.values()]


def pauses(step: Step, reasons: dict[Pause, bool]) -> bool:
    encounter, was = step.encounter, step.encounter.paused
    if encounter.waived:
        encounter.waived = [reason for reason in encounter.waived if reasons.get(reason, True)]
    for reason, holds in reasons.items():
        if holds and reason not in encounter.waived:
            encounter.paused = reason
            if was != reason:
                step.tell("⏸ {}", PAUSES[reason])
            return True
    if was in reasons:
        encounter.paused = None
    return False
