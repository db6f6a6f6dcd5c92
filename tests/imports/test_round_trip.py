from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.imports.following import tidied
from bot.imports.ship_file import write_ship
from bot.imports.stock import stock_ships
from bot.imports.upload import import_ship
from bot.rules.ships.crew import Character
from bot.rules.ships.sheet import BonusOn, Sheet
from bot.rules.ships.skills import Skill, StandIn
from bot.rules.ships.weapons import Category, Weapon
from bot.rules.terms import Ability, Armor, DamageType, Shield, Size, Training
from bot.rules.text import one_line
from tests.examples import examples
from tests.imports.figures import training


def words(vocabulary):
    return st.sampled_from(get_args(vocabulary))


names = st.text(max_size=20).filter(one_line) | st.sampled_from(["none", "7", 'a "b", c', "[modifiers]"])
weapons = st.builds(
    Weapon,
    name=names | st.sampled_from(["Proton bomb", "PROTON BOMB", "Laser cannon", "laser cannon"]),
    damage=st.sampled_from(["1d10", "4d10", "2d6+3"]),
    damage_type=words(DamageType),
    category=words(Category),
    save=st.none() | words(Ability),
    on_save=st.sampled_from(["half", "none"]),
    properties=st.lists(st.sampled_from(["keen 1", "dc 15", "positional", "odd, very"]), max_size=3),
    positional=st.booleans(),
    system=st.sampled_from([None, "none", "propulsion"]),
    attack_bonus=st.integers(-2, 2),
)
pilots = st.builds(
    Character,
    name=names,
    seat=st.just("pilot"),
    rank=st.integers(0, 2),
    modifiers=st.dictionaries(words(StandIn), st.integers(-1, 5), max_size=2),
)
sheets = st.builds(
    Sheet,
    name=names,
    size=words(Size),
    armor=words(Armor),
    shield=words(Shield),
    hull=st.sampled_from([None, 9]),
    shields=st.sampled_from([None, 0, 9]),
    ram_damage=st.sampled_from([None, "2d6"]),
    saves=st.lists(words(Ability), max_size=3),
    modifications=st.lists(names, max_size=2),
    free_gambits=st.sampled_from([(), ("Push It",)]),
    systems=st.sampled_from([(), ("reactor",)]),
    abilities=st.dictionaries(words(Ability), st.integers(1, 30)),
    skills=st.dictionaries(words(Skill), words(Training), max_size=2),
    bonuses=st.dictionaries(words(BonusOn), st.integers(-2, 2), max_size=2),
    weapons=st.lists(weapons, max_size=3),
    crew=st.lists(pilots, max_size=1),
)


def read_back(sheet, format):
    return import_ship(write_ship(sheet, format).encode(), f"ship.{format}").sheet


@examples(80)
@given(sheets)
def test_any_sheet_reads_back_as_itself(sheet):
    assert read_back(sheet, "toml") == read_back(sheet, "json") == tidied(sheet)


def figures(sheet):
    return sheet.max_hull, sheet.max_shields, sheet.base_defense, str(sheet.ram_pool), training(sheet)


@examples(40)
@given(sheets, st.lists(st.sampled_from(["Scanner, Mk I", "Scanner, Mk II", "Navcomputer"]), max_size=2))
def test_tidying_changes_no_figure_and_undoes_any_restating(sheet, modifications):
    sheet = sheet.revised(modifications=modifications)
    restated = sheet.revised(
        hull=sheet.max_hull, shields=sheet.max_shields, ram_damage=str(sheet.ram_pool), skills=training(sheet)
    )
    assert figures(tidied(sheet)) == figures(sheet)
    assert tidied(restated) == tidied(sheet) == tidied(tidied(sheet))


@pytest.mark.parametrize("format", ["toml", "json"])
def test_the_fullest_ship_reads_back_as_itself(format):
    long = "." * 60
    weapon = Weapon(
        name=long, damage="2d6", damage_type="ion", category="tertiary", save="dex", on_save="none",
        properties=("." * 40,) * 12, positional=True, system="comms", attack_bonus=-100, damage_bonus=-100,
    )  # fmt: skip
    skilled = {
        "rank": 30,
        "piloting": "expert",
        "rerolls": 9,
        "modifiers": dict.fromkeys(get_args(StandIn), 9),
    }
    crew = [Character(name=f"{long}{n}", seat="gunner" if n else "pilot", **skilled) for n in range(60)]
    sheet = Sheet(name=long, weapons=[weapon] * 60, crew=crew, modifications=[long] * 200)
    assert read_back(sheet, format) == sheet


def test_a_catalogue_weapon_is_written_by_its_name_alone():
    assert write_ship(stock_ships()["Cutter"], "toml").endswith('[[weapons]]\nname = "Laser cannon"\n')
