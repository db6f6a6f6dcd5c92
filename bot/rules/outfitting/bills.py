"""What the book asks for work on a ship, and for a journey."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from bot.rules.outfitting.fitted import at_rest, fittings_of, new_in
from bot.rules.outfitting.prices import price_of, price_of_tier
from bot.rules.packs.fittings import installed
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
    held, holds = (fittings_of(at_rest(sheet, ruleset.packs)) for sheet in (old, new))
    gained = new_in(holds, held)
    # What a role installs is its stock equipment.
    stock = (installed(ruleset, name) for each in gained for name in each.outfit.installs)
    free = Counter(each.feature.id for each in held if each.name) + Counter(each.id for each in stock if each)
    bought = Counter(each.feature.id for each in holds if each.name) - free
    prices = {each.feature.id: price_of(each.feature, new) for each in holds}
    credits = sum(prices[id_] for id_ in bought.elements())
    credits += sum(price_of_tier(tier + 1, new) for tier in range(old.tier, new.tier))
    return Price("fitting", credits=credits) if credits else None


def refit_price(ship: Ship) -> Price:
    credits, hours = _REFITS[ship.sheet.size]
    return Price("refit", credits=credits * ship.condition.hull_dice_spent, hours=hours)
