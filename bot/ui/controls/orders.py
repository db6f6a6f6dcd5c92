"""The controls of a player's orders. Each is about the orders of whoever uses it, and of nobody else."""

from dataclasses import dataclass
from typing import ClassVar

from bot.rules.orders.order import StandingMode
from bot.ui.controls.ids import AtTable


@dataclass(frozen=True, slots=True)
class ShowOrders(AtTable):
    tag: ClassVar[str] = "orders"
    ship: int | None = None


@dataclass(frozen=True, slots=True)
class WriteOrders(AtTable):
    """The button that opens the form, and the form."""

    tag: ClassVar[str] = "write orders"
    ship: int


@dataclass(frozen=True, slots=True)
class RepeatOrders(AtTable):
    tag: ClassVar[str] = "repeat orders"
    ship: int
    round: int
    """In which it was offered: a second click must not order the round after as well."""


@dataclass(frozen=True, slots=True)
class CancelOrders(AtTable):
    tag: ClassVar[str] = "cancel orders"
    ship: int
    given_by: str = ""
    """The request whose orders they are, or else all that wait."""


@dataclass(frozen=True, slots=True)
class Prefer(AtTable):
    """As the options of /orders that have these names."""

    tag: ClassVar[str] = "prefer"
    ship: int
    on_crit: str | None = None
    fallback: str | None = None
    standing: StandingMode | None = None
