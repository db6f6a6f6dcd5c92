"""Buttons, menus and forms. Importing a module of handlers registers them."""

from cogs.controls import dice, history, orders, play, rolls, setup, sheet
from cogs.controls.routing import Controls

__all__ = ["Controls", "dice", "history", "orders", "play", "rolls", "setup", "sheet"]
