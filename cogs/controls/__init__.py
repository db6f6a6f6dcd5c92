"""Buttons, menus and forms. Importing a module of handlers registers them."""

from cogs.controls import dice, history, play, rolls, setup, sheet
from cogs.controls.routing import Controls

__all__ = ["Controls", "dice", "history", "play", "rolls", "setup", "sheet"]
