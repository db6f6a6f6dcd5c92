"""Whether a feature can be used now, and what that costs."""

from typing import NamedTuple, get_args

from bot.rules.features import counters
from bot.rules.features.applied import Applied, spend
from bot.rules.features.context import Context
from bot.rules.names import key_of
from bot.rules.packs.amounts import Figure, parse_amount
from bot.rules.packs.feature import Feature
from bot.rules.packs.parts import Need
from bot.rules.packs.vocabulary import Cost
from bot.rules.packs.wording import need_words
from bot.rules.refusal import Refusal
from bot.rules.ships.ship import Ship
from bot.rules.text import listed

_DEAREST_FIRST: tuple[Cost, ...] = get_args(Cost)
_RETURNS = {
    "round": "Try again next round.",
    "encounter": "It returns in the next encounter.",
    "recharge": "A recharge restores it.",
    "refit": "A refit restores it.",
    "hull dice": "A refit restores them.",
    "shield dice": "A recharge restores half.",
}


class Lock(NamedTuple):
    """Why a feature cannot be used."""

    why: str
    public: bool = False
    """It follows from what everyone can see."""


class Locked(Refusal):
    def __init__(self, lock: Lock) -> None:
        super().__init__(lock.why)
        self.public = lock.public


def spent(ship: Ship, cost: Cost) -> list[str]:
    """The places of the crew who have spent theirs this round."""
    orders = ship.orders
    if cost == "action":
        return orders.acted
    return {"bonus action": orders.bonus_acted, "reaction": orders.reacted}.get(cost, [])


def cost_of(at: Context, feature: Feature) -> Cost:
    applied = at.modifiers(feature.tags)
    changed = [each.modifier.cost for each in applied if each.modifier.cost] if applied else None
    return max(changed, key=_DEAREST_FIRST.index) if changed else feature.usual_cost


def ban_words(ban: Applied, subject: str) -> str:
    assert ban.holder, "only a feature bans"
    return ban.holder.fill(ban.modifier.why, subject) or f"{subject} is ruled out by {ban.name}."


def way_to_crosshairs(at: Context) -> str:
    return listed(["Win the next contest,", *at.ruleset.gambits_that_seize()[:1]], "or").rstrip(",")


def _unmet_words(at: Context, feature: Feature, need: Need) -> str:
    if need.why:
        return at.fill(need.why, feature.name)
    if key_of(need.that) == "crosshairs":
        return at.fill(f"{{feature}} needs Crosshairs on {{target}}. {way_to_crosshairs(at)}.", feature.name)
    return f"{feature.name} needs {need_words(need)}."


def lock_on(at: Context, feature: Feature, *, only_public: bool = False) -> Lock | None:
    """The first thing that stands in its way, but for the crew's actions."""
    for ban in at.modifiers(feature.tags):
        if ban.modifier.ban:
            seen = ban.secret_of is None and all(
                at.ruleset.is_public(need.condition.figures) for need in ban.modifier.needs
            )
            if seen or not only_public:
                return Lock(ban_words(ban, feature.name), seen)
    for need in feature.needs:
        if not at.meets((need,)):
            seen = not feature.is_private and at.ruleset.is_public(need.condition.figures)
            if seen or not only_public:
                return Lock(_unmet_words(at, feature, need), seen)
    if not only_public and feature.uses and counters.uses_left(at, feature) == 0:
        if feature.per == "round" and feature.uses == "1":
            return Lock(f"{feature.name} can be tried once a turn. Choose another action.")
        return Lock(f"{feature.name} has no uses left. {_RETURNS[feature.per]}")
    for name, amount in feature.spend.items():
        key = key_of(name)
        seen = not feature.is_private and at.ruleset.is_public(parse_amount(amount).figures | {Figure(key)})
        if only_public and not seen:
            continue
        if not counters.exists(at, key):
            return Lock(f"{feature.name} spends {name}, which this table's packs do not have.")
        if (left := counters.value(at, key)) < (needed := at.number(amount)):
            short = f"{left} of the {needed} {{}} that {feature.name} spends" if left else "no {} left"
            words = short.replace("{}", counters.name_of(at, key), 1)
            return Lock(f"{at.ship.name} has {words}. {_RETURNS.get(key, '')}".strip(), seen)
    return None


def needs_rest(at: Context, feature: Feature) -> bool:
    """It uses something up that only a recharge or a refit gives back."""
    keys = {key_of(name) for name in (*feature.spend, *(each.counter for each in feature.outcomes)) if name}
    periods = {at.ruleset.counters[key][1].resets for key in keys if key in at.ruleset.counters}
    if feature.uses:
        periods.add(feature.per)
    return not (periods.isdisjoint(("recharge", "refit")) and keys.isdisjoint(counters.SHEET_COUNTERS))


def pay(at: Context, feature: Feature, cost: Cost) -> None:
    if cost != feature.usual_cost:
        spend(each for each in at.modifiers(feature.tags) if each.modifier.cost)
    if at.member:
        spent(at.ship, cost).append(at.member.place)
    counters.count_use(at, feature, this_round=cost == "free" and feature.timing in ("chosen", "on a shot"))
    for name, amount in feature.spend.items():
        counters.set_value(at, key_of(name), counters.value(at, key_of(name)) - at.number(amount))
