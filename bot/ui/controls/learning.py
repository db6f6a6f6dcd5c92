"""The controls with which players choose their own characters' feats."""

from dataclasses import dataclass
from typing import ClassVar

from bot.ui.controls.ids import Control


@dataclass(frozen=True, slots=True)
class Learn(Control):
    tag: ClassVar[str] = "learn"
    feat: str
