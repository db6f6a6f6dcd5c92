"""The controls that set a fight up and get people aboard."""

from dataclasses import dataclass
from typing import ClassVar

from bot.rules.terms import Seat
from bot.tables.ships.found import Where
from bot.ui.controls.ids import AtTable


@dataclass(frozen=True, slots=True)
class Board(AtTable):
    tag: ClassVar[str] = "board"
    ship: int
    seat: Seat


@dataclass(frozen=True, slots=True)
class Roster(AtTable):
    """The ships that the user could add."""

    tag: ClassVar[str] = "roster"
    page: int = 0


@dataclass(frozen=True, slots=True)
class Enter(AtTable):
    tag: ClassVar[str] = "enter"
    where: Where
    ship: int
    side: str | None = None


@dataclass(frozen=True, slots=True)
class Stage(AtTable):
    tag: ClassVar[str] = "stage"
    scenario: str


@dataclass(frozen=True, slots=True)
class SetAutopilot(AtTable):
    tag: ClassVar[str] = "autopilot"
    on: bool
