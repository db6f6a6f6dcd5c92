import re
from pathlib import Path

from bot.imports.spelling import file_keys
from bot.imports.stock import stock_ships
from bot.imports.upload import import_ship
from bot.rules.ships.crew import Character
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.weapons import Weapon

PAGE = (Path(__file__).parents[2] / "docs" / "ship-files.md").read_text("utf-8")


def test_the_examples_import_as_they_say():
    blocks = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
    skiff, waywarden = (import_ship(block.encode(), "ship.toml").sheet for block in blocks)
    assert (skiff.speed, skiff.sensors, skiff.base_defense, skiff.max_hull) == (3, 1, 14, 20)
    assert (waywarden.max_hull, waywarden.max_shields) == (39, 76)
    assert [(weapon.damage, weapon.damage_type) for weapon in waywarden.weapons] == [
        ("1d10", "energy"),
        ("2d10", "ion"),
        ("3d8", "energy"),
    ]


def test_every_key_and_every_stock_ship_has_a_row():
    first_cells = " ".join(re.findall(r"^\| (.*?) \|", PAGE, re.MULTILINE))
    keys = [f"`{key}`" for model in (Sheet, Weapon, Character) for key in file_keys(model)]
    assert [name for name in [*keys, *stock_ships()] if name not in first_cells] == []
