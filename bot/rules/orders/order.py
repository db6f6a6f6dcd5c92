"""What a player has ordered.

Playing an order does not use it up: the ship notes its id for the round, in the snapshot. An undo or a reroll
therefore finds the same orders waiting, and no snapshot holds what they say.
"""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator

from bot.rules.encounter import Encounter
from bot.rules.moves import fields_of, move_from
from bot.rules.step import Move

Slot = Literal["mark", "won", "lost", "action"]
"""The decision that an order is for. A pilot has `won` with Crosshairs on the mark, and else has `lost`."""
SLOTS: tuple[Slot, ...] = get_args(Slot)

StandingMode = Literal["every round", "at the deadline", "off"]


def _read(value: Move | dict[str, Any]) -> Move:
    return value if isinstance(value, Move) else move_from(value["move"], value["with"], {})


StoredMove = Annotated[
    Move, PlainValidator(_read), PlainSerializer(lambda move: {"move": move.tag, "with": fields_of(move)})
]


class Order(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    given_by: str
    """The key of the request."""
    slot: Slot
    round: int
    move: StoredMove
    say: str = ""
    number: int = 0
    """Tells apart the actions that one request gave."""

    @property
    def id(self) -> str:
        return f"{self.given_by} {self.slot} {self.number}"


class PlayerOrders(BaseModel):
    """One player's, for one ship."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    user: int
    ship: int
    given: tuple[Order, ...] = ()
    standing: tuple[Order, ...] = ()
    """For each decision that no order was given for. Each holds from its round on."""
    plays_standing: StandingMode = "off"
    on_crit: str | None = None
    fallback: StoredMove | None = None
    """With none, an order that has turned illegal is handed back."""

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    @property
    def is_empty(self) -> bool:
        return not (self.given or self.standing or self.on_crit or self.fallback)

    def for_round(self, slot: Slot, round_: int) -> list[Order]:
        return [order for order in self.given if (order.slot, order.round) == (slot, round_)]

    def standing_for(self, slot: Slot, round_: int) -> list[Order]:
        return [order for order in self.standing if order.slot == slot and order.round <= round_]

    def latest(self) -> list[Order]:
        """The newest orders for each decision, played or not."""
        rounds = {order.slot: order.round for order in sorted(self.given, key=lambda order: order.round)}
        return [order for slot in SLOTS for order in self.for_round(slot, rounds.get(slot, 0))]

    def replacing(self, old: Iterable[Order], new: Iterable[Order], *, now: int) -> Self:
        """It keeps the round before `now` for an undo to go back to, and the latest to be given again."""
        gone = list(old)
        amended = self.but(given=(*(order for order in self.given if order not in gone), *new))
        latest = amended.latest()
        return amended.but(
            given=tuple(each for each in amended.given if each.round >= now - 1 or each in latest)
        )

    def within(self, encounter: Encounter) -> Self | None:
        """None once the player has left. An undo frees ids, and no order may pass to their next holder."""
        ship = encounter.ships.get(self.ship)
        if ship is None or not ship.aboard.includes(self.user):
            return None

        def is_known(move: Move) -> bool:
            named = fields_of(move)
            ids: list[int] = [named.get("target", 0), named.get("objective", 0), *named.get("others", ())]
            return max(ids) <= encounter.ids_given

        return self.but(
            given=tuple(order for order in self.given if is_known(order.move)),
            standing=tuple(order for order in self.standing if is_known(order.move)),
            fallback=self.fallback if self.fallback and is_known(self.fallback) else None,
        )
