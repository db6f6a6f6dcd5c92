"""Whether a feature can be used now, and what that costs."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple, get_args

from bot.rules.features import counters
from bot.rules.features.applied import Applied, spend
from bot.rules.features.causes import Cause
from bot.rules.features.context import Context
from bot.rules.names import key_of
from bot.rules.packs.amounts import Figure, parse_amount
from bot.rules.packs.feature import Feature
from bot.rules.packs.parts import Need
from bot.rules.packs.vocabulary import Cost
from bot.rules.packs.wording import need_words
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import Ship
from bot.rules.step import Step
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
    this_round = ship.this_round
    if cost == "action":
        return this_round.acted
    return (
        this_round.bonus_acted if cost == "bonus action" else this_round.reacted if cost == "reaction" else []
    )


def costs_of(at: Context, feature: Feature) -> tuple[Cost, ...]:
    """What it may be paid with, the cheapest first. One that spends a use until a rest comes last."""
    usual = feature.usual_cost
    if not (changes := at.modifiers(feature.tags, only="cost")):
        return (usual,)
    offered = [
        (bool(each.feature and each.feature.is_limited and each.feature.per != "round"), cost)
        for each in changes
        if (cost := each.modifier.cost)
    ]
    ranked = _cheapest_first(usual, frozenset(offered))
    return tuple([cost for cost in ranked if cost in (usual, "free") or not at.ban(cost)]) or (usual,)


@cache
def _cheapest_first(usual: Cost, offered: frozenset[tuple[bool, Cost]]) -> tuple[Cost, ...]:
    """Each that is offered comes with whether it spends a use. A dearer one does away with the usual."""
    rank = _DEAREST_FIRST.index
    if all(rank(cost) >= rank(usual) for _, cost in offered):
        offered |= {(False, usual)}
    return tuple(
        dict.fromkeys(cost for _, cost in sorted(offered, key=lambda each: (each[0], -rank(each[1]))))
    )


def first_unspent(ship: Ship, member: Crewmember, costs: tuple[Cost, ...]) -> Cost:
    for cost in costs:
        if member.place not in spent(ship, cost):
            return cost
    return costs[0]


def cost_of(at: Context, feature: Feature) -> Cost:
    costs = costs_of(at, feature)
    return first_unspent(at.ship, at.member, costs) if at.member and len(costs) > 1 else costs[0]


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
    for ban in at.modifiers(feature.tags, only="ban"):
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
        if feature.per == "round" or not _waiver(at, feature):
            return Lock(f"{feature.name} has no uses left. {_RETURNS[counters.period_of(at, feature)]}")
    for name, amount in feature.spend.items():
        key = key_of(name)
        if only_public and not _is_spending_seen(at, feature, key, amount):
            continue
        if not counters.exists(at, key):
            return Lock(f"{feature.name} spends {name}, which this table's packs do not have.")
        if (left := counters.available(at, key)) < (needed := at.number(amount)) and not _waiver(at, feature):
            short = f"{left} of the {needed} {{}} that {feature.name} spends" if left else "no {} left"
            words = short.replace("{}", counters.name_of(at, key), 1)
            period = key if key in counters.SHEET_COUNTERS else at.ruleset.counters[key][1].resets
            # What lasts an encounter can often be won back within it.
            returns = "" if period == "encounter" else _RETURNS[period]
            return Lock(
                f"{at.ship.name} has {words}. {returns}".strip(), _is_spending_seen(at, feature, key, amount)
            )
    return None


def _is_spending_seen(at: Context, feature: Feature, key: str, amount: str) -> bool:
    return not feature.is_private and at.ruleset.is_public(parse_amount(amount).figures | {Figure(key)})


def needs_rest(at: Context, feature: Feature) -> bool:
    """It uses something up that only a recharge or a refit gives back."""
    keys = {key_of(name) for name in (*feature.spend, *(each.counter for each in feature.outcomes)) if name}
    keys.update(
        [backing for key in keys if key in at.ruleset.counters and (backing := counters.backer(at, key))]
    )
    periods = {at.ruleset.counters[key][1].resets for key in keys if key in at.ruleset.counters}
    if feature.uses:
        periods.add(feature.per)
    return not (periods.isdisjoint(("recharge", "refit")) and keys.isdisjoint(counters.SHEET_COUNTERS))


def _waiver(at: Context, feature: Feature) -> Applied | None:
    return next(iter(at.modifiers(feature.tags, only="waives")), None)


def needed_waiver(at: Context, feature: Feature) -> Applied | None:
    """What lets it be used although it cannot pay what it spends, or has no uses left until a rest."""
    if (waiver := _waiver(at, feature)) is None:
        return None
    is_short = (feature.per != "round" and counters.uses_left(at, feature) == 0) or any(
        counters.available(at, key_of(name)) < at.number(amount) for name, amount in feature.spend.items()
    )
    return waiver if is_short else None


def take_turn(at: Context, cost: Cost) -> None:
    """Spend the acting crewmember's action, bonus action or reaction or, before that, an extra one."""
    if at.member is None or cost == "free":
        return
    used = at.ship.this_round.counters
    for extra in at.modifiers((f"extra {cost}",)):
        whose = at.member.place if extra.feature and at.has_learned(extra.feature) else ""
        if used.get(key := f"extra {cost}:{extra.name}:{whose}", 0) < extra.bonus:
            used[key] = used.get(key, 0) + 1
            return
    spent(at.ship, cost).append(at.member.place)


def pay(step: Step, at: Context, feature: Feature, cost: Cost) -> None:
    if cost != feature.usual_cost:
        changes = [each for each in at.modifiers(feature.tags, only="cost") if each.modifier.cost == cost]
        changes.sort(key=lambda each: bool(each.feature and each.feature.is_limited))
        spend(changes[:1], paying=True)
    # A reaction's context has the cause of what set it off, and an extra one asks what it is spent on.
    take_turn(replace(at, cause=Cause(set(feature.as_a_cause))) if cost == "reaction" else at, cost)
    if (feature.spend or feature.uses) and (waiver := needed_waiver(at, feature)):
        spend([waiver], paying=True)
    counters.count_use(at, feature, this_round=cost == "free" and feature.timing in ("chosen", "on a shot"))
    is_noticed = feature.spend and step.may_set_off(at.ship, "counter changes")
    before = counters.paying_for(at, feature) if is_noticed else {}
    for name, amount in feature.spend.items():
        counters.take(at, key_of(name), at.number(amount))
    for key, had in before.items():
        note_change(step, at, key, had)


def note_change(step: Step, at: Context, key: str, had: int) -> None:
    if change := counters.value(at, key) - had:
        step.set_off(Context(at.encounter, at.ship, amount=change, cause=Cause({key})), "counter changes")
