"""Giving a ship of a scenario another name, in all that refers to it too."""

from collections.abc import Callable

from bot.imports.scenarios.model import Scenario, ScenarioGoal, ScenarioShip
from bot.imports.stock import stock_ships
from bot.rules.names import fold, pick

_OF_SHIPS = "defeated", "captured", "escaped", "wrecked"


def renamed(scenario: Scenario, entry: ScenarioShip, name: str) -> Scenario | None:
    """The entry's sheet takes the name. None if that would then mean two things."""
    if fold(name) in _names_in_use(scenario, but=entry):
        return None
    sheet = entry.sheet or pick(entry.sheet_name, stock_ships().items(), "stock ship")
    new = entry.model_copy(update={"stock": None, "sheet": sheet.revised(name=name)})
    scenario = scenario.replacing(entry, new)
    # A ship that has a name of its own is referred to by that.
    if entry.name:
        return scenario
    return _referring(scenario, lambda each: name if fold(each) == fold(sheet.name) else each)


def _names_in_use(scenario: Scenario, *, but: ScenarioShip) -> set[str]:
    others = [entry for entry in scenario.every_ship if entry is not but]
    names = [
        *(entry.sheet_name for entry in others),
        *(entry.name for entry in others if entry.name),
        *(obstacle.name for obstacle in scenario.obstacles),
    ]
    return set(map(fold, names))


def _referring(scenario: Scenario, now: Callable[[str], str]) -> Scenario:
    def goal(old: ScenarioGoal) -> ScenarioGoal:
        return old.model_copy(update={fact: tuple(map(now, getattr(old, fact))) for fact in _OF_SHIPS})

    def ship(old: ScenarioShip) -> ScenarioShip:
        target = old.doctrine_target and now(old.doctrine_target)
        return old.model_copy(
            update={"doctrine_target": target, "crosshairs": tuple(map(now, old.crosshairs))}
        )

    mission = scenario.mission
    goals = {"win": tuple(map(goal, mission.win)), "lose": tuple(map(goal, mission.lose))}
    escapes = tuple(
        each.model_copy(update={"pursuer": each.pursuer and now(each.pursuer)}) for each in scenario.escapes
    )
    return scenario.with_ships(ship).model_copy(
        update={"mission": mission.model_copy(update=goals), "escapes": escapes}
    )
