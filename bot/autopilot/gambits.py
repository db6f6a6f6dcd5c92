"""The pilot's two decisions in a round: whom to mark, and which gambit to fly."""

from bot.autopilot.pairing import choose_opponent, opponent_now
from bot.autopilot.situation import Situation
from bot.autopilot.targeting import Salvo, aims
from bot.autopilot.thinking import Thinking
from bot.autopilot.worth.chances import EVEN_CHANCE, chance_of
from bot.autopilot.worth.features import Appraisal
from bot.autopilot.worth.reserves import Reserves
from bot.rules.features import costs
from bot.rules.legal_moves import gambits
from bot.rules.missions.escapes import awaited_objective
from bot.rules.packs.feature import Feature
from bot.rules.round.contests import at_the_helm
from bot.rules.round.declare import NO_MARK, Engage
from bot.rules.round.gambit_phase import PASS, Gambit
from bot.rules.ships.ship import Ship

# What a crewmember who has no gun to fire gets done with an action, in points of damage.
_ODD_JOB = 1.0


def choose_mark(situation: Situation) -> Engage:
    ship = situation.ship
    if (situation.sees(ship.mark) or situation.opposing) and not situation.is_leaving:
        return Engage(ship.id, choose_opponent(situation) or NO_MARK)
    if (pursuer := situation.at.pursuer) and not (isinstance(pursuer, Ship) and pursuer.hidden):
        return Engage(ship.id, pursuer.id)
    # Any obstacle will give a contest, where a ship must choose to.
    obstacles = sorted(situation.encounter.obstacles.values(), key=lambda obstacle: obstacle.dc)
    slowest = sorted(situation.in_sight, key=lambda other: (other.mark != ship.id, other.sheet.speed))
    ways = [obstacle.id for obstacle in obstacles] + [other.id for other in slowest]
    return Engage(ship.id, ways[0])


def _known(situation: Situation) -> list[Feature]:
    return [each.feature for each in gambits(situation.encounter, situation.ship) if each.feature]


def choose_gambit(situation: Situation) -> Thinking[Gambit]:
    ship = situation.ship
    # With its escape begun, a ship that is held has nothing more to gain by running.
    if situation.is_leaving and not (situation.is_escaping and situation.at.is_held):
        return (yield from _break_away(situation))
    if (opponent := opponent_now(situation)) is None:
        return Gambit(ship.id, PASS)

    foe, at, crew = situation.foe(opponent), at_the_helm(situation.encounter, ship), len(ship.crew)
    shots = aims(situation, foe) or []
    reserves = Reserves(situation, foe, shots)
    with_action = Appraisal(situation, foe, Salvo.by(shots, crew - 1))
    beside = Appraisal(situation, foe, Salvo.by(shots, crew))
    last_action = shots[crew - 1].worth if crew <= len(shots) else _ODD_JOB
    best, choice = 0.0, PASS
    for gambit in _known(situation):
        yield
        takes_action = costs.cost_of(at, gambit) == "action"
        # Against a much stronger ship, a lone pilot would dodge and jockey every round, and never fire.
        if (crew == 1 and shots and takes_action) or not at.meets(gambit.needs):
            continue
        works, fails = (with_action if takes_action else beside).stakes(at, gambit)
        cost = last_action * takes_action
        if works - cost <= best or (gambit.spend and not (yield from reserves.can_spare(gambit, works))):
            continue
        chance = chance_of(situation, at, gambit, Gambit(ship.id, gambit.name))
        if chance is not None and (worth := chance * works + (1 - chance) * fails - cost) > best:
            best, choice = worth, gambit.name
    return Gambit(ship.id, choice)


def _break_away(situation: Situation) -> Thinking[Gambit]:
    """Open a way out, then gain Crosshairs. A long shot at them would only cost the next contest."""
    ship, at = situation.ship, at_the_helm(situation.encounter, situation.ship)
    has_contest = ship.mark in situation.encounter.obstacles or any(
        (other.id, other.mark) == (ship.mark, ship.id) for other in situation.in_sight
    )
    # Crosshairs are of no use before the way is open, or on any but the pursuer.
    would_leave = (at.pursuer or at.target) is at.target and not awaited_objective(situation.encounter, ship)
    appraisal, uses = Appraisal(situation, None, Salvo([], [])), []
    for gambit in _known(situation):
        for_contest = (
            appraisal.stakes(at, gambit)[0] if any("contest" in each.on for each in gambit.gives) else 0
        )
        use = (
            at.ruleset.leads_to(gambit, "offer escape"),
            would_leave and gambit.can("seize crosshairs"),
            for_contest,
        )
        if any(use):
            uses.append((use, gambit))
        yield
    for _, gambit in sorted(uses, key=lambda entry: entry[0], reverse=True):
        chance = chance_of(situation, at, gambit, Gambit(ship.id, gambit.name))
        if chance is not None and not (has_contest and chance < EVEN_CHANCE):
            return Gambit(ship.id, gambit.name)
        yield
    return Gambit(ship.id, PASS)
