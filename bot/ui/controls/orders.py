"""The controls of a player's orders. Each is about the orders of whoever uses it, so none holds a secret."""

from dataclasses import dataclass
from typing import ClassVar

from bot.ui.controls.ids import AtTable


@dataclass(frozen=True, slots=True)
class ShowOrders(AtTable):
    tag: ClassVar[str] = "orders"
