"""A ship's turn, one crewmember at a time: a shot, or a feature that is worth more than the worst shot."""

from collections.abc import Container, Iterator
from dataclasses import replace
from typing import NamedTuple

from bot.autopilot.additions import with_additions
from bot.autopilot.opponents import Opponent
from bot.autopilot.pairing import opponents_in_order
from bot.autopilot.prizes import prize_to_board
from bot.autopilot.situation import Situation
from bot.autopilot.targeting import Aim, Salvo, aims
from bot.autopilot.thinking import Thinking
from bot.autopilot.worth.chances import prospect_of
from bot.autopilot.worth.features import Appraisal
from bot.autopilot.worth.procedures import CHORE
from bot.autopilot.worth.reserves import Reserves
from bot.rules import legal_moves
from bot.rules.features import costs
from bot.rules.features.context import Context
from bot.rules.features.loadout import loadout_of
from bot.rules.packs.feature import Feature
from bot.rules.round.actions import Action
from bot.rules.round.gambit_phase import PASS
from bot.rules.ships.ship import Ship
from bot.rules.step import Move

# Odds take the longest to work out, so they are asked only of this many of the most promising moves.
_SHORTLIST = 12


class _Weighed(NamedTuple):
    works: float
    fails: float
    """These two are less what it costs."""
    takes_action: bool
    at: Context
    feature: Feature
    move: Action


def take_turn(situation: Situation) -> Thinking[Move]:
    ship = situation.ship
    if (prize := prize_to_board(situation)) and (boarding := (yield from _boarding(situation, prize))):
        return boarding
    foe, shots = yield from _best_shots(situation)
    reserves = Reserves(situation, foe, shots)
    # Actions come before shots, which they may help; so once firing has begun, they have had their say.
    has_begun = bool(shots and ship.this_round.fired)
    if action := (yield from _best_action(situation, foe, shots, reserves, only_extras=has_begun)):
        return action
    if not (foe and shots):
        return Action(ship.id, PASS)
    return (
        yield from with_additions(
            situation, foe, shots[0], reserves, forgone=_forgone(shots, len(ship.idle_crew))
        )
    )


def _boarding(situation: Situation, prize: Ship) -> Thinking[Move | None]:
    ship = situation.ship
    for _, move, feature in legal_moves.actions(situation.encounter, ship, prize.id):
        if feature and feature.can("board"):
            if situation.view.is_open(ship.id, move):
                return move
            yield
    return None


def _best_shots(situation: Situation) -> Thinking[tuple[Opponent | None, list[Aim]]]:
    first, ship = None, situation.ship
    for foe in opponents_in_order(situation):
        first = first or foe
        if not ship.idle_crew or (shots := aims(situation, foe)) is None:
            break
        if shots and situation.view.is_open(ship.id, shots[0].attack(situation, foe)):
            return foe, shots
        yield
    return first, []


def _forgone(shots: list[Aim], hands: int) -> float:
    """The worth of the shot that an action would take the place of."""
    return shots[hands - 1].worth if 0 < hands <= len(shots) else 0


def _choices(
    situation: Situation, foe: Opponent | None, among: Container[str] | None
) -> Iterator[tuple[Context, Feature, Action]]:
    """Each with the context of one who holds it. A weapon's feature is a choice for each weapon."""
    encounter, ship = situation.encounter, situation.ship
    for _, move, feature in legal_moves.actions(encounter, ship, foe.seen.id if foe else None):
        if not (feature and type(move) is Action and (among is None or feature.key in among)):
            continue
        if (aim := feature.target) in ("enemy", "ally", "system", "area") and not (
            move.target or move.system
        ):
            continue
        weapons = []
        for at, held, _ in situation.at.features("chosen", feature.key):
            if held.kind != "gambit" and (weapon := at.weapon_id) not in weapons:
                weapons.append(weapon)
                if aim:
                    at.target, at.system = _target(at, feature, move), move.system or ""
                    at.objective = encounter.objectives.get(move.objective or 0)
                yield at, feature, move


def _target(at: Context, feature: Feature, move: Action) -> Ship | None:
    """A group is judged by the first of it."""
    if move.target:
        return at.encounter.ships[move.target]
    if feature.target in ("allies", "enemies", "markers", "everyone", "fleet"):
        return next(iter(at.group(feature.target)), None)
    return at.ship if feature.target == "friend" else None


def _best_action(
    situation: Situation, foe: Opponent | None, shots: list[Aim], reserves: Reserves, *, only_extras: bool
) -> Thinking[Action | None]:
    """The extras are what takes no action."""
    crew = len(situation.ship.idle_crew)
    hands = 0 if only_extras else crew
    extras = loadout_of(situation.encounter, situation.ship).layout.extras
    if not (hands or any(_may_be_open(situation, key) for key in extras)):
        return None
    forgone = _forgone(shots, crew)
    with_action = Appraisal(situation, foe, Salvo.by(shots, crew - 1))
    beside = Appraisal(situation, foe, Salvo.by(shots, crew))
    weighed = []
    for at, feature, move in _choices(situation, foe, None if hands else extras):
        takes_action = (
            costs.cost_of(at, feature) if feature.key in extras else feature.usual_cost
        ) == "action"
        if (hands or not takes_action) and (feature.is_about_member or at.meets(feature.needs)):
            works, fails = (with_action if takes_action else beside).stakes(at, feature)
            cost = forgone if takes_action else CHORE
            if works > cost and (not feature.spend or (yield from reserves.can_spare(feature, works))):
                weighed.append(_Weighed(works - cost, fails - cost, takes_action, at, feature, move))
        yield

    best, choice, asked = 0.0, None, 0
    for each in sorted(weighed, key=lambda each: -each.works):
        if each.works <= best or asked == _SHORTLIST:
            break
        move = each.move if each.at.weapon_id is None else replace(each.move, weapon=each.at.weapon_id)
        if prospect := prospect_of(situation, each.at, each.feature, move):
            asked += 1
            worth = prospect.chance * each.works + (1 - prospect.chance) * each.fails
            # With the cheaper way to pay for it gone, it would take an action after all.
            worth -= forgone * (prospect.cost == "action" and not each.takes_action)
            if worth > best:
                best, choice = worth, move
        yield
    return choice


def _may_be_open(situation: Situation, key: str) -> bool:
    return any(
        costs.cost_of(at, feature) != "action"
        and (feature.target is not None or feature.is_about_member or at.meets(feature.needs))
        for at, feature, _ in situation.at.features("chosen", key)
    )
