"""A ship's state as the facts that its decisions can turn on, by which a forecast finds their precedents."""

from functools import lru_cache
from itertools import filterfalse

from bot.autopilot.precedents import Fact
from bot.autopilot.prizes import prizes_of
from bot.autopilot.situation import Situation
from bot.rules.encounter import Encounter
from bot.rules.features.layout import Layout
from bot.rules.features.loadout import loadout_of
from bot.rules.ships.ship import Ship

# Parts twice as fine cost a forecast more decisions, and hardly bring it nearer to the autopilot.
_HULL_PARTS, _SHIELD_PARTS, _THEIR_HULL_PARTS = 8, 2, 4
_MOST_THREATS, _MOST_TO_GO = 3, 3


def _levels(name: str, highest: int) -> list[list[Fact]]:
    """Each has a fact for itself and for every level below, so that one test can tell high from low."""
    return [[f"{name} {step}" for step in range(1, level + 1)] for level in range(highest + 1)]


_HULL_LOST = _levels("hull lost", _HULL_PARTS)
_SHIELDS_LOST = _levels("shields lost", _SHIELD_PARTS + 1)
_THEIR_HULL_LOST = _levels("their hull lost", _THEIR_HULL_PARTS)
_THREATS = _levels("threats", _MOST_THREATS)
_OPPONENTS = _levels("opponents doubled", 16)


def surroundings(situation: Situation, opponent: Ship | None) -> list[Fact]:
    """Those that are taken to hold through the ship's turn, or until its opponent falls."""
    encounter, ship, threats = situation.encounter, situation.ship, situation.threats
    layout = loadout_of(encounter, ship).layout
    facts: list[Fact] = [
        (ship.side, ship.kind, ship.status, ship.tactics),
        *_OPPONENTS[len(situation.opposing).bit_length()],
        *_THREATS[min(_MOST_THREATS, len(threats))],
    ]
    for other in threats:
        facts.append(other.sheet.design)
    if opponent:
        facts += (opponent.sheet.design, opponent.kind), (ship.mark == opponent.id, opponent.mark == ship.id)
    if encounter.phase == "tactical" and situation.is_leaving:
        facts.append(("leaving", situation.at.pursuer is opponent))
    if encounter.mission:
        facts += ("ship", ship.id), ("against", opponent and opponent.id)
    if situation.has_lost_sight:
        facts.append("lost sight")
    for prize in prizes_of(situation):
        facts.append(("prize", prize.id, prize.status))
    for weapon in filterfalse(situation.is_loaded, ship.condition.rounds_fired):
        facts.append(("empty", weapon))
    if _can_mend_friends(layout):
        facts += [(friend.id, fact) for friend in situation.friends for fact in _from_outside(friend, ship)]
    return facts


@lru_cache(maxsize=1024)
def _can_mend_friends(layout: Layout) -> bool:
    return any(
        feature.target in ("ally", "allies", "friend", "fleet") and (outcome.mend or outcome.repair)
        for holdings in layout.holders
        for feature, _ in holdings.at.get(("chosen", None), ())
        for outcome in feature.outcomes
    )


def at_the_moment(encounter: Encounter, ship: Ship, opponent: Ship | None) -> list[Fact]:
    """Those that any of its moves could change."""
    facts = _from_inside(ship, opponent.id if opponent else None)
    if opponent:
        facts += _from_outside(opponent, ship)
    if encounter.boardings or encounter.obstacles or encounter.effects or encounter.objectives:
        facts += _scene(encounter, ship)
    return facts


def _from_inside(ship: Ship, opponent: int | None) -> list[Fact]:
    this_round, condition, sheet = ship.this_round, ship.condition, ship.sheet
    facts: list[Fact] = [("acted", len(this_round.acted), len(this_round.bonus_acted)), *this_round.fired]
    if condition.hull_lost:
        facts += _HULL_LOST[_HULL_PARTS * condition.hull_lost // sheet.max_hull]
    if condition.shields_lost:
        facts += _SHIELDS_LOST[1 + _SHIELD_PARTS * condition.shields_lost // sheet.max_shields]
    for numbers in (condition.systems, this_round.counters, ship.counters, condition.until_recharge):
        if numbers:
            facts += numbers.items()
    for effect in ship.effects:
        facts.append((effect.name, effect.against in (None, opponent), effect.weapon))
    if opponent in ship.crosshairs:
        facts.append("crosshairs")
    if this_round.called_shot:
        facts.append("called shot")
    if ship.hidden:
        facts.append("hidden")
    if condition.hull_dice_spent == sheet.hit_dice:
        facts.append("no hull dice")
    if condition.shield_dice_spent == sheet.hit_dice:
        facts.append("no shield dice")
    return facts


def _from_outside(other: Ship, ship: Ship) -> list[Fact]:
    condition, sheet = other.condition, other.sheet
    # A ship at exactly half is not yet below it, which is what rules ask.
    facts = [*_THEIR_HULL_LOST[max(0, _THEIR_HULL_PARTS * condition.hull_lost - 1) // sheet.max_hull]]
    if condition.shields_lost < sheet.max_shields:
        facts.append("their shields")
    if ship.side in other.probed_by:
        facts.append("probed")
    if ship.id in other.crosshairs:
        facts.append("their crosshairs")
    for damage in condition.systems.items():
        facts.append(("theirs", damage))
    for effect in other.effects:
        facts.append(("theirs", effect.name))
    return facts


def _scene(encounter: Encounter, ship: Ship) -> list[Fact]:
    objectives = encounter.objectives.values()
    return [
        ("obstacle", ship.mark in encounter.obstacles and ship.mark),
        *[("boarding", id_, each.target) for id_, each in encounter.boardings.items()],
        *[("scene", effect.name) for effect in encounter.effects],
        *[("to go", each.id, min(_MOST_TO_GO, each.steps - each.progress)) for each in objectives],
    ]
