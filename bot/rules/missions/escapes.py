"""Whom a ship must outrun to escape, and what else its escape waits for."""

from bot.rules.encounter import Encounter, Objective, Obstacle
from bot.rules.missions.state import EscapeTerms
from bot.rules.ships.ship import IN_THE_FIGHT, Ship


def relevant_pursuer(encounter: Encounter, runner: Ship) -> Ship | Obstacle | None:
    """The one that the GM has named, while it is in sight; else the fastest that marks the runner."""
    terms = encounter.escapes.get(runner.side)
    named = terms.pursuer if terms else None
    if named in encounter.obstacles:
        return encounter.obstacles[named]
    chasing = [
        other
        for other in encounter.opponents(runner)
        if not other.hidden and (other.mark == runner.id or other.id == named)
    ]
    # Of equals, `max` keeps the first, which is the earliest in initiative.
    return max(chasing, key=lambda other: (other.id == named, other.sheet.speed), default=None)


def awaited_objective(encounter: Encounter, runner: Ship) -> Objective | None:
    terms = encounter.escapes.get(runner.side)
    objective = encounter.objectives.get(terms.objective or 0) if terms else None
    return None if objective is None or objective.is_met else objective


def needs_words(pursuer: Ship | Obstacle | None, objective: Objective | None, *, usual: str) -> str:
    """What follows “must”. It is people's text."""
    verb = "clear" if isinstance(pursuer, Obstacle) else "outrun"
    first = f"complete “{objective.name}”, then " if objective else ""
    return first + (f"{verb} {pursuer.name}" if pursuer else usual)


def named_pursuer(encounter: Encounter, side: str) -> Ship | Obstacle | None:
    """The one that the GM has named, unless it has joined the runners."""
    terms = encounter.escapes.get(side)
    pursuer = encounter.participant(terms.pursuer) if terms and terms.pursuer else None
    return None if isinstance(pursuer, Ship) and pursuer.side == side else pursuer


def terms_words(encounter: Encounter, side: str) -> str:
    terms = encounter.escapes.get(side, EscapeTerms())
    pursuer = named_pursuer(encounter, side)
    if isinstance(pursuer, Ship) and pursuer.status not in IN_THE_FIGHT:
        pursuer = None
    needs = needs_words(
        pursuer,
        encounter.objectives.get(terms.objective or 0),
        usual="outrun the fastest ship that marks it",
    )
    return f"To escape, a ship of {side} must {needs}"
