"""Buttons, menus and forms. Importing a module of handlers registers them."""

from cogs.controls import dice, forecast, history, orders, play, rolls, setup, sheet
from cogs.controls.routing import Controls

__all__ = ["Controls", "dice", "forecast", "history", "orders", "play", "rolls", "setup", "sheet"]
