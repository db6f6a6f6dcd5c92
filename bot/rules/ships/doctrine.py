"""What the autopilot is to make of a ship. No rule reads it."""

import re
from dataclasses import dataclass
from typing import Literal

from bot.rules.names import fold

Doctrine = Literal["pair off", "duellist", "escort", "hunter", "raider", "flee when hurt"]

AIMED: tuple[Doctrine, ...] = ("duellist", "escort", "hunter", "raider")
"""These can name a ship: for an escort a friend, and for the others an opponent."""


@dataclass(frozen=True, slots=True)
class Tactics:
    """The GM's orders for one encounter, in place of the sheet's."""

    doctrine: Doctrine
    target: int | None = None
    target_name: str = ""
    """In place of a `target`: of several copies, or of a ship that has no id until it comes."""


def is_called(name: str, called: str) -> bool:
    """A name also stands for its numbered copies."""
    return re.fullmatch(re.escape(fold(called)) + r"(?: \d+)?", fold(name)) is not None
