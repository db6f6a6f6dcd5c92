"""Ready-made encounters, built from the stock ships."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

from pydantic import BaseModel, ConfigDict, PositiveInt

from bot.imports.stock import stock_ships
from bot.rules.ships.doctrine import Doctrine
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.skills import Skill
from bot.rules.ships.weapons import Damage
from bot.rules.text import Name


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class ScenarioShip(_Part):
    stock: Name
    name: Name | None = None
    """Where it differs from the stock ship's."""
    side: Name
    kind: Literal["full", "minor", "target"] = "full"
    count: PositiveInt = 1
    lurking: bool = False
    doctrine: Doctrine | None = None
    doctrine_target: Name | None = None

    @property
    def sheet(self) -> Sheet:
        stock = stock_ships()[self.stock]
        if self.doctrine is None:
            return stock
        return stock.revised(doctrine=self.doctrine, doctrine_target=self.doctrine_target)


class ScenarioObstacle(_Part):
    name: Name
    dc: PositiveInt
    damage: Damage | None = None


class ScenarioObjective(_Part):
    name: Name
    skill: Skill
    dc: PositiveInt
    steps: PositiveInt


class Scenario(_Part):
    name: Name
    briefing: str
    """Players read it, so it gives no lurker away."""
    ships: tuple[ScenarioShip, ...]
    obstacles: tuple[ScenarioObstacle, ...] = ()
    objectives: tuple[ScenarioObjective, ...] = ()


@cache
def scenarios() -> dict[str, Scenario]:
    """By name, simplest first."""
    scenario_files = (file for file in (files("data") / "scenarios").iterdir() if file.name.endswith(".toml"))
    return {
        scenario.name: scenario
        for file in sorted(scenario_files, key=lambda file: file.name)
        for scenario in [Scenario.model_validate(tomllib.loads(file.read_text("utf-8")))]
    }
