"""The controls of a campaign's journal."""

from dataclasses import dataclass
from typing import ClassVar

from bot.ui.controls.ids import Control


@dataclass(frozen=True, slots=True)
class ReadJournal(Control):
    tag: ClassVar[str] = "journal"
    campaign: int
    start: str | None = None
    """The key of the page's newest entry."""


@dataclass(frozen=True, slots=True)
class UndoEntry(Control):
    tag: ClassVar[str] = "unjournal"
    campaign: int
    entry: str


@dataclass(frozen=True, slots=True)
class OpenEntry(Control):
    """A sealed roll, made between fights."""

    tag: ClassVar[str] = "entry"
    campaign: int
    entry: str


@dataclass(frozen=True, slots=True)
class Pay(Control):
    tag: ClassVar[str] = "pay"
    campaign: int
    entry: str
    unit: str
