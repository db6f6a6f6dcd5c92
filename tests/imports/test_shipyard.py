"""Real ships from Drake's Shipyard, which are not ours to keep in the repository."""

import csv
from functools import cache
from pathlib import Path

import pytest

from bot.imports.ship_file import write_ship
from bot.imports.upload import import_ship
from bot.rules.packs.ruleset import core_rules
from tests.imports.figures import training

SHIPYARD = Path(__file__).parents[3] / "shared" / "foundry"
if not SHIPYARD.exists():
    pytest.skip("the Foundry ships are not in ../shared/foundry", allow_module_level=True)
EXPECTED = {row["file"]: row for row in csv.DictReader((SHIPYARD / "expected.csv").read_text().splitlines())}

pytestmark = pytest.mark.parametrize("shape", ["starship", "vehicle"])


@cache
def imported(shape, file):
    return import_ship((SHIPYARD / shape / f"{file}.json").read_bytes(), f"{file}.json")


@pytest.mark.parametrize("file", EXPECTED)
def test_a_ship_imports_to_its_known_figures_and_survives_export(shape, file):
    sheet = imported(shape, file).sheet
    figures = {"file": file, "size": sheet.size, "tier": sheet.tier, **sheet.abilities}
    points = {"hull": sheet.max_hull, "shields": sheet.max_shields}
    figures |= {key: figure if EXPECTED[file][key] else "" for key, figure in points.items()}
    assert {key: str(figure) for key, figure in figures.items()} == EXPECTED[file]
    assert sheet.hull is None
    assert sheet == imported("starship", file).sheet
    assert import_ship(write_ship(sheet, "toml").encode(), "ship.toml").sheet == sheet


def test_a_fighter_keeps_its_protection_training_bonuses_and_weapons(shape):
    sheet = imported(shape, "t-65-x-wing-starfighter").sheet
    assert (sheet.armor, sheet.shield, sheet.saves) == ("deflection", "directional", ("str", "dex"))
    assert (training(sheet)["probe"], training(sheet)["scan"], sheet.skills) == (
        "proficient",
        "proficient",
        {},
    )
    assert sheet.bonuses == {"defense": 1}
    assert "Role Spec: Attack Fighter" in sheet.modifications
    assert set(sheet.weapon_names.values()) == {"Twin laser cannon", "Twin laser cannon 2", "Proton torpedo"}


def test_the_largest_ship_keeps_all_its_weapons_and_has_its_superweapon(shape):
    result = imported(shape, "executor-i-class-star-dreadnought")
    assert len(result.sheet.weapons) == 29
    assert "superweapon" in core_rules().of_sheet(result.sheet).named
