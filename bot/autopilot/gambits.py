"""The pilot's two decisions in a round: whom to mark, and which gambit to fly."""

from bot.autopilot.situation import Situation
from bot.autopilot.targeting import aims
from bot.autopilot.worth import EVEN_CHANCE, Appraisal
from bot.rules.features import costs
from bot.rules.legal_moves import gambits
from bot.rules.packs.feature import Feature
from bot.rules.round.contests import at_the_helm
from bot.rules.round.declare import NO_MARK, Engage
from bot.rules.round.gambit_phase import PASS, Gambit

# What a crewmember who has no gun to fire gets done with an action, in points of damage.
_ODD_JOB = 1.0


def choose_mark(situation: Situation) -> Engage:
    ship = situation.ship
    if not _is_leaving(situation) and situation.foes:
        return Engage(ship.id, situation.targets[0].seen.id if situation.targets else NO_MARK)
    # Any obstacle will give a contest, where a ship must choose to.
    obstacles = sorted(situation.view.obstacles.values(), key=lambda obstacle: obstacle.dc)
    slowest = sorted(situation.targets, key=lambda foe: (foe.seen.mark != ship.id, foe.seen.speed))
    ways = [obstacle.id for obstacle in obstacles] + [foe.seen.id for foe in slowest]
    return Engage(ship.id, next((way for way in ways if way in situation.ways_out), ways[0]))


def _is_leaving(situation: Situation) -> bool:
    return situation.is_fleeing or (situation.is_chased and not situation.open_objectives)


def _known(situation: Situation) -> list[Feature]:
    return [each.feature for each in gambits(situation.encounter, situation.ship) if each.feature]


def choose_gambit(situation: Situation) -> Gambit:
    ship = situation.ship
    if _is_leaving(situation):
        return _break_away(situation)
    if not situation.targets:
        return Gambit(ship.id, PASS)

    foe = next((foe for foe in situation.targets if foe.seen.id == ship.mark), situation.targets[0])
    shots, at = aims(situation, foe), at_the_helm(situation.encounter, ship)
    appraisal, crew = Appraisal(situation, foe, shots), len(ship.crew)
    last_action = shots[crew - 1].worth if crew <= len(shots) else _ODD_JOB
    best, choice = 0.0, PASS
    for gambit in _known(situation):
        takes_action = costs.cost_of(at, gambit) == "action"
        # Against a much stronger ship, a lone pilot would dodge and jockey every round, and never fire.
        if (crew == 1 and shots and takes_action) or not at.meets(gambit.needs):
            continue
        works, fails = appraisal.stakes(at, gambit)
        cost = last_action * takes_action
        if works - cost <= best:
            continue
        preview = situation.view.preview(ship.id, Gambit(ship.id, gambit.name))
        if preview.refusal is None:
            chance = (EVEN_CHANCE if gambit.roll else 1) if preview.chance is None else preview.chance
            if (worth := chance * works + (1 - chance) * fails - cost) > best:
                best, choice = worth, gambit.name
    return Gambit(ship.id, choice)


def _break_away(situation: Situation) -> Gambit:
    """Open a way out, then gain Crosshairs. A long shot at them would only cost the next contest."""
    ship, at = situation.ship, at_the_helm(situation.encounter, situation.ship)
    has_contest = ship.mark in situation.view.obstacles or any(
        (foe.seen.id, foe.seen.mark) == (ship.mark, ship.id) for foe in situation.targets
    )
    appraisal = Appraisal(situation, None, [])

    def use(gambit: Feature) -> tuple[bool, bool, float]:
        return (
            at.ruleset.leads_to(gambit, "offer escape"),
            gambit.can("seize crosshairs"),
            appraisal.stakes(at, gambit)[0] * any("contest" in each.on for each in gambit.gives),
        )

    for gambit in sorted(_known(situation), key=use, reverse=True):
        preview = situation.view.preview(ship.id, Gambit(ship.id, gambit.name))
        if (
            any(use(gambit))
            and preview.refusal is None
            and not (has_contest and (preview.chance or 1) < EVEN_CHANCE)
        ):
            return Gambit(ship.id, gambit.name)
    return Gambit(ship.id, PASS)
