"""What someone may do only with another's consent."""

from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel

from bot.rules.refusal import Refusal
from bot.rules.ships.ship import Kind
from bot.rules.terms import Seat


class SeatWish(BaseModel):
    wants: Literal["seat"] = "seat"
    saved: int | None
    """The saved ship's id, if the seat is aboard one."""
    fielded: tuple[int, int, str] | None
    """Otherwise the encounter, and the ship's id and name there, as an undo can give its id to another."""
    seat: Seat
    known_as: str
    details: dict[str, object]

    @property
    def subject(self) -> str:
        return f"seat {self.saved or self.fielded}"


class ShipWish(BaseModel):
    wants: Literal["ship"] = "ship"
    encounter: int
    saved: int
    side: str | None
    kind: Kind
    name: str | None

    @property
    def subject(self) -> str:
        return f"ship {self.encounter}"


class StartWish(BaseModel):
    wants: Literal["start"] = "start"
    after: int
    """The channel's last encounter, or 0."""
    name: str
    scenario: str | None
    campaign: int | None = None
    """Where the channel is one's, which is then its GM's to lend."""

    @property
    def subject(self) -> str:
        return f"start {self.after}"


class JoinWish(BaseModel):
    wants: Literal["join"] = "join"
    campaign: int
    saved: int | None
    fielded: tuple[int, int, str] | None
    """The ship, as for a seat."""

    @property
    def subject(self) -> str:
        return f"join {self.campaign}"


class GiftWish(BaseModel):
    wants: Literal["gift"] = "gift"
    saved: int | None
    fielded: tuple[int, int, str] | None
    receiver: int

    @property
    def subject(self) -> str:
        return f"gift {self.receiver}"


class GmWish(BaseModel):
    wants: Literal["gm"] = "gm"
    campaign: int
    receiver: int
    alone: bool
    manages: bool
    """Whoever offered it could manage the channel."""

    @property
    def subject(self) -> str:
        return f"gm {self.receiver}"


class UndoWish(BaseModel):
    wants: Literal["undo"] = "undo"
    campaign: int
    entry: str
    receiver: int
    """The ship's owner, or the character's player."""

    @property
    def subject(self) -> str:
        return f"undo {self.receiver}"


Wish = SeatWish | ShipWish | StartWish | JoinWish | GiftWish | GmWish | UndoWish


class ConsentNeeded(Refusal):
    """Nothing stands in the way but that someone must agree. `words` follow "asks to", in public."""

    def __init__(self, wish: Wish, words: str, deciders: Iterable[int]) -> None:
        super().__init__(f"You need consent to {words}.")
        self.wish, self.words, self.deciders = wish, words, list(dict.fromkeys(deciders))
