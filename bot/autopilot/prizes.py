"""Taking a ship whole: which to take, holding fire so as not to destroy it, and when to board."""

from bot.autopilot.doctrines import largest, mission_targets, named_by
from bot.autopilot.opponents import Opponent
from bot.autopilot.situation import Situation
from bot.rules.rolls.d20 import unaimed_roll
from bot.rules.ships.ship import Ship

# A party is no stronger for being larger than this.
_FULL_PARTY = 4
_CLEAR_LEAD = 3


def prizes_of(situation: Situation) -> list[Ship]:
    """Those in sight or adrift that its doctrine or the mission would have it take."""
    ship, wanted = situation.ship, situation.brief.prizes
    if situation.doctrine != "raider" and not wanted:
        return []
    ships = situation.encounter.ships.values()
    adrift = [other for other in ships if other.status == "disabled" and other.side != ship.side]
    within_reach = [*adrift, *situation.in_sight]
    if boarding := situation.encounter.boardings.get(ship.id):
        return [other for other in within_reach if other.id == boarding.target]
    asked = [other for other in within_reach if other.id in wanted]
    if situation.doctrine != "raider":
        return asked
    return (
        named_by(ship, within_reach)
        or asked
        or mission_targets(within_reach)
        or adrift
        or largest(within_reach)
    )


def is_prize(situation: Situation, foe: Opponent) -> bool:
    return foe.seen.id in [other.id for other in prizes_of(situation)]


def is_being_taken(situation: Situation, id_: int) -> bool:
    encounter = situation.encounter
    return any(
        boarding.target == id_ and encounter.ships[sender].side == situation.ship.side
        for sender, boarding in encounter.boardings.items()
    )


def must_be_spared(situation: Situation, foe: Opponent) -> bool:
    """One more round of fire could destroy it, where a players' ship would only be disabled."""
    is_players = foe.seen.kind != "target" and foe.seen.side in situation.player_sides
    return not (is_players or foe.seen.has_player or foe.shields_up) and foe.seen.hull_share < 0.5


def has_the_crew_for(situation: Situation, foe: Opponent, party: int) -> bool:
    """Whether so many boarders would clearly have the better of its defenders."""
    ours = unaimed_roll(situation.encounter, situation.ship, "ram").modifier + 2 * min(_FULL_PARTY, party)
    theirs = foe.sheet.modifiers["con"] + min(_FULL_PARTY, len(foe.sheet.complement))
    return party > 0 and ours - theirs >= _CLEAR_LEAD


def boarders_across(situation: Situation) -> int:
    boarding = situation.encounter.boardings.get(situation.ship.id)
    return len(boarding.boarders) if boarding else 0


def prize_to_board(situation: Situation) -> Ship | None:
    """One that is ripe for it, while there is another boarder to send. A pilot goes only if alone."""
    if not (prizes := prizes_of(situation)):
        return None
    ship = situation.ship
    party = max(1, min(_FULL_PARTY, len(ship.crew) - 1))
    if boarders_across(situation) >= party:
        return None
    if not any(member.seat != "pilot" or len(ship.crew) == 1 for member in ship.idle_crew):
        return None
    for prize in sorted(prizes, key=lambda prize: prize.status != "disabled"):
        foe = situation.foe(prize.id)
        is_ripe = (
            prize.status == "disabled"
            or is_being_taken(situation, prize.id)
            or must_be_spared(situation, foe)
        )
        if is_ripe or has_the_crew_for(situation, foe, party):
            return prize
    return None
