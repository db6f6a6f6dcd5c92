"""The controls of a ship's sheet."""

from dataclasses import dataclass
from typing import ClassVar

from bot.rules.features.training import RollName
from bot.tables.ships.found import Where
from bot.ui.controls.ids import Control


@dataclass(frozen=True, slots=True)
class OnSheet(Control):
    where: Where
    ship: int
    encounter: int
    """That a fielded ship's id belongs to; else 0."""


@dataclass(frozen=True, slots=True)
class SheetPage(OnSheet):
    tag: ClassVar[str] = "sheet"
    page: int = 0
    scores: bool = False


@dataclass(frozen=True, slots=True)
class Share(OnSheet):
    tag: ClassVar[str] = "share"


@dataclass(frozen=True, slots=True)
class RollFor(OnSheet):
    tag: ClassVar[str] = "roll"
    roll: RollName


@dataclass(frozen=True, slots=True)
class FireFor(OnSheet):
    tag: ClassVar[str] = "fire"
    weapon: int


@dataclass(frozen=True, slots=True)
class EditForm(OnSheet):
    """Both the button that opens the form, and the form."""

    tag: ClassVar[str] = "edit"
    shown: str = ""
    """A checksum of each box as the form opened, to tell which the user has changed."""


@dataclass(frozen=True, slots=True)
class ShipList(Control):
    tag: ClassVar[str] = "ships"
    page: int = 0
