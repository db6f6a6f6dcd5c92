"""The controls of plain dice."""

from dataclasses import dataclass
from typing import ClassVar

from bot.rules.terms import Edge
from bot.ui.controls.ids import Control


@dataclass(frozen=True, slots=True)
class RollAgain(Control):
    """The options of a /roll. Where `dice` and `label` are too long for an id, the message holds them."""

    tag: ClassVar[str] = "again"
    dice: str = ""
    label: str = ""
    dc: int | None = None
    edge: Edge | None = None


@dataclass(frozen=True, slots=True)
class MacroPage(Control):
    tag: ClassVar[str] = "macros"
    page: int = 0
