"""Whether a feature can be used now, who aboard uses it, and what that costs."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

from bot.rules.authority import may_play, member_at, require_may_play
from bot.rules.encounter import Actor
from bot.rules.features import counters
from bot.rules.features.applied import Applied, spend
from bot.rules.features.context import Context
from bot.rules.features.model import Cost, Feature, Need
from bot.rules.features.wording import need_words
from bot.rules.names import key_of
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import Ship
from bot.rules.terms import Seat
from bot.rules.text import listed

MOST_FREE_USES = 10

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
    return {"action": orders.acted, "bonus action": orders.bonus_acted, "reaction": orders.reacted}.get(
        cost, []
    )


def cost_of(at: Context, feature: Feature) -> Cost:
    changed = [each.modifier.cost for each in at.modifiers(feature.tags) if each.modifier.cost]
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
                at.sees(need.condition.figures) for need in ban.modifier.needs
            )
            if seen or not only_public:
                return Lock(ban_words(ban, feature.name), seen)
    for need in feature.needs:
        if not at.meets((need,)):
            seen = not feature.is_private and at.sees(need.condition.figures)
            if seen or not only_public:
                return Lock(_unmet_words(at, feature, need), seen)
    if only_public:
        return None
    if counters.uses_left(at, feature) == 0:
        if feature.per == "round" and feature.uses == "1":
            return Lock(f"{feature.name} can be tried once a turn. Choose another action.")
        return Lock(f"{feature.name} has no uses left. {_RETURNS[feature.per]}")
    for name, amount in feature.spend.items():
        key = key_of(name)
        if not counters.exists(at, key):
            return Lock(f"{feature.name} spends {name}, which this table's packs do not have.")
        if (left := counters.value(at, key)) < (needed := at.number(amount)):
            short = f"{left} of the {needed} {{}} that {feature.name} spends" if left else "no {} left"
            words = short.replace("{}", counters.name_of(at, key), 1)
            return Lock(f"{at.ship.name} has {words}. {_RETURNS.get(key, '')}".strip())
    return None


def pay(at: Context, feature: Feature, cost: Cost) -> None:
    if cost != feature.usual_cost:
        spend(each for each in at.modifiers(feature.tags) if each.modifier.cost)
    if at.member:
        spent(at.ship, cost).append(at.member.place)
    counters.count_use(at, feature, this_round=cost == "free" and feature.timing in ("chosen", "on a shot"))
    for name, amount in feature.spend.items():
        counters.set_value(at, key_of(name), counters.value(at, key_of(name)) - at.number(amount))


def able_crew(at: Context, feature: Feature) -> Sequence[Crewmember]:
    """Those who hold it and have its seat, whether or not they have acted."""
    crew = (at.member,) if at.member else at.ship.crew
    return [member for member in crew if member.seat == feature.seat] if feature.seat else crew


def fittest(members: Sequence[Crewmember], actor: Actor, prefers: Seat | None) -> Crewmember:
    """The actor's own, else one with no player. The pilot goes last, as some actions are theirs alone."""
    return min(
        members,
        key=lambda member: (
            member.user is None or member.user != actor.user,
            member.is_played,
            member.seat != prefers,
            member.seat == "pilot",
        ),
    )


def acting_member(
    ship: Ship,
    actor: Actor,
    ready: Sequence[Crewmember],
    prefers: Seat | None,
    place: str | None,
    cost: Cost = "action",
) -> Crewmember:
    """Of those who are `ready`, whose action this spends."""
    if place is not None:
        member = require_may_play(actor, member_at(ship, place))
        if member not in ready:
            raise Refusal(f"{member.name} has used this round's {cost}. Choose someone else, or Pass.")
        return member
    usable = [member for member in ready if may_play(actor, member)]
    if not usable:
        others = f" {listed(member.name for member in ready)} may still act." if ready else ""
        one = "an action" if cost == "action" else f"a {cost}"
        raise Refusal(f"Nobody that you play aboard {ship.name} has {one} left this round.{others}")
    return fittest(usable, actor, prefers)


def assign(
    holders: Sequence[Context], feature: Feature, actor: Actor, place: str | None
) -> tuple[Context, Cost]:
    """The context of the crewmember who uses it, and what it costs them."""
    at = holders[0]
    ship, seat = at.ship, feature.seat
    able = list(
        {member.place: member for holder in holders for member in able_crew(holder, feature)}.values()
    )
    if not able:
        raise Refusal(f"{feature.name} takes a crewmember in the {seat}'s seat. Add one with /crew add.")
    if place is not None and member_at(ship, place) not in able:
        who = f"the {seat}" if seat else listed((member.name for member in able), "or")
        raise Refusal(f"Only {who} can {feature.name}. Leave the crew option out.")

    usual = cost_of(at.by(_UNSKILLED), feature)
    costs = {member.place: cost_of(at.by(member), feature) if member.features else usual for member in able}
    ready = [member for member in able if member.place not in spent(ship, costs[member.place])]
    if seat and not ready:
        done = "acted" if usual == "action" else f"used their {usual}"
        raise Refusal(f"Only the {seat} can {feature.name}, and they have {done} this round. Try next round.")
    if seat and place is None and len(able) == 1:
        place = able[0].place
    free = [member for member in ready if costs[member.place] == "free" and may_play(actor, member)]
    member = acting_member(
        ship, actor, free if free and place is None else ready, feature.prefers or "operator", place, usual
    )
    chosen = next((holder for holder in holders if holder.member is member), at).by(member)
    if costs[member.place] == "free" and (used := counters.times_this_round(chosen, feature)):
        if feature.uses is None and not feature.spend and feature.timing == "chosen":
            raise Refusal(f"{feature.name} costs nothing, and so can be used once a round.")
        if used >= MOST_FREE_USES:
            raise Refusal(f"{feature.name} has been used {used} times this round, which is the most.")
    return chosen, costs[member.place]


_UNSKILLED = Crewmember(name="Crew", place="Crew", seat="operator")
"""Stands for everyone aboard who has learned nothing, so that a cost is worked out once for them all."""
