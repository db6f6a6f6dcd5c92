"""The controls that look back, or go back."""

from dataclasses import dataclass
from typing import ClassVar

from bot.ui.controls.ids import AtTable, Control


@dataclass(frozen=True, slots=True)
class Undo(AtTable):
    tag: ClassVar[str] = "undo"
    beat: int


@dataclass(frozen=True, slots=True)
class ReadLog(AtTable):
    """From a line, or up to one, or from a step; else from where the user last acted."""

    tag: ClassVar[str] = "log"
    start: int | None = None
    end: int | None = None
    beat: int | None = None


@dataclass(frozen=True, slots=True)
class LogFile(AtTable):
    tag: ClassVar[str] = "logfile"


@dataclass(frozen=True, slots=True)
class SummaryPage(AtTable):
    tag: ClassVar[str] = "summary"
    page: int


@dataclass(frozen=True, slots=True)
class PostSummary(AtTable):
    tag: ClassVar[str] = "post"
    draft: int | None = None
    """The id under which the previewed note is kept."""


@dataclass(frozen=True, slots=True)
class RecapPage(Control):
    tag: ClassVar[str] = "recap"
    campaign: int
    last: int | None = None
    """How many of the newest fights it covers, if not all."""
    page: int = 0


@dataclass(frozen=True, slots=True)
class PostRecap(Control):
    tag: ClassVar[str] = "postrecap"
    campaign: int
    encounter: int
    note: int
    """These two are the ids under which the previewed note is kept."""
    last: int | None = None
