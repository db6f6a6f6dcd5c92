"""The controls of a forecast."""

from dataclasses import dataclass
from typing import ClassVar

from bot.autopilot.balancing import Difficulty
from bot.ui.controls.ids import AtTable


@dataclass(frozen=True, slots=True)
class MakeIt(AtTable):
    tag: ClassVar[str] = "make it"
    difficulty: Difficulty


@dataclass(frozen=True, slots=True)
class AcceptChange(AtTable):
    tag: ClassVar[str] = "rebalance"
    state: str
    """Of the fight that the change was worked out for."""
    ships: int
    skill: int
    substitute: str = ""
    """The source of a stock ship."""
