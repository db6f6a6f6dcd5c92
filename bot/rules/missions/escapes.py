"""Whom a ship must outrun to escape, and what else its escape waits for."""

from bot.rules.encounter import Encounter, Objective, Obstacle
from bot.rules.ships.ship import Ship


def pursuers(encounter: Encounter, runner: Ship) -> list[Ship | Obstacle]:
    """Crosshairs on any one of these opens the way. With none, Crosshairs on anything does."""
    terms = encounter.escapes.get(runner.side)
    if terms and terms.pursuer in encounter.obstacles:
        return [encounter.obstacles[terms.pursuer]]
    seen = [other for other in encounter.opponents(runner) if not other.hidden]
    if terms and (named := [other for other in seen if other.id == terms.pursuer]):
        return [*named]
    markers = [other for other in seen if other.mark == runner.id]
    fastest = max((other.sheet.speed for other in markers), default=0)
    return [other for other in markers if other.sheet.speed == fastest]


def awaited_objective(encounter: Encounter, runner: Ship) -> Objective | None:
    terms = encounter.escapes.get(runner.side)
    objective = encounter.objectives.get(terms.objective or 0) if terms else None
    return None if objective is None or objective.is_met else objective
