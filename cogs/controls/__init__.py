"""Buttons, menus and forms. Importing a module of handlers registers them."""

from cogs.controls import history, play, rolls, setup, sheet
from cogs.controls.routing import Controls

__all__ = ["Controls", "history", "play", "rolls", "setup", "sheet"]
