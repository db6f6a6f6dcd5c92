"""What a button or menu entry means. It is all in the id, so controls outlast a restart.

Ids live on in old messages: add a field only at the end, and with a default.
"""

from dataclasses import MISSING, dataclass, fields
from functools import lru_cache
from typing import Annotated, Any, ClassVar

from pydantic import PlainValidator, TypeAdapter
from pydantic_core import from_json, to_json

from bot.rules.refusal import Refusal
from bot.rules.rolls.d20 import RollName
from bot.rules.step import Move
from bot.rules.terms import Edge, Seat
from bot.tables.moves import MOVES, move_from
from bot.tables.ships.lookup import Where


def _flat(value: Any) -> list[Any]:
    """Its tag and its fields in order, less the defaults at the end: an id holds 100 characters."""
    names, defaults = _LAYOUTS[type(value)]
    flat = [getattr(value, name) for name in names]
    while flat and defaults[len(flat) - 1] is not MISSING and flat[-1] == defaults[len(flat) - 1]:
        flat.pop()
    return [value.tag, *flat]


@dataclass(frozen=True, slots=True)
class Control:
    tag: ClassVar[str]

    @property
    def code(self) -> str:
        return to_json(_flat(self)).decode()


@dataclass(frozen=True, slots=True)
class AtTable(Control):
    encounter: int


def _read_move(flat: list[Any]) -> Move:
    tag, *values = flat
    return move_from(tag, dict(zip(_LAYOUTS[MOVES[tag]][0], values, strict=False)), {})


@lru_cache(maxsize=4096)
def _move_code(move: Move) -> str:
    return to_json(_flat(move)).decode()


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
class Undo(AtTable):
    tag: ClassVar[str] = "undo"
    beat: int


@dataclass(frozen=True, slots=True)
class Finish(AtTable):
    tag: ClassVar[str] = "end"
    moment: str


@dataclass(frozen=True, slots=True)
class Board(AtTable):
    tag: ClassVar[str] = "board"
    ship: int
    seat: Seat


@dataclass(frozen=True, slots=True)
class Roster(AtTable):
    """The ships that the user could add."""

    tag: ClassVar[str] = "roster"
    page: int = 0


@dataclass(frozen=True, slots=True)
class Enter(AtTable):
    tag: ClassVar[str] = "enter"
    where: Where
    ship: int
    side: str | None = None


@dataclass(frozen=True, slots=True)
class Stage(AtTable):
    tag: ClassVar[str] = "stage"
    scenario: str


@dataclass(frozen=True, slots=True)
class SetAutopilot(AtTable):
    tag: ClassVar[str] = "autopilot"
    on: bool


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


@dataclass(frozen=True, slots=True)
class RerollMenu(AtTable):
    tag: ClassVar[str] = "rerolls"
    page: int = 0


@dataclass(frozen=True, slots=True)
class Reroll(AtTable):
    tag: ClassVar[str] = "reroll"
    step: str
    purpose: str
    die: int


@dataclass(frozen=True, slots=True)
class LooseReroll(Control):
    """Outside an encounter nothing is stored, so the id holds the roll."""

    tag: ClassVar[str] = "r"
    user: int
    die: int
    faces: tuple[int, ...]
    rest: int
    edge: Edge | None = None
    dc: int | None = None
    contest: bool = False
    """`dc` is then the opponent's total."""


@dataclass(frozen=True, slots=True)
class Unseal(Control):
    tag: ClassVar[str] = "unseal"
    roll: int


@dataclass(frozen=True, slots=True)
class Called(AtTable):
    """A roll that the GM has called for."""

    tag: ClassVar[str] = "call"
    ship: int
    roll: RollName
    dc: int | None = None
    edge: Edge | None = None
    blind: bool = False
    stand_in: bool = False


@dataclass(frozen=True, slots=True)
class OnSheet(Control):
    where: Where
    ship: int
    encounter: int
    """That a fielded ship's id belongs to; else 0."""


@dataclass(frozen=True, slots=True)
class SheetPage(OnSheet):
    tag: ClassVar[str] = "sheet"
    page: int = 0
    scores: bool = False


@dataclass(frozen=True, slots=True)
class Share(OnSheet):
    tag: ClassVar[str] = "share"


@dataclass(frozen=True, slots=True)
class RollFor(OnSheet):
    tag: ClassVar[str] = "roll"
    roll: RollName


@dataclass(frozen=True, slots=True)
class FireFor(OnSheet):
    tag: ClassVar[str] = "fire"
    weapon: int


@dataclass(frozen=True, slots=True)
class EditForm(OnSheet):
    """Both the button that opens the form, and the form."""

    tag: ClassVar[str] = "edit"


@dataclass(frozen=True, slots=True)
class ShipList(Control):
    tag: ClassVar[str] = "ships"
    page: int = 0


_CONTROLS: dict[str, type[Control]] = {
    kind.tag: kind
    for kind in (
        *(Play, Panel, Undo, Finish, Board, Roster, Enter, Stage, SetAutopilot, Status, MyShip, ShowPicture),
        *(ReadLog, LogFile, SummaryPage, PostSummary, RerollMenu, Reroll, LooseReroll, Unseal, Called),
        *(SheetPage, Share, RollFor, FireFor, EditForm, ShipList),
    )
}
_KINDS: list[Any] = [*_CONTROLS.values(), *MOVES.values()]
_LAYOUTS = {
    kind: ([each.name for each in fields(kind)], [each.default for each in fields(kind)]) for kind in _KINDS
}
_READERS: dict[str, TypeAdapter[Control]] = {tag: TypeAdapter(kind) for tag, kind in _CONTROLS.items()}


def decode(code: str) -> Control:
    try:
        tag, *values = from_json(code)
        return _READERS[tag].validate_python(dict(zip(_LAYOUTS[_CONTROLS[tag]][0], values, strict=False)))
    except (ValueError, KeyError, TypeError):
        raise Refusal(
            "This version of Crosshairs does not know that control. /help has what to do next."
        ) from None
