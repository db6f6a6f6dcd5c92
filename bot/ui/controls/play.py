"""The controls of the cards of a fight."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, ClassVar

from pydantic import PlainValidator
from pydantic_core import to_json

from bot.rules.moves import move_from
from bot.rules.step import MOVES, Move
from bot.ui.controls.ids import AtTable, flat, layout


def _read_move(entries: list[Any]) -> Move:
    tag, *values = entries
    return move_from(tag, dict(zip(layout(MOVES[tag]), values, strict=False)), {})


CodedMove = Annotated[Move, PlainValidator(_read_move)]


@lru_cache(maxsize=4096)
def _move_code(move: Move) -> str:
    return to_json(flat(move)).decode()


@dataclass(frozen=True, slots=True)
class Play(AtTable):
    tag: ClassVar[str] = "p"
    moment: str
    move: CodedMove
    beat: int = 0
    """Tells this press from one of the same move on the same message, before the card changed."""

    @property
    def code(self) -> str:
        # Every card has dozens of these, and every table's cards offer the same few moves.
        beat = f",{self.beat}" if self.beat else ""
        return f'["{self.tag}",{self.encounter},"{self.moment}",{_move_code(self.move)}{beat}]'


@dataclass(frozen=True, slots=True)
class Mark(AtTable):
    """For the awaited ship of whoever uses it."""

    tag: ClassVar[str] = "mark"
    moment: str
    target: int


@dataclass(frozen=True, slots=True)
class Panel(AtTable):
    """The current card in full, privately: for one ship, at another target, or at another page."""

    tag: ClassVar[str] = "panel"
    ship: int | None = None
    target: int | None = None
    page: int = 0
    beat: int | None = None
    step: str = ""
    """These two name the step that the pressed card shows, which Undo and Reroll are then for."""


@dataclass(frozen=True, slots=True)
class Finish(AtTable):
    tag: ClassVar[str] = "end"
    moment: str


@dataclass(frozen=True, slots=True)
class Status(AtTable):
    tag: ClassVar[str] = "status"
    page: int = 0


@dataclass(frozen=True, slots=True)
class MyShip(AtTable):
    tag: ClassVar[str] = "mine"


@dataclass(frozen=True, slots=True)
class ShowPicture(AtTable):
    tag: ClassVar[str] = "picture"
