"""What each of the rules' named procedures is worth to a ship, in points of damage."""

from collections.abc import Callable

from bot.autopilot.doctrines import ward_of
from bot.autopilot.prizes import boarders_across, has_the_crew_for
from bot.autopilot.worth.effects import Engagement
from bot.rules.features.context import Context
from bot.rules.missions.escapes import awaited_objective
from bot.rules.packs.vocabulary import Procedure
from bot.rules.ships.ship import Ship

CHORE = 0.2
"""The worth of what is only better than nothing."""

# Knowing a ship's figures improves a round of fire at it by about this share.
_KNOWLEDGE = 0.04
_LONG_FIGHT = 5
_GIVING_UP = 2.5

Worth = Callable[[Engagement, Context], float]


def procedure_worth(engagement: Engagement, at: Context, procedure: Procedure, doer: Ship) -> float:
    own = engagement.situation.ship
    if procedure in ("surrender", "destroy"):
        # As good as the damage that would finish it, and never less than a round of fire.
        if doer.side == own.side:
            return -_GIVING_UP * (doer.hull + doer.shields + engagement.firepower)
        # A forecast is made before the players take their seats, and their ships never stand down.
        is_unseated = doer.side in engagement.situation.player_sides and not doer.aboard.has_player
        if procedure == "surrender" and is_unseated:
            return 0
        return max(engagement.situation.foe(doer.id).stamina, engagement.firepower)
    if procedure == "regain action":
        return engagement.firepower / 4 if doer.side == own.side and doer.this_round.can_regain_action else 0
    if doer is own:
        return _OWN[procedure](engagement, at) if procedure in _OWN else 0
    if procedure == "lose crosshairs" and own.id in doer.crosshairs:
        return engagement.situation.foe(doer.id).their_gain + CHORE
    return 0


def _searching(engagement: Engagement, at: Context) -> float:
    situation = engagement.situation
    if not situation.has_lost_sight:
        return 0
    return 2 * CHORE if situation.in_sight else engagement.firepower


def _hiding(engagement: Engagement, at: Context) -> float:
    """A ship that fires from hiding does so with advantage. One that holds its fire is safe for a round."""
    situation, foe = engagement.situation, engagement.foe
    if engagement.salvo.fired:
        return engagement.salvo.fired[0].steadying
    first = foe.ours.broadside[:1] if foe else ()
    ambush = sum(rated.mean["advantage"] - rated.mean[None] for rated in first)
    # Hiding only puts the fight off, so safety counts for little more than the shot that it gives up.
    return ambush + min(situation.incoming, 1.5 * engagement.firepower)


def _probing(engagement: Engagement, at: Context) -> float:
    foe = engagement.foe
    if foe is None or foe.is_known or at.target is None or at.target.id != foe.seen.id:
        return 0
    situation = engagement.situation
    rounds = min(_LONG_FIGHT, foe.rounds_left - 1)
    return _KNOWLEDGE * rounds * (engagement.firepower + foe.theirs.firepower) * (not situation.is_leaving)


def _drawing(engagement: Engagement, at: Context) -> float:
    """Fire that is drawn still lands, so it is worth it only for a ship that must be kept alive."""
    situation, foe = engagement.situation, at.target
    if not isinstance(foe, Ship):
        return 0
    wards = (*situation.convoy, *ward_of(at.encounter, at.ship))
    firepower = situation.foe(foe.id).theirs.firepower
    return firepower / 2 if any(ward.id == foe.mark for ward in wards) else -firepower


def _progress(engagement: Engagement, at: Context) -> float:
    situation = engagement.situation
    if at.objective is None or at.objective.id not in situation.open_objectives:
        return 0
    if situation.is_racing and at.objective is awaited_objective(at.encounter, at.ship):
        return 2 * engagement.firepower
    # Where it is the way to win, it comes before all but the guns.
    return engagement.firepower / 2 if situation.is_decisive(at.objective.id) else 3 * CHORE


def _boarding(engagement: Engagement, at: Context) -> float:
    """Of a ship that is no prize: by hands that have no gun, where they would take it before the guns do."""
    situation, foe = engagement.situation, engagement.foe
    if foe is None or situation.is_leaving or foe.rounds_left < _LONG_FIGHT - 1:
        return 0
    spare = len(at.ship.crew) - 1 - len(foe.ours.broadside)
    is_wise = boarders_across(situation) < spare and has_the_crew_for(situation, foe, spare)
    return engagement.firepower / 2 if is_wise else 0


_OWN: dict[Procedure, Worth] = {
    "seize crosshairs": lambda engagement, at: engagement.seizing,
    "search": _searching,
    "sweep": _searching,
    "hide": _hiding,
    "probe": _probing,
    "progress": _progress,
    "board": _boarding,
    "draw mark": _drawing,
}
