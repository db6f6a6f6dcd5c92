"""Buttons, menus and forms. Importing a module of handlers registers them."""

from cogs.controls import rolls, sheet, table
from cogs.controls.routing import Clicks

__all__ = ["Clicks", "rolls", "sheet", "table"]
