"""Whole ships from Foundry."""

from functools import cache

import pytest

from bot.imports.ship_file import write_ship
from bot.imports.upload import import_ship
from bot.rules.packs.ruleset import core_rules
from tests.imports.figures import training
from tests.imports.shipyards import SHIPYARDS, in_each_shape, in_each_shipyard

pytestmark = in_each_shape
EVERY_SHIP = [pytest.param(yard, file, id=file) for yard in SHIPYARDS.values() for file in yard.expected]


@cache
def imported(yard, shape, file):
    name, content = yard.export(file, shape)
    return import_ship(content, name)


@pytest.mark.parametrize(("yard", "file"), EVERY_SHIP)
def test_a_ship_imports_to_its_known_figures_and_survives_export(yard, shape, file):
    sheet, expected = imported(yard, shape, file).sheet, yard.expected[file]
    figures = {"file": file, "size": sheet.size, "tier": sheet.tier, **sheet.abilities}
    points = {"hull": sheet.max_hull, "shields": sheet.max_shields}
    figures |= {key: figure if expected[key] else "" for key, figure in points.items()}
    assert {key: str(figure) for key, figure in figures.items()} == expected
    assert sheet.hull is None
    assert sheet == imported(yard, "starship", file).sheet
    assert import_ship(write_ship(sheet, "toml").encode(), "ship.toml").sheet == sheet


@in_each_shipyard
def test_a_fighter_keeps_its_protection_training_bonuses_and_weapons(yard, shape):
    sheet = imported(yard, shape, "fighter").sheet
    assert (sheet.armor, sheet.shield, sheet.saves) == ("deflection", "directional", ("str", "dex"))
    assert (training(sheet)["probe"], training(sheet)["scan"], sheet.skills) == (
        "proficient",
        "proficient",
        {},
    )
    assert sheet.bonuses == {"defense": 1}
    assert "Role Spec: Attack Fighter" in sheet.modifications
    assert set(sheet.weapon_names.values()) == {"Twin laser cannon", "Twin laser cannon 2", "Proton torpedo"}


@in_each_shipyard
def test_the_largest_ship_keeps_all_its_weapons_and_has_its_superweapon(yard, shape):
    result = imported(yard, shape, "dreadnought")
    assert len(result.sheet.weapons) == 29
    assert "superweapon" in core_rules().of_sheet(result.sheet).named
