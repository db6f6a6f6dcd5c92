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


@dataclass(frozen=True, slots=True)
class EntryRerolls(Control):
    tag: ClassVar[str] = "entryrolls"
    campaign: int
    entry: str
    page: int = 0


@dataclass(frozen=True, slots=True)
class RerollEntry(Control):
    tag: ClassVar[str] = "reentry"
    campaign: int
    entry: str
    roll: int | None
    """Its place among the entry's rolls, or None for a sealed roll of plain dice."""
    die: int
