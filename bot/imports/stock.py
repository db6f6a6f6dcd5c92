"""The ships that come with Crosshairs."""

import tomllib
from functools import cache
from importlib.resources import files

from bot.imports.ship_file import read_sheet
from bot.rules.ships.sheet import Sheet


@cache
def stock_ships() -> dict[str, Sheet]:
    """By name, smallest first."""
    ship_files = (file for file in (files("data") / "ships").iterdir() if file.name.endswith(".toml"))
    sheets = [read_sheet(tomllib.loads(file.read_text("utf-8"))) for file in ship_files]
    return {sheet.name: sheet for sheet in sorted(sheets, key=lambda sheet: (sheet.frame.rank, sheet.name))}
