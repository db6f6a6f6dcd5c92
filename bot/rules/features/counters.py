"""One kind of counter serves a pack's own, and the uses of a feature.

A ship keeps only how far each has moved from its start, in the place that is cleared when it resets.
"""

from typing import TYPE_CHECKING

from bot.rules.packs.amounts import MAX_VALUE
from bot.rules.packs.feature import Feature
from bot.rules.packs.vocabulary import Period
from bot.rules.ships.ship import Ship

if TYPE_CHECKING:
    from bot.rules.features.context import Context

SHEET_COUNTERS = {"hull dice": "Hull Dice", "shield dice": "Shield Dice"}


def _moved(ship: Ship, period: Period) -> dict[str, int]:
    match period:
        case "round":
            return ship.orders.counters
        case "encounter":
            return ship.counters
        case "recharge":
            return ship.condition.until_recharge
        case "refit":
            return ship.condition.until_refit


def name_of(at: "Context", key: str) -> str:
    return SHEET_COUNTERS.get(key) or at.ruleset.counters[key][0]


def exists(at: "Context", key: str) -> bool:
    return key in SHEET_COUNTERS or key in at.ruleset.counters


def maximum(at: "Context", key: str) -> int | None:
    if key in SHEET_COUNTERS:
        return at.ship.sheet.hit_dice
    counter = at.ruleset.counters[key][1]
    return None if counter.max is None else max(0, at.number(counter.max))


def _within(at: "Context", key: str, wanted: int) -> int:
    most = maximum(at, key)
    return max(0, min(MAX_VALUE if most is None else most, wanted))


def value(at: "Context", key: str) -> int:
    if key in SHEET_COUNTERS:
        return at.ship.hull_dice if key == "hull dice" else at.ship.shield_dice
    counter = at.ruleset.counters[key][1]
    return _within(at, key, at.number(counter.start) + _moved(at.ship, counter.resets).get(key, 0))


def set_value(at: "Context", key: str, wanted: int) -> None:
    ship, new = at.ship, _within(at, key, wanted)
    if key == "hull dice":
        ship.condition.hull_dice_spent = ship.sheet.hit_dice - new
    elif key == "shield dice":
        ship.condition.shield_dice_spent = ship.sheet.hit_dice - new
    else:
        counter = at.ruleset.counters[key][1]
        moved = _moved(ship, counter.resets)
        moved[key] = new - at.number(counter.start)
        if not moved[key]:
            del moved[key]


def label(at: "Context", key: str) -> str:
    most = maximum(at, key)
    return f"{name_of(at, key)} {value(at, key)}" + ("" if most is None else f"/{most}")


def shown(at: "Context", key: str) -> tuple[str, bool] | None:
    """Its name and value, and whether they are as secret as the sheet. None for a quiet one."""
    if key not in SHEET_COUNTERS and at.ruleset.counters[key][1].quiet:
        return None
    return label(at, key), key in SHEET_COUNTERS or at.ruleset.is_secret(key)


def _uses_key(at: "Context", feature: Feature) -> str:
    """A character has uses of their own, and so has each weapon."""
    learned = at.has_learned(feature)
    holder = (
        at.weapon_id if feature.kind == "property" else at.member.identity if at.member and learned else ""
    )
    return f"{feature.kind}:{feature.key}:{holder}"


def uses_left(at: "Context", feature: Feature) -> int | None:
    """None where they are not counted."""
    if feature.uses is None:
        return None
    return max(0, at.number(feature.uses) - _moved(at.ship, feature.per).get(_uses_key(at, feature), 0))


def times_this_round(at: "Context", feature: Feature) -> int:
    return at.ship.orders.counters.get(_uses_key(at, feature), 0)


def count_use(at: "Context", feature: Feature, *, this_round: bool = False) -> None:
    """`this_round` counts it there even if its uses are not limited by the round."""
    periods: set[Period] = {"round"} if this_round else set()
    for period in periods if feature.uses is None else periods | {feature.per}:
        moved, key = _moved(at.ship, period), _uses_key(at, feature)
        moved[key] = moved.get(key, 0) + 1
