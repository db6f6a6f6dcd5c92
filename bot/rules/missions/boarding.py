"""A boarding: crew go across, and contest a counter each round until they take the ship or are repelled."""

from bot.rules.encounter import Encounter
from bot.rules.features.context import Context
from bot.rules.missions.state import Boarding
from bot.rules.refusal import Refusal
from bot.rules.rolls.d20 import gather_roll
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import Ship
from bot.rules.ships.status import end_boarding, set_status
from bot.rules.step import Step

_FOOTHOLD = 2
_ROUT = 10
"""A contest that is won by so much moves the counter two steps."""


def ground_needed(target: Ship) -> int:
    return _FOOTHOLD + max(1, target.sheet.frame.rank)


def party_of(encounter: Encounter, ship: Ship) -> list[Crewmember]:
    """Those of its crew who are across. One may have been put ashore since they went."""
    boarding = encounter.boardings.get(ship.id)
    return [member for member in ship.crew if member.place in boarding.boarders] if boarding else []


def acted_at_stations(encounter: Encounter, ship: Ship) -> list[str]:
    """The places of those who have acted and are not across, and so could be given an action back."""
    across = {member.place for member in party_of(encounter, ship)}
    return [place for place in ship.this_round.acted if place not in across]


def is_pilot_across(encounter: Encounter, ship: Ship) -> bool:
    """Or has been this round, and so is not yet back at the helm."""
    boarding = encounter.boardings.get(ship.id)
    return ship.this_round.pilot_returning or (boarding is not None and ship.pilot.place in boarding.boarders)


def waits_for_recall(encounter: Encounter, ship: Ship) -> bool:
    """Players whose whole crew is across keep their turn, or the rounds could pass with no word from them."""
    boarding = encounter.boardings.get(ship.id)
    return (
        boarding is not None
        and boarding.last_sent < encounter.round
        and ship.aboard.has_player
        and len(party_of(encounter, ship)) == len(ship.crew)
    )


def require_boarders(at: Context) -> None:
    boarding = at.encounter.boardings.get(at.ship.id)
    if boarding and at.target and boarding.target != at.target.id:
        other = at.encounter.ships[boarding.target]
        raise Refusal(f"{at.ship.name} has boarders on {other.name}. Recall them, or finish there first.")


def send_boarder(step: Step, at: Context) -> None:
    """Whoever acts goes across, to begin a boarding or to join one."""
    encounter, ship, target = step.encounter, at.ship, at.target
    if not isinstance(target, Ship) or target.side == ship.side:
        return
    if not {ship.status, target.status} <= {"fighting", "disabled"}:
        return
    boarding = encounter.boardings.setdefault(ship.id, Boarding(target.id, _FOOTHOLD))
    member = at.member or ship.crew[-1]
    if boarding.target != target.id or member.place in boarding.boarders:
        return
    boarding.boarders.append(member.place)
    boarding.last_sent = encounter.round
    _keep_from_stations(ship, boarding)
    if len(boarding.boarders) == 1:
        step.tell("{} has **boarded** {}.", ship, target, weight="turning point")
    step.tell("↳ {} goes across: {}.", member, ground_words(boarding, target))


def _keep_from_stations(ship: Ship, boarding: Boarding) -> None:
    """A ship whose pilot is across marks nothing, and so has no contest and no gambit."""
    this_round = ship.this_round
    for spent in (this_round.acted, this_round.bonus_acted, this_round.reacted):
        spent += [place for place in boarding.boarders if place not in spent]
    if ship.pilot.place in boarding.boarders:
        ship.mark = None
        this_round.skip_engagement()


def keep_from_stations(encounter: Encounter) -> None:
    """As a round starts."""
    for id_, boarding in encounter.boardings.items():
        _keep_from_stations(encounter.ships[id_], boarding)


def recall(step: Step, at: Context) -> None:
    if at.ship.id in step.encounter.boardings:
        end_boarding(step, at.ship.id)


def ground_words(boarding: Boarding, target: Ship) -> str:
    return f"ground {boarding.ground}/{ground_needed(target)}"


def set_ground(step: Step, ship: Ship, ground: int) -> None:
    boarding = step.encounter.boardings[ship.id]
    target = step.encounter.ships[boarding.target]
    boarding.ground = ground
    if ground >= ground_needed(target):
        step.tell("{}'s boarders take the bridge of {}.", ship, target)
        set_status(step, target, "captured")
    elif ground <= 0:
        step.tell("{} **repels** the boarders from {}.", target, ship, weight="turning point")
        end_boarding(step, ship.id)
    else:
        step.tell("↳ The boarders hold {}.", ground_words(boarding, target))


def fight_boardings(step: Step) -> None:
    """As a round ends. One capture ends every other boarding of that ship, or from it."""
    encounter = step.encounter
    for id_, sent in list(encounter.boardings.items()):
        ship = encounter.ships[id_]
        sent.boarders = [member.place for member in party_of(encounter, ship)]
        if not sent.boarders:
            del encounter.boardings[id_]
            step.tell("{} has no boarder left on {}.", ship, encounter.ships[sent.target])
    for id_ in list(encounter.boardings):
        if boarding := encounter.boardings.get(id_):
            _contest(step, encounter.ships[id_], boarding)


def _contest(step: Step, ship: Ship, boarding: Boarding) -> None:
    target = step.encounter.ships[boarding.target]
    leader = max(party_of(step.encounter, ship), key=lambda member: member.bonus)
    at = Context(step.encounter, ship, target, leader)
    ours = gather_roll(at, "ram", also=("boarding roll",)).roll(step)
    step.tell("{}'s boarders fight for {}: {}", ship, target, ours)
    theirs = gather_roll(at.reversed(), "con", also=("repelling roll",)).roll(step)
    step.tell("↳ {}'s defenders: {}", target, theirs)
    lead = theirs.fails - ours.fails if ours.fails or theirs.fails else ours.total - theirs.total
    steps = 2 if abs(lead) >= _ROUT else min(1, abs(lead))
    set_ground(step, ship, boarding.ground + (steps if lead > 0 else -steps))
