"""What the autopilot is to make of a ship. No rule reads it."""

from dataclasses import dataclass
from typing import Literal

Doctrine = Literal["pair off", "duellist", "escort", "hunter", "raider", "flee when hurt"]

AIMED: tuple[Doctrine, ...] = ("duellist", "escort", "hunter", "raider")
"""These can name a ship: for an escort a friend, and for the others an opponent."""


@dataclass(frozen=True, slots=True)
class Tactics:
    """The GM's orders for one encounter, in place of the sheet's."""

    doctrine: Doctrine
    target: int | None = None
