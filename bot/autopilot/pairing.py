"""Which opponent a ship takes on."""

from collections.abc import Iterator

from bot.autopilot.doctrines import mission_targets, named_by, ward_of
from bot.autopilot.opponents import Opponent
from bot.autopilot.prizes import prizes_of
from bot.autopilot.situation import Situation
from bot.rules.ships.ship import Ship


def engaged_by(ship: Ship) -> int | None:
    """A ship that marks nothing is engaged with the one that it is firing at."""
    return ship.mark or ship.this_round.target


def choose_opponent(situation: Situation) -> int | None:
    """The one that it has, while that is as good as any: a change would give up Crosshairs and position."""
    candidates, ship = _by_doctrine(situation), situation.ship
    if not candidates and (marked := situation.sees(ship.mark)) and marked.mark == ship.id:
        return ship.mark
    # Hunters and raiders go after their ship together.
    if not (candidates and situation.doctrine in ("hunter", "raider")):
        candidates = _least_engaged(situation, candidates or situation.in_sight)
    if len(candidates) <= 1:
        return candidates[0].id if candidates else None
    current = engaged_by(ship)
    if current in [other.id for other in candidates]:
        return current
    return max(
        (situation.foe(other.id) for other in candidates), key=lambda foe: _appeal(situation, foe)
    ).seen.id


def opponent_now(situation: Situation) -> int | None:
    """Once marks are made, it fights the ship that it marked."""
    if situation.sees(current := engaged_by(situation.ship)):
        return current
    return choose_opponent(situation)


def opponents_in_order(situation: Situation) -> Iterator[Opponent]:
    """The others are for a ship that has no shot at the first."""
    if (first := opponent_now(situation)) is not None:
        yield situation.foe(first)
        others = (situation.foe(other.id) for other in situation.in_sight if other.id != first)
        yield from sorted(others, key=lambda foe: _appeal(situation, foe), reverse=True)


def _by_doctrine(situation: Situation) -> list[Ship]:
    """Those that its doctrine sends it after. With none, it pairs off."""
    ship = situation.ship
    match situation.doctrine:
        case "duellist":
            in_sight = situation.in_sight
            held = [other for other in in_sight if other.id == ship.mark]
            return named_by(ship, in_sight) or held or [other for other in in_sight if other.kind == "full"]
        case "escort":
            wards = {ward.id for ward in ward_of(situation.encounter, ship)}
            return [other for other in situation.in_sight if engaged_by(other) in wards]
        case "hunter":
            return named_by(ship, situation.in_sight) or _quarry(situation) or _weakest(situation)
        case "raider":
            return [prize for prize in prizes_of(situation) if prize.status == "fighting"]
    # The players have come for these. Their opponents still give each of them a fight.
    return _quarry(situation) if situation.brief.quarry and situation.is_for_players else []


def _quarry(situation: Situation) -> list[Ship]:
    """The ships that the fight is about."""
    named = [other for other in situation.in_sight if other.id in situation.brief.quarry]
    return named or mission_targets(situation.in_sight)


def _weakest(situation: Situation) -> list[Ship]:
    return sorted(situation.in_sight, key=lambda other: situation.foe(other.id).stamina)[:1]


def _least_engaged(situation: Situation, candidates: list[Ship]) -> list[Ship]:
    """Those that fewest friends have taken on, and of those the ones that call for an answer."""
    if len(candidates) <= 1:
        return candidates
    ship = situation.ship
    taken: dict[int | None, int] = {}
    convoy = {friend.id for friend in situation.convoy}
    for friend in situation.friends:
        if friend is not ship:
            engaged = engaged_by(friend)
            taken[engaged] = taken.get(engaged, 0) + 1
    # One that marks this ship offers it a contest, whoever else is on its tail.
    ranks = [
        0
        if other.mark == ship.id
        else 2 * taken.get(other.id, 0) + (other.kind != "target" and other.mark not in convoy)
        for other in candidates
    ]
    least = min(ranks)
    return [other for other, rank in zip(candidates, ranks, strict=True) if rank == least]


def _appeal(situation: Situation, foe: Opponent) -> tuple[bool, bool, float]:
    """A mission target is what the fight is about. Else, the harm that each round of fire at it would end."""
    if situation.doctrine == "duellist":
        return True, False, foe.theirs.firepower * foe.stamina
    ended = (foe.theirs.firepower + 1) / max(1, foe.rounds_left)
    return foe.ours.firepower > 0, foe.seen.kind == "target", ended
