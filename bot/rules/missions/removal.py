"""Keeping a mission whole when the GM removes or moves something that it names."""

from dataclasses import replace

from bot.rules.encounter import Encounter
from bot.rules.missions.state import EscapeTerms, Goal
from bot.rules.ships.ship import Ship


def _without(goal: Goal, gone: int) -> Goal:
    if gone not in goal.about:
        return goal
    about = tuple(id_ for id_ in goal.about if id_ != gone)
    return replace(goal, about=about, count=goal.count if (goal.count or 0) < len(about) else None)


def strike_from_mission(encounter: Encounter, gone: int) -> None:
    encounter.waves.pop(gone, None)
    if mission := encounter.mission:
        goals = (_without(goal, gone) for goal in mission.goals)
        encounter.mission = mission.with_goals(goal for goal in goals if goal.about or goal.side)
    for side, terms in list(encounter.escapes.items()):
        encounter.escapes[side] = EscapeTerms(
            pursuer=None if terms.pursuer == gone else terms.pursuer,
            objective=None if terms.objective == gone else terms.objective,
        )
        if encounter.escapes[side] == EscapeTerms():
            del encounter.escapes[side]


def note_leaving_side(encounter: Encounter, ship: Ship) -> None:
    """Before it does. Everyone reads the mission, so it holds nothing of a lurker."""
    if (mission := encounter.mission) and encounter.is_live and not ship.lurking:
        former = dict.fromkeys((*mission.former_sides, (ship.id, ship.side)))
        encounter.mission = replace(mission, former_sides=tuple(former))
