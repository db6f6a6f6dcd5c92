"""The controls with which an area's ships are picked."""

from dataclasses import dataclass
from typing import ClassVar

from pydantic_core import to_json

from bot.ui.controls.ids import AtTable, flat
from bot.ui.controls.play import CodedMove


@dataclass(frozen=True, slots=True)
class Area(AtTable):
    tag: ClassVar[str] = "a"
    moment: str
    move: CodedMove
    """With its first target only."""
    picked: int = 0
    """A bit for each other ship, by its place among those offered, as an id has no room for a list."""
    offered: int = 0
    """Tells whether those are still the ships that are offered."""
    go: bool = False

    @property
    def code(self) -> str:
        fields = [
            self.tag,
            self.encounter,
            self.moment,
            flat(self.move),
            self.picked,
            self.offered,
            int(self.go),
        ]
        return to_json(fields).decode()
