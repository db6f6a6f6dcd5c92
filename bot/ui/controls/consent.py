"""The controls that give consent."""

from dataclasses import dataclass
from typing import ClassVar

from bot.ui.controls.ids import AtTable, Control


@dataclass(frozen=True, slots=True)
class Accept(Control):
    tag: ClassVar[str] = "accept"
    request: int


@dataclass(frozen=True, slots=True)
class Decline(Control):
    tag: ClassVar[str] = "decline"
    request: int


@dataclass(frozen=True, slots=True)
class BringItself(AtTable):
    """A saved ship, in the place of the copy that the GM added."""

    tag: ClassVar[str] = "itself"
    saved: int
