"""What the book charges for a modification, a piece of equipment or a tier, in credits and installed."""

from bot.rules.packs.feature import Feature
from bot.rules.packs.vocabulary import Category
from bot.rules.ships.sheet import Sheet
from bot.rules.terms import Size

BASE_COSTS: dict[Category | None, int] = {
    "engineering": 3_500,
    "operation": 3_500,
    "suite": 5_000,
    "universal": 4_000,
    "weapon": 3_000,
}
_FITTING: dict[Size, float] = {
    "tiny": 0.5,
    "small": 1,
    "medium": 2,
    "large": 5,
    "huge": 50,
    "gargantuan": 500,
}
_TIERS = (0, 3_900, 77_500, 297_000, 620_000, 1_150_000)
_UPGRADING: dict[Size, float] = _FITTING | {"large": 10, "huge": 100, "gargantuan": 1_000}


def _price(feature: Feature, size: Size) -> int:
    """A role costs nothing, and so does what has no price or category."""
    base = BASE_COSTS.get(feature.category, 0) if feature.price is None else feature.price
    return int(base * max(1, feature.grade) * _FITTING[feature.priced_as or size])


def small_price(feature: Feature) -> int:
    """As lists give it, with no ship at hand."""
    return _price(feature, "small")


def price_of(feature: Feature, sheet: Sheet) -> int:
    return _price(feature, sheet.size)


def price_of_tier(tier: int, sheet: Sheet) -> int:
    """Of the step up to it from the one below."""
    return int(_TIERS[tier] * _UPGRADING[sheet.size])
