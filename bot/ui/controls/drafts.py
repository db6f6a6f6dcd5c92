"""The controls of a GM's draft."""

from dataclasses import dataclass
from typing import ClassVar

from bot.ui.controls.ids import Control


@dataclass(frozen=True, slots=True)
class OnDraft(Control):
    draft: int


@dataclass(frozen=True, slots=True)
class SaveDraft(OnDraft):
    tag: ClassVar[str] = "savedraft"


@dataclass(frozen=True, slots=True)
class OpenDraft(OnDraft):
    tag: ClassVar[str] = "opendraft"
    is_open: bool


@dataclass(frozen=True, slots=True)
class DiscardDraft(OnDraft):
    tag: ClassVar[str] = "discarddraft"
    is_sure: bool = False
