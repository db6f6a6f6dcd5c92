"""Who aboard uses a feature, or fires a weapon."""

from collections.abc import Sequence

from bot.rules.authority import may_play, member_at, require_may_play
from bot.rules.encounter import Actor
from bot.rules.features import counters
from bot.rules.features.context import Context
from bot.rules.features.costs import costs_of, first_unspent, spent
from bot.rules.features.loadout import loadout_of
from bot.rules.packs.feature import Feature
from bot.rules.packs.tags import KINDS
from bot.rules.packs.vocabulary import Cost
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import Ship
from bot.rules.terms import Seat
from bot.rules.text import listed

MOST_FREE_USES = 10


def able_crew(at: Context, feature: Feature) -> Sequence[Crewmember]:
    """Those who hold it and have its seat, whether or not they have acted."""
    crew = (at.member,) if at.member else at.ship.crew
    return [member for member in crew if member.seat == feature.seat] if feature.seat else crew


def fittest(members: Sequence[Crewmember], actor: Actor, prefers: Seat | None) -> Crewmember:
    """The actor's own, else one with no player. The pilot goes last, as some actions are theirs alone."""
    if len(members) == 1:
        return members[0]
    if players := [member for member in members if member.user is not None]:
        members = [member for member in players if member.user == actor.user] or members
        members = [member for member in members if not member.is_played] or members
    for member in members:
        if member.seat == prefers:
            return member
    return next((member for member in members if member.seat != "pilot"), members[0])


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
    usable = [member for member in ready if may_play(actor, member)] if ship.aboard.players else ready
    if not usable:
        others = f" {listed(member.name for member in ready)} may still act." if ready else ""
        one = "an action" if cost == "action" else f"a {cost}"
        raise Refusal(f"Nobody that you play aboard {ship.name} has {one} left this round.{others}")
    return fittest(usable, actor, prefers)


_UNSKILLED = Crewmember.model_construct(name="", place="", seat="operator")
"""Stands for everyone aboard who has learned nothing, so that a cost is worked out once for them all."""


class Assignments:
    """Good while nobody acts. Features that ask alike of a crew with no feats fall to the same member."""

    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        self._usual: dict[tuple[Seat | None, Seat | None, tuple[Cost, ...]], tuple[Crewmember, Cost]] = {}

    def assign(self, holders: Sequence[Context], feature: Feature, place: str | None) -> tuple[Context, Cost]:
        """The context of the crewmember who uses it, and what it costs them."""
        at = holders[0]
        usual = costs_of(at.by(_UNSKILLED), feature)
        alike, is_plain = (feature.seat, feature.prefers, usual), place is None and at.member is None
        member, cost = (is_plain and self._usual.get(alike)) or self._choose(holders, feature, place, usual)
        if is_plain and alike not in self._usual and not at.ship.has_feats:
            self._usual[alike] = member, cost
        for holder in holders:
            if holder.member is member:
                at = holder
                break
        chosen = at.by(member)
        if cost == "free":
            _require_free_use_left(chosen, feature)
        return chosen, cost

    def _choose(
        self, holders: Sequence[Context], feature: Feature, place: str | None, plain: tuple[Cost, ...]
    ) -> tuple[Crewmember, Cost]:
        at, actor = holders[0], self._actor
        ship, seat = at.ship, feature.seat
        able = able_crew(at, feature)
        if len(holders) > 1:
            able = list({one.place: one for each in holders for one in able_crew(each, feature)}.values())
        if not able:
            raise Refusal(f"{feature.name} takes a crewmember in the {seat}'s seat. Add one with /crew add.")
        if place is not None and member_at(ship, place) not in able:
            who = f"the {seat}" if seat else listed((member.name for member in able), "or")
            raise Refusal(f"Only {who} can {feature.name}. Leave the crew option out.")
        if not (seat or place or any(may_play(actor, member) for member in able)) and at.has_learned(feature):
            raise Refusal(f"{feature.name} is for {listed((member.name for member in able), 'or')} to use.")

        usual = plain[0] if len(plain) == 1 else feature.usual_cost
        differs = _differs_by_member(at, feature)
        if len(plain) == 1 and not (seat or differs or ship.has_feats):
            used = spent(ship, usual)
            idle = [each for each in able if each.place not in used]
            return acting_member(ship, actor, idle, feature.prefers or "operator", place, usual), usual
        costs, ready = {}, []
        for each in able:
            own = costs_of(at.by(each), feature) if each.features or differs else plain
            costs[each.place] = cost = first_unspent(ship, each, own)
            if each.place not in spent(ship, cost):
                ready.append(each)
        if seat and not ready:
            done = "acted" if usual == "action" else f"used their {usual}"
            raise Refusal(
                f"Only the {seat} can {feature.name}, and they have {done} this round. Try next round."
            )
        if seat and place is None and len(able) == 1:
            place = able[0].place
        free = [member for member in ready if costs[member.place] == "free" and may_play(actor, member)]
        among = free if free and place is None else ready
        member = acting_member(ship, actor, among, feature.prefers or "operator", place, usual)
        return member, costs[member.place]


def _differs_by_member(at: Context, feature: Feature) -> bool:
    """Whether an effect could change its cost for some of those aboard and not for others."""
    if not at.ship.effects:
        return False
    loadout, tags = loadout_of(at.encounter, at.ship), (*feature.tags, *KINDS)
    return bool(at.using or loadout.ruleset.aura_tags) or not loadout.layout.conditional.isdisjoint(tags)


def _require_free_use_left(at: Context, feature: Feature) -> None:
    used = counters.times_this_round(at, feature)
    if (
        used
        and feature.uses is None
        and not (feature.spend or feature.can("release"))
        and feature.timing == "chosen"
    ):
        raise Refusal(f"{feature.name} costs nothing, and so can be used once a round.")
    if used >= MOST_FREE_USES:
        raise Refusal(f"{feature.name} has been used {used} times this round, which is the most.")
