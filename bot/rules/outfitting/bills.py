"""What the book asks for work on a ship, and for a journey."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from bot.rules.names import key_of
from bot.rules.outfitting.prices import price_of, price_of_tier
from bot.rules.packs.ruleset import Ruleset
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.ship import Ship
from bot.rules.terms import Size

# Credits for each Hull Die that is missing, and hours.
_REFITS: dict[Size, tuple[int, int]] = {
    "tiny": (50, 4),
    "small": (100, 8),
    "medium": (200, 24),
    "large": (1_000, 3 * 24),
    "huge": (10_000, 7 * 24),
    "gargantuan": (100_000, 30 * 24),
}


@dataclass(frozen=True, slots=True)
class Price:
    of: Literal["refit", "fitting", "jump"]
    credits: int = 0
    fuel: int = 0
    hours: int = 0


def days_of(hours: int) -> int:
    """A day that is begun counts."""
    return math.ceil(hours / 24)


def fitting_price(old: Sheet, new: Sheet, ruleset: Ruleset) -> Price | None:
    """Of the modifications and the tiers that it has gained. None where the book asks nothing."""
    added = Counter(map(key_of, new.modifications)) - Counter(map(key_of, old.modifications))
    credits = sum(price_of(ruleset.takeable[key], new) for key in added.elements() if key in ruleset.takeable)
    credits += sum(price_of_tier(tier + 1, new) for tier in range(old.tier, new.tier))
    return Price("fitting", credits=credits) if credits else None


def refit_price(ship: Ship) -> Price:
    credits, hours = _REFITS[ship.sheet.size]
    return Price("refit", credits=credits * ship.condition.hull_dice_spent, hours=hours)
