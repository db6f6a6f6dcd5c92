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


@lru_cache(maxsize=4096)
def _move_code(move: Move) -> str:
    return to_json(flat(move)).decode()


@dataclass(frozen=True, slots=True)
class Play(AtTable):
    tag: ClassVar[str] = "p"
    moment: str
    move: Annotated[Move, PlainValidator(_read_move)]

    @property
    def code(self) -> str:
        # Every card has dozens of these, and every table's cards offer the same few moves.
        return f'["{self.tag}",{self.encounter},"{self.moment}",{_move_code(self.move)}]'


@dataclass(frozen=True, slots=True)
class Panel(AtTable):
    """The current card, privately: for one ship, aimed at another target, or with its menus turned on."""

    tag: ClassVar[str] = "panel"
    ship: int | None = None
    target: int | None = None
    page: int = 0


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
