"""Buttons, menus and forms. Importing a module of handlers registers them."""

from cogs.controls import rolls, sheet, table
from cogs.controls.routing import Controls

__all__ = ["Controls", "rolls", "sheet", "table"]
