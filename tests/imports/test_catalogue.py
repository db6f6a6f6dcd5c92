import csv
from pathlib import Path

import pytest

from bot.imports.catalogue import catalogue_weapon, weapon_names

REFERENCE = Path(__file__).parents[3] / "shared" / "weapons.csv"
# A few rows. The rest of the book's table is checked too where it is at hand.
TABLES = {
    "sample": """\
name,category,ship_sizes,resolves_by,damage,damage_type,adds_strength,properties
Ion cannon,primary,tiny-large,attack,2d4,ion,yes,constitution 13; ionizing; overheat 8
Slug cannon,primary,tiny-large,attack,1d8,kinetic,yes,constitution 11; dire 1; overheat 4
Turbolaser battery,secondary,huge-gargantuan,attack,3d10,energy,yes,constitution 11; overheat 4
Proton torpedo,tertiary,tiny-large,dex save for half,2d10,energy,no,explosive; keen 1
Proton torpedo,tertiary,huge-gargantuan,dex save for half,4d10,energy,no,explosive; keen 1
"""
} | ({"whole": REFERENCE.read_text("utf-8")} if REFERENCE.exists() else {})


def test_a_name_matches_in_any_letter_case_but_never_in_part():
    assert catalogue_weapon("LASER  cannon", "medium").damage == "1d10"
    assert catalogue_weapon("Laser", "medium") is None


@pytest.mark.parametrize(("size", "damage"), [("tiny", "2d10"), ("large", "2d10"), ("huge", "4d10")])
def test_ordnance_is_made_to_the_size_of_the_ship(size, damage):
    torpedo = catalogue_weapon("Proton torpedo", size)
    assert (torpedo.damage, torpedo.save, torpedo.is_ordnance) == (damage, "dex", True)


def test_a_gun_for_other_sizes_is_not_offered_but_can_be_fitted():
    assert "Turbolaser battery" in weapon_names("huge")
    assert "Turbolaser battery" not in weapon_names("small")
    assert catalogue_weapon("Turbolaser battery", "small").damage == "3d10"


@pytest.mark.parametrize("rows", TABLES)
def test_every_weapon_has_the_figures_of_the_book(rows):
    for row in csv.DictReader(TABLES[rows].splitlines()):
        for size in row["ship_sizes"].split("-"):
            weapon = catalogue_weapon(row["name"], size)
            properties = {*weapon.properties, *["positional"] * weapon.has("positional")} - {
                "guided",
                "ammo 12",
            }
            assert weapon.name in weapon_names(size)
            assert (weapon.damage, weapon.damage_type) == (row["damage"], row["damage_type"])
            assert (weapon.category, properties) == (row["category"], set(row["properties"].split("; ")))
            assert (f"{weapon.save} save for half" if weapon.save else "attack") == row["resolves_by"]
            assert weapon.is_ordnance == (row["adds_strength"] == "no")


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("Seismic charge", ("dex", "2d10", "half", "dc 15")),
        ("Flechette torpedo", ("dex", "2d8", "none", "dc 15")),
        ("EMP bomb", ("con", "0", "none", "emp")),
        ("Conner net (missile)", ("dex", "0", "none", "conner net")),
        ("Gravity mine", ("str", "0", "none", "gravity")),
    ],
)
def test_special_ordnance_has_its_save_and_its_property(name, figures):
    weapon = catalogue_weapon(name, "huge")
    assert (weapon.save, weapon.damage, weapon.on_save) == figures[:3]
    assert figures[3] in weapon.properties
