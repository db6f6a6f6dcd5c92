"""A ship's turn, one crewmember at a time: a shot, or a feature that is worth more than the worst shot."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.autopilot.chances import chance_of
from bot.autopilot.opponents import Opponent
from bot.autopilot.pairing import opponents_in_order
from bot.autopilot.procedure_worth import CHORE
from bot.autopilot.reserves import Reserves
from bot.autopilot.situation import Situation
from bot.autopilot.targeting import Aim, Salvo, aims
from bot.autopilot.thinking import Thinking
from bot.autopilot.worth import Appraisal
from bot.rules import legal_moves
from bot.rules.encounter import AUTOMATIC
from bot.rules.engine import why_not
from bot.rules.features.context import Context
from bot.rules.packs.feature import Feature
from bot.rules.round.actions import Action
from bot.rules.round.gambit_phase import PASS
from bot.rules.step import Move

# Odds take the longest to work out, so they are asked only of this many of the most promising moves.
_SHORTLIST = 12


class _Weighed(NamedTuple):
    works: float
    fails: float
    """These two are less what it costs."""
    at: Context
    feature: Feature
    move: Action


def take_turn(situation: Situation) -> Thinking[Move]:
    ship = situation.ship
    foe, shots = yield from _best_shots(situation)
    reserves = Reserves(situation, foe, shots)
    # Actions come before shots, which they may help; so once firing has begun, they have had their say.
    has_begun = bool(shots and ship.orders.fired)
    if action := (yield from _best_action(situation, foe, shots, reserves, only_extras=has_begun)):
        return action
    if not (foe and shots):
        return Action(ship.id, PASS)
    return (yield from _with_addition(situation, foe, shots, reserves))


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


def _with_addition(
    situation: Situation, foe: Opponent, shots: list[Aim], reserves: Reserves
) -> Thinking[Move]:
    at, aim = situation.against(foe).with_weapon(shots[0].rated.gun.id), shots[0]
    appraisal, hands = Appraisal(situation, foe, Salvo([aim], [])), len(situation.ship.idle_crew)
    weighed = []
    for feature in {each.key: each for each in at.held("on a shot")}.values():
        worth = appraisal.on_a_shot(at, feature, aim)
        cost = _forgone(shots, hands) if feature.usual_cost == "action" else CHORE
        if worth > cost and (yield from reserves.can_spare(feature, worth)):
            weighed.append((worth - cost, feature.name))
        yield
    for _, name in sorted(weighed, reverse=True):
        if why_not(situation.encounter, attack := aim.attack(situation, foe, name), AUTOMATIC) is None:
            return attack
        yield
    return aim.attack(situation, foe)


def _forgone(shots: list[Aim], hands: int) -> float:
    """The worth of the shot that an action would take the place of."""
    return shots[hands - 1].worth if 0 < hands <= len(shots) else 0


def _choices(situation: Situation, foe: Opponent | None) -> Iterator[tuple[Context, Feature, Action]]:
    encounter, ship = situation.encounter, situation.ship
    plain = Context(encounter, ship)
    for _, move, feature in legal_moves.actions(encounter, ship, foe.seen.id if foe else None):
        if feature and isinstance(move, Action):
            at = plain
            if move.target or move.system:
                at = Context(encounter, ship, encounter.ships.get(move.target or 0), system=move.system or "")
            elif feature.target in ("enemy", "ally", "system", "area"):
                continue
            elif feature.target == "friend":
                at = Context(encounter, ship, ship)
            elif feature.target and feature.target != "objective":
                at = Context(encounter, ship, next(iter(plain.group(feature.target)), None))
            yield at, feature, move


def _best_action(
    situation: Situation, foe: Opponent | None, shots: list[Aim], reserves: Reserves, *, only_extras: bool
) -> Thinking[Action | None]:
    """The extras are what takes no action."""
    hands = 0 if only_extras else len(situation.ship.idle_crew)
    if not hands and all(
        each.usual_cost == "action" or each.kind == "gambit" for each in situation.at.held("chosen")
    ):
        return None
    crew, forgone = len(situation.ship.idle_crew), _forgone(shots, hands)
    with_action = Appraisal(situation, foe, Salvo.by(shots, crew - 1))
    beside = Appraisal(situation, foe, Salvo.by(shots, crew))
    weighed = []
    for at, feature, move in _choices(situation, foe):
        takes_action = feature.usual_cost == "action"
        if (hands or not takes_action) and (feature.is_about_member or at.meets(feature.needs)):
            works, fails = (with_action if takes_action else beside).stakes(at, feature)
            cost = forgone if takes_action else CHORE
            if works > cost and (not feature.spend or (yield from reserves.can_spare(feature, works))):
                weighed.append(_Weighed(works - cost, fails - cost, at, feature, move))
        yield

    best, choice, asked = 0.0, None, 0
    for each in sorted(weighed, key=lambda each: -each.works):
        if each.works <= best or asked == _SHORTLIST:
            break
        if (chance := chance_of(situation, each.at, each.feature, each.move)) is not None:
            asked += 1
            if (worth := chance * each.works + (1 - chance) * each.fails) > best:
                best, choice = worth, each.move
        yield
    return choice
