"""One kind of counter serves a pack's own, and the uses of a feature.

A ship keeps only how far each has moved from its start, in the place that is cleared when it resets.
"""

from typing import TYPE_CHECKING

from bot.rules.names import key_of
from bot.rules.packs.amounts import MAX_VALUE
from bot.rules.packs.definitions import Counter
from bot.rules.packs.feature import Feature
from bot.rules.packs.vocabulary import Period
from bot.rules.ships.ship import Ship

if TYPE_CHECKING:
    from bot.rules.features.context import Context

SHEET_COUNTERS = {"hull dice": "Hull Dice", "shield dice": "Shield Dice"}
_MOST_SHARED = 100


def _moved(ship: Ship, period: Period) -> dict[str, int]:
    match period:
        case "round":
            return ship.this_round.counters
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


def _stored_as(at: "Context", key: str, counter: Counter) -> str:
    if counter.of == "ship":
        return key
    return f"{key}:{at.weapon_id if counter.of == 'weapon' else (at.member or at.ship.pilot).identity}"


def value(at: "Context", key: str) -> int:
    """Of a counter that each weapon has, with none at hand, the highest."""
    if key in SHEET_COUNTERS:
        return at.ship.hull_dice if key == "hull dice" else at.ship.shield_dice
    counter = at.ruleset.counters[key][1]
    if counter.of == "weapon" and at.weapon_id is None:
        return max((value(at.with_weapon(id_), key) for id_ in at.ship.sheet.fitted), default=0)
    moves = _moved(at.ship, counter.resets)
    moved = moves.get(_stored_as(at, key, counter), 0) if moves else 0
    most = MAX_VALUE if counter.max is None else at.number(counter.max)
    return max(0, min(most, at.number(counter.start) + moved))


def as_read(at: "Context", key: str) -> int:
    """A shot's modifiers see it as the odds did, before what was added to that shot was paid for."""
    cause = at.cause
    if cause and cause.paid and at.weighs_its_shot:
        return next((had for paid, had in cause.paid if paid == key), value(at, key))
    return value(at, key)


def set_value(at: "Context", key: str, wanted: int) -> None:
    """Of a counter that each weapon has, with none at hand, for them all."""
    ship, new = at.ship, _within(at, key, wanted)
    if key == "hull dice":
        ship.condition.hull_dice_spent = ship.sheet.hit_dice - new
    elif key == "shield dice":
        ship.condition.shield_dice_spent = ship.sheet.hit_dice - new
    elif (counter := at.ruleset.counters[key][1]).of == "weapon" and at.weapon_id is None:
        for id_ in ship.sheet.fitted:
            set_value(at.with_weapon(id_), key, wanted)
    else:
        moved, stored = _moved(ship, counter.resets), _stored_as(at, key, counter)
        moved[stored] = new - at.number(counter.start)
        if not moved[stored]:
            del moved[stored]


def backer(at: "Context", key: str) -> str | None:
    name = None if key in SHEET_COUNTERS else at.ruleset.counters[key][1].backed_by
    return key_of(name) if name and exists(at, key_of(name)) else None


def paying_for(at: "Context", feature: Feature) -> dict[str, int]:
    """Those that it spends and those that back them, as they stand."""
    spent = [key_of(name) for name in feature.spend]
    return {key: value(at, key) for each in spent for key in (each, backer(at, each)) if key}


def available(at: "Context", key: str) -> int:
    backing = backer(at, key)
    return value(at, key) + (value(at, backing) if backing else 0)


def take(at: "Context", key: str, amount: int) -> None:
    lacking = amount - value(at, key)
    set_value(at, key, -lacking)
    if lacking > 0 and (backing := backer(at, key)):
        set_value(at, backing, value(at, backing) - lacking)


def shares_of(at: "Context", key: str, added: int) -> dict[str, int]:
    """What each counter stands at once this one has gained so much. What it cannot hold fills the emptiest
    of those that it backs."""
    wanted = value(at, key) + added
    shares = {key: _within(at, key, wanted)}
    if (spare := wanted - shares[key]) > 0:
        backed = {other: value(at, other) for other in at.ruleset.counters if backer(at, other) == key}
        room = {other: _within(at, other, MAX_VALUE) for other in backed}
        for _ in range(min(spare, _MOST_SHARED)):
            if open_ := [other for other in backed if backed[other] < room[other]]:
                backed[min(open_, key=backed.__getitem__)] += 1
        shares |= backed
    return shares


def drawn_to(at: "Context", key: str, most: int) -> dict[str, int]:
    """What each counter stands at once this one has taken up to so much from the fullest of its kin."""
    backing, held = backer(at, key) or key, value(at, key)
    kin = (other for other in at.ruleset.counters if other != key and backing in (other, backer(at, other)))
    shares = {other: value(at, other) for other in kin}
    taken = min(_within(at, key, held + most) - held, sum(shares.values()), _MOST_SHARED)
    for _ in range(taken):
        shares[max(shares, key=shares.__getitem__)] -= 1
    return shares | {key: held + max(0, taken)}


def held_by(at: "Context") -> list[str]:
    """The ship's own counters that mean something for it, with those that back them."""
    ruleset = at.ruleset
    moved = {key for source in at.sources() for key in source.holdings.counters if key in ruleset.counters}
    rare = moved.union(filter(None, (backer(at, key) for key in moved))).difference(ruleset.common_counters)
    keys = [*ruleset.common_counters, *sorted(rare)]
    return [key for key in keys if ruleset.counters[key][1].of == "ship"]


def of_weapon(at: "Context") -> list[str]:
    """The labels of the counters of the weapon at hand."""
    counters = at.ruleset.counters.items()
    keys = (key for key, (_, counter) in counters if counter.of == "weapon" and not counter.quiet)
    return [label(at, key) for key in keys if maximum(at, key) != 0]


def after_rest(at: "Context", moved: dict[str, int]) -> dict[str, int]:
    """What is left of these moves: nothing, but of the counters that recover by degrees."""
    left = {}
    for key, amount in moved.items():
        recovers = at.ruleset.counters[key][1].recovers if key in at.ruleset.counters else None
        if recovers and (rest := abs(amount) - at.number(recovers)) > 0:
            left[key] = rest if amount > 0 else -rest
    return left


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
    if feature.kind == "property" or feature.fits:
        return f"{feature.kind}:{feature.key}:{at.weapon_id}"
    holder = at.member.identity if at.member and at.has_learned(feature) else ""
    return f"{feature.kind}:{feature.key}:{holder}"


def period_of(at: "Context", feature: Feature) -> Period:
    return "recharge" if feature.recharges and at.meets(feature.recharges) else feature.per


def uses_left(at: "Context", feature: Feature) -> int | None:
    """None where they are not counted."""
    if (uses := feature.uses) is None:
        return None
    moved = _moved(at.ship, period_of(at, feature))
    return max(0, at.number(uses) - (moved.get(_uses_key(at, feature), 0) if moved else 0))


def is_owner_overdue(at: "Context", feature: Feature) -> bool:
    """Whoever learned it has missed the deadline or, if it is the ship's, anyone aboard has."""
    overdue = at.ship.this_round.overdue
    return bool(overdue) and (at.member is None or at.member.place in overdue or not at.has_learned(feature))


def is_held_back(at: "Context", feature: Feature) -> bool:
    """It would work by itself, and so spend a use that an absent player regains only by a rest."""
    if not is_owner_overdue(at, feature) or feature.uses is None or feature.per not in ("recharge", "refit"):
        return False
    return feature.kind not in ("rule", "effect") and not feature.is_last_stand


def times_this_round(at: "Context", feature: Feature) -> int:
    return at.ship.this_round.counters.get(_uses_key(at, feature), 0)


def count_use(at: "Context", feature: Feature, *, this_round: bool = False) -> None:
    """`this_round` counts it there even if its uses are not limited by the round."""
    if feature.uses is None and not this_round:
        return
    periods: set[Period] = {"round"} if this_round else set()
    for period in periods if feature.uses is None else periods | {period_of(at, feature)}:
        moved, key = _moved(at.ship, period), _uses_key(at, feature)
        moved[key] = moved.get(key, 0) + 1
