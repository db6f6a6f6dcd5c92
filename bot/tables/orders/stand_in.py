"""The autopilot's choice on a person's behalf, which spends nothing that only a rest gives back."""

from collections.abc import Iterator, Sequence
from itertools import chain

from bot.autopilot.decisions import considering
from bot.autopilot.thinking import Thinking
from bot.rules import legal_moves
from bot.rules.combat.attacks import Attack
from bot.rules.combat.shots import Shot
from bot.rules.combat.targets import next_target
from bot.rules.combat.volleys import Volley
from bot.rules.combat.weapon_figures import rounds_left
from bot.rules.encounter import Actor, Choice, Encounter
from bot.rules.engine import plan
from bot.rules.features.context import Context
from bot.rules.features.costs import needs_rest
from bot.rules.features.uses import Use
from bot.rules.refusal import Refusal
from bot.rules.round.actions import Action
from bot.rules.round.gambit_phase import PASS, ChosenGambit
from bot.rules.round.questions import React
from bot.rules.ships.ship import Ship
from bot.rules.step import Move, Plan


def stand_in(encounter: Encounter, ship: Ship, actor: Actor, *, crew_only: bool = False) -> Thinking[Move]:
    """`crew_only` leaves the players' characters out of it."""
    if encounter.choices and _asks_to_spend(Context(encounter, ship), encounter.choices[0]):
        return React(ship.id, use=False)
    moves = [(yield from considering(encounter, ship))]
    if encounter.choices or encounter.phase == "declare":
        return moves[0]
    target = next_target(encounter, ship) if encounter.phase == "turns" else None
    for move in chain(moves, _shots(encounter, ship, target.id) if target else ()):
        if _is_sparing(encounter, ship, move, actor, crew_only=crew_only):
            return move
    return Action(ship.id, PASS)


def _asks_to_spend(at: Context, choice: Choice) -> bool:
    """A reaction for when the Hull reaches 0 is worth its price."""
    asked = (each for each in at.ruleset.clauses if each.name == choice.feature and each.is_optional)
    return any(needs_rest(at, feature) and not feature.is_last_stand for feature in asked)


def spared(encounter: Encounter, ship: Ship, move: Move, actor: Actor) -> Move | None:
    """A legal move as it is or, for a shot that would use ordnance, one at the same target that does not."""
    others = _shots(encounter, ship, move.target) if isinstance(move, Attack | Volley) else ()
    return next((each for each in chain([move], others) if _is_sparing(encounter, ship, each, actor)), None)


def _shots(encounter: Encounter, ship: Ship, target: int | None) -> Iterator[Move]:
    yield Attack(ship.id, target)
    yield from (each.move for each in legal_moves.shots(encounter, ship, target))


def _is_sparing(
    encounter: Encounter, ship: Ship, move: Move, actor: Actor, *, crew_only: bool = False
) -> bool:
    """And legal."""
    try:
        planned = plan(encounter, move, actor)
    except Refusal:
        return False
    if isinstance(move, Volley):
        at = Context(encounter, ship)
        if any(feature.usual and needs_rest(at, feature) for feature in at.held("on a shot")):
            return False
        return not any(rounds_left(at.with_weapon(id_)) for id_ in ship.sheet.fitted)
    shots = [planned] if isinstance(planned, Shot) else []
    uses = _uses(planned)
    members = [*(shot.at.member for shot in shots), *(use.at.member for use in uses)]
    if crew_only and any(member and member.is_played for member in members):
        return False
    return not any(rounds_left(shot.at) for shot in shots) and not any(
        needs_rest(use.at, use.feature) for use in uses
    )


def _uses(planned: Plan) -> Sequence[Use]:
    if isinstance(planned, Shot):
        return planned.using
    use = planned.use if isinstance(planned, ChosenGambit) else planned
    return [use] if isinstance(use, Use) else []
