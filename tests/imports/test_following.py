import pytest

from bot.imports.edits import edited
from bot.imports.following import tidied
from bot.imports.modifications import without_modification
from bot.imports.ship_file import read_sheet, write_ship
from bot.imports.upload import import_ship
from tests.imports.actors import actor, effect, imported, item
from tests.imports.figures import training


def ship(**fields):
    return read_sheet({"name": "Test", **fields})


def with_con_and_tier_raised_in_its_file(sheet):
    text = write_ship(sheet, "toml").replace("con = 12", "con = 16").replace("tier = 1", "tier = 2")
    return import_ship(text.encode(), "ship.toml").sheet


def test_an_imported_hull_follows_con_and_tier_raised_in_an_export():
    sheet, _ = imported(actor(abilities={"con": {"value": 12}}, attributes={"hp": {"max": 22}}))
    assert (sheet.max_hull, sheet.hull) == (22, None)
    assert with_con_and_tier_raised_in_its_file(sheet).max_hull == 6 + 4 * 4 + 5 * 3


@pytest.mark.parametrize(("stated", "after"), [(22, 37), (50, 50)])
def test_an_export_states_only_a_hull_that_differs_from_the_derived_one(stated, after):
    sheet = ship(size="small", tier=1, con=12, hull=stated)
    assert with_con_and_tier_raised_in_its_file(sheet).max_hull == after


def test_a_file_that_restates_derived_figures_imports_without_them():
    file = b"""name = "Test"
        con = 12
        hull = 33
        shields = 0
        defense = 10
        ram_damage = "2d8"
        modifications = ["Scanner, Mk I", "Navcomputer"]
        skills = { scan = "proficient", astrogation = "expert" }"""
    assert import_ship(file, "ship.toml").sheet == ship(
        con=12, modifications=["Scanner, Mk I", "Navcomputer"], skills={"astrogation": "expert"}
    )


def test_a_four_number_ship_keeps_a_defense_that_matches_by_chance():
    assert edited(tidied(ship(speed=3, defense=13)), {"speed": 4}).base_defense == 13


def fitted(name, *skills, **fields):
    effects = [effect(f"skills.{skill}.value", 4, "1", **fields) for skill in skills]
    return imported(actor(item(name, "starshipmod", effects=effects)))


@pytest.mark.parametrize(
    ("name", "codes", "removed", "skill"),
    [
        ("Scanner, Mk I", ["scn"], "Scanner, Mk I", "scan"),
        ("Scanner, Premium", ["scn", "prb"], "Scanner, Premium", "scan"),
        ("Scanner, Premium", ["scn", "prb"], "Scanner, Premium", "probe"),
        ("Cryogenic Capacitor", ["bst"], "Cryogenic Capacitor", "boost"),
        ("Communications Suppressor, Premium", ["inf"], "Communications Suppressor", "interfere"),
    ],
)
def test_an_imported_skill_goes_with_its_modification(name, codes, removed, skill):
    sheet, _ = fitted(name, *codes)
    assert training(sheet)[skill] == "proficient"
    assert training(without_modification(sheet, removed, ()))[skill] == "none"


def test_catalogue_ordnance_follows_a_change_of_size_unless_its_dice_were_changed():
    weapons = [
        {"name": "Proton torpedo", "damage_type": "ion"},
        {"name": "Proton torpedo", "damage": "3d10"},
        {"name": "Lance", "damage": "2d10"},
        "Laser cannon",
    ]
    medium = ship(weapons=weapons)
    huge = edited(medium, {"size": "huge"})
    assert [weapon.damage for weapon in huge.weapons] == ["4d10", "3d10", "2d10", "1d10"]
    assert edited(huge, {"size": "medium"}) == medium
