"""Scenarios: the model, reading and writing it as a file, staging it, and those that come with Crosshairs."""

from functools import cache
from importlib.resources import files

from bot.imports.scenarios.model import Scenario
from bot.imports.scenarios.reading import SCENARIO_FILE, import_scenario, parse_scenario, read_scenario
from bot.imports.scenarios.staging import StageScenario
from bot.imports.scenarios.writing import scenario_of, startable_scenario_of, write_scenario

__all__ = [
    "SCENARIO_FILE",
    "Scenario",
    "StageScenario",
    "import_scenario",
    "read_scenario",
    "scenario_of",
    "scenarios",
    "startable_scenario_of",
    "write_scenario",
]


@cache
def scenarios() -> dict[str, Scenario]:
    """By name, simplest first."""
    scenario_files = (file for file in (files("data") / "scenarios").iterdir() if file.name.endswith(".toml"))
    return {
        scenario.name: scenario
        for file in sorted(scenario_files, key=lambda file: file.name)
        for scenario in [parse_scenario(file.read_bytes(), file.name)]
    }
