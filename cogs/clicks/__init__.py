"""Buttons, menus and forms. Importing a module of handlers registers them."""

from cogs.clicks import rolls, sheet, table
from cogs.clicks.routing import Clicks

__all__ = ["Clicks", "rolls", "sheet", "table"]
