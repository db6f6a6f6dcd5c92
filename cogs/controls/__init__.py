"""Buttons, menus and forms. Importing a module of handlers registers them."""

from cogs.controls import (
    campaigns,
    dice,
    drafts,
    forecast,
    history,
    learning,
    orders,
    play,
    rolls,
    setup,
    sheet,
)
from cogs.controls.routing import Controls

__all__ = [
    "Controls",
    "campaigns",
    "dice",
    "drafts",
    "forecast",
    "history",
    "learning",
    "orders",
    "play",
    "rolls",
    "setup",
    "sheet",
]
