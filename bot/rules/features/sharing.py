"""What a reaction that nobody was asked about leaves for the other players aboard."""

from bot.rules.features import costs, counters
from bot.rules.features.context import Context
from bot.rules.names import key_of
from bot.rules.packs.feature import Feature
from bot.rules.ships.crew import Crewmember


def left_short(at: Context, feature: Feature) -> Crewmember | None:
    """Another player, still to act in this turn, who could pay for none of their own features after it."""
    ship = at.ship
    if at.encounter.turn != ship.id:
        return None
    owner = at.member.place if at.member and at.has_learned(feature) else None
    taken = _taken(at, feature)
    for member in ship.crew:
        if member.is_played and member.place != owner and member.place not in ship.this_round.overdue:
            theirs = Context(at.encounter, ship, member=member)
            affordable = [each for each in _choices(theirs, member) if _can_pay(theirs, each, {})]
            if affordable and not any(_can_pay(theirs, each, taken) for each in affordable):
                return member
    return None


def _choices(at: Context, member: Crewmember) -> list[Feature]:
    """What they have learned that spends a counter, and still have the action and a use for."""
    return [
        each
        for each in at.ruleset.of_character(member.features).features
        if each.spend
        and each.timing in ("chosen", "on a shot")
        and each.kind != "gambit"
        and each.seat in (None, member.seat)
        and member.place
        not in costs.spent(at.ship, "action" if each.timing == "on a shot" else costs.cost_of(at, each))
        and counters.uses_left(at, each) != 0
    ]


def _taken(at: Context, feature: Feature) -> dict[str, int]:
    """From each counter that is the whole ship's."""
    taken: dict[str, int] = {}
    for name, amount in feature.spend.items():
        key, needed = key_of(name), at.number(amount)
        own = min(needed, counters.value(at, key))
        for each, part in ((key, own), (counters.backer(at, key), needed - own)):
            if each and (each in counters.SHEET_COUNTERS or at.ruleset.counters[each][1].of == "ship"):
                taken[each] = taken.get(each, 0) + part
    return taken


def _can_pay(at: Context, feature: Feature, taken: dict[str, int]) -> bool:
    def left(key: str) -> int:
        return counters.available(at, key) - taken.get(key, 0) - taken.get(counters.backer(at, key) or "", 0)

    return all(
        counters.exists(at, key_of(name)) and left(key_of(name)) >= at.number(amount)
        for name, amount in feature.spend.items()
    )
