"""A ship's turn, one crewmember at a time: a shot, or a feature that is worth more than the worst shot."""

from collections.abc import Iterator

from bot.autopilot.situation import Opponent, Situation
from bot.autopilot.targeting import Aim, aims
from bot.autopilot.worth import CHORE, EVEN_CHANCE, Appraisal
from bot.rules import legal_moves
from bot.rules.encounter import AUTOMATIC
from bot.rules.engine import why_not
from bot.rules.features.context import Context
from bot.rules.packs.feature import Feature
from bot.rules.round.actions import Action
from bot.rules.round.gambit_phase import PASS
from bot.rules.step import Move


def take_turn(situation: Situation) -> Move:
    ship = situation.ship
    foe, shots = _best_shots(situation)
    crew = len(ship.idle_crew)
    # Actions come before shots, which they may help; so once firing has begun, they have had their say.
    if not (shots and ship.orders.fired):
        forgone = shots[crew - 1].worth if 0 < crew <= len(shots) else 0
        if action := _best_action(situation, foe, shots, forgone):
            return action
    if not (foe and shots):
        return Action(ship.id, PASS)
    return _with_addition(situation, foe, shots)


def _best_shots(situation: Situation) -> tuple[Opponent | None, list[Aim]]:
    for foe in situation.targets if situation.ship.idle_crew else ():
        shots = aims(situation, foe)
        if shots and why_not(situation.encounter, shots[0].attack(situation, foe), AUTOMATIC) is None:
            return foe, shots
    return next(iter(situation.targets), None), []


def _with_addition(situation: Situation, foe: Opponent, shots: list[Aim]) -> Move:
    at, plain = situation.against(foe), shots[0].attack(situation, foe)
    if not (features := at.held("on a shot")):
        return plain
    appraisal = Appraisal(situation, foe, shots[:1])
    for worth, name in sorted(
        ((appraisal.stakes(at, each)[0], each.name) for each in features), reverse=True
    ):
        attack = shots[0].attack(situation, foe, name)
        if worth > CHORE and why_not(situation.encounter, attack, AUTOMATIC) is None:
            return attack
    return plain


def _choices(situation: Situation, foe: Opponent | None) -> Iterator[tuple[Context, Feature, Action]]:
    encounter, ship = situation.encounter, situation.ship
    plain = Context(encounter, ship)
    for _, move, feature in legal_moves.actions(encounter, ship, foe.seen.id if foe else None):
        if feature and isinstance(move, Action):
            at = plain
            if move.target or move.system:
                at = Context(encounter, ship, encounter.ships.get(move.target or 0), system=move.system or "")
            elif feature.target in ("enemy", "ally", "system"):
                continue
            elif feature.target and feature.target != "objective":
                at = Context(encounter, ship, next(iter(plain.group(feature.target)), None))
            if at.meets(feature.needs) or feature.is_about_member:
                yield at, feature, move


def _best_action(
    situation: Situation, foe: Opponent | None, shots: list[Aim], forgone: float
) -> Action | None:
    """`forgone` is the worth of the shot that an action would take the place of."""
    crew = len(situation.ship.idle_crew)
    with_action, beside = (
        Appraisal(situation, foe, shots[: max(0, crew - 1)]),
        Appraisal(situation, foe, shots[:crew]),
    )
    weighed = []
    for at, feature, move in _choices(situation, foe):
        takes_action = feature.usual_cost == "action"
        if crew or not takes_action:
            works, fails = (with_action if takes_action else beside).stakes(at, feature)
            cost = forgone if takes_action else CHORE
            if works > cost:
                weighed.append((works - cost, fails - cost, move))

    best, choice = 0.0, None
    for works, fails, move in sorted(weighed, key=lambda entry: -entry[0]):
        if works <= best:
            break
        preview = situation.view.preview(move.ship, move)
        chance = EVEN_CHANCE if preview.chance is None else preview.chance
        if preview.refusal is None and (worth := chance * works + (1 - chance) * fails) > best:
            best, choice = worth, move
    return choice
