"""The ships that come with Crosshairs."""

import tomllib
import zlib
from functools import cache
from importlib.resources import files

from bot.imports.ship_file import read_sheet
from bot.rules.ships.sheet import Sheet

# Buttons in old messages know these by their place in this list.
_FIRST_SHIPS = (
    "Drone", "Bomber", "Cutter", "Interceptor", "Raider", "Freighter",
    "Gunship", "Corvette", "Frigate", "Hauler", "Cruiser", "Dreadnought",
)  # fmt: skip


def stock_id(name: str) -> int:
    """The same whatever other ships there are."""
    return _FIRST_SHIPS.index(name) if name in _FIRST_SHIPS else zlib.crc32(name.encode())


def stock_source(name: str) -> str:
    return f"stock:{name}"


@cache
def stock_ships() -> dict[str, Sheet]:
    """By name, smallest first."""
    ship_files = (file for file in (files("data") / "ships").iterdir() if file.name.endswith(".toml"))
    sheets = [read_sheet(tomllib.loads(file.read_text("utf-8"))) for file in ship_files]
    return {sheet.name: sheet for sheet in sorted(sheets, key=lambda sheet: (sheet.frame.rank, sheet.name))}
