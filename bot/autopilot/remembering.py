"""The autopilot with a memory, for a forecast, whose ships pass through much the same states."""

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bot.autopilot.decisions import decide
from bot.autopilot.pairing import opponent_now
from bot.autopilot.prizes import prizes_of
from bot.autopilot.situation import Situation
from bot.rules.combat.attacks import Attack
from bot.rules.encounter import Encounter
from bot.rules.round.actions import Action
from bot.rules.round.gambit_phase import Gambit
from bot.rules.ships.ship import Ship
from bot.rules.step import Move

# A ship's own Hull counts in thirds of its maximum, and another's in halves.
_PARTS = 3

Remembered = Attack | Action | Gambit


class _Survey(NamedTuple):
    """What is taken to hold through a ship's turn, or until its opponent falls."""

    ship: Ship
    moment: tuple[int, str]
    opponent: Ship | None
    surroundings: int


class RememberingPilot:
    """Does again what a ship of the same design did in a like state, against a like opponent.

    Now and then that is refused, and `Battle` decides afresh.
    """

    def __init__(self) -> None:
        self._survey: _Survey | None = None
        self._surroundings: dict[Hashable, int] = {}
        self._decided: dict[Hashable, Remembered] = {}
        """Each with no ship in it."""

    def __call__(self, encounter: Encounter, id_: int) -> Move:
        if encounter.choices or encounter.phase == "declare":
            return decide(encounter, id_)
        ship = encounter.ships[id_]
        _, _, other, surroundings = self._surveyed(encounter, ship)
        opponent = other.id if other else 0
        at_the_guns = surroundings, _for_a_shot(ship, opponent), other and _from_outside(other, ship)
        # Once firing has begun, less bears on the next shot than on anything else.
        blank = self._decided.get(at_the_guns) if ship.orders.fired else None
        if blank := blank or self._decided.get((at_the_guns, _the_rest(ship))):
            return _made_by(blank, id_, opponent)
        move = decide(encounter, id_)
        if isinstance(move, Remembered) and getattr(move, "target", None) in (None, opponent):
            is_next_shot = bool(ship.orders.fired) and isinstance(move, Attack)
            self._decided[at_the_guns if is_next_shot else (at_the_guns, _the_rest(ship))] = _made_by(
                move, 0, -1
            )
        return move

    def _surveyed(self, encounter: Encounter, ship: Ship) -> _Survey:
        survey, moment = self._survey, (encounter.round, encounter.phase)
        is_current = survey is not None and survey.ship is ship and survey.moment == moment
        if not (survey and is_current and survey.opponent and survey.opponent.status == "fighting"):
            situation = Situation(encounter, ship)
            opponent = encounter.ships.get(opponent_now(situation) or 0)
            number = self._surroundings.setdefault(
                _surroundings(situation, opponent), len(self._surroundings)
            )
            survey = self._survey = _Survey(ship, moment, opponent, number)
        return survey


@lru_cache(maxsize=4096)
def _made_by(move: Remembered, ship: int, opponent: int) -> Remembered:
    if isinstance(move, Gambit) or move.target is None:
        return replace(move, ship=ship)
    return replace(move, ship=ship, target=opponent)


def _surroundings(situation: Situation, opponent: Ship | None) -> Hashable:
    encounter, ship = situation.encounter, situation.ship
    is_breaking_away = encounter.phase == "tactical" and situation.is_leaving
    return (
        encounter.phase,
        ship.sheet.design,
        ship.aboard.has_player and ship.id,
        ship.side,
        ship.kind,
        ship.status,
        ship.tactics,
        frozenset([id_ for id_ in ship.condition.rounds_fired if not situation.is_loaded(id_)]),
        is_breaking_away and (situation.at.pursuer is opponent, ship.mark),
        encounter.mission and (ship.id, opponent and opponent.id),
        *[(id_, each.target) for id_, each in encounter.boardings.items()],
        *[(prize.status, prize.id) for prize in prizes_of(situation)],
        len(situation.in_sight) < len(situation.opposing),
        opponent
        and (opponent.sheet.design, opponent.kind, ship.mark == opponent.id, opponent.mark == ship.id),
        ship.mark in encounter.obstacles and ship.mark,
        frozenset([other.sheet.design for other in situation.threats]),
        *[effect.name for effect in encounter.effects],
        *[objective.is_met for objective in encounter.objectives.values()],
        *[_from_outside(friend, ship) for friend in (situation.friends if _mends_friends(situation) else ())],
    )


def _mends_friends(situation: Situation) -> bool:
    def work_out() -> bool:
        return any(
            feature.target in ("ally", "allies", "friend", "fleet") and (outcome.mend or outcome.repair)
            for feature in situation.at.held("chosen")
            for outcome in feature.outcomes
        )

    ship = situation.ship
    if ship.aboard.players:
        return work_out()
    return situation.encounter.ruleset.remembered(("mends friends", ship.sheet.design), work_out)


def _for_a_shot(ship: Ship, opponent: int) -> Hashable:
    orders = ship.orders
    return (
        opponent in ship.crosshairs,
        orders.called_shot,
        len(orders.acted),
        len(orders.bonus_acted),
        frozenset(orders.fired),
        frozenset([(effect.name, effect.against == opponent, effect.weapon) for effect in ship.effects]),
        frozenset(ship.condition.systems.items()),
        *ship.counters.items(),
    )


def _the_rest(ship: Ship) -> Hashable:
    condition, sheet = ship.condition, ship.sheet
    return (
        -condition.hull_lost * _PARTS // sheet.max_hull,
        condition.shields_lost == sheet.max_shields,
        ship.hidden is None,
        frozenset(ship.orders.counters.items()),
        *condition.until_recharge.items(),
    )


def _from_outside(other: Ship, ship: Ship) -> Hashable:
    condition, sheet = other.condition, other.sheet
    return (
        2 * condition.hull_lost > sheet.max_hull,
        condition.shields_lost < sheet.max_shields,
        ship.side in other.probed_by,
        ship.id in other.crosshairs,
        frozenset(condition.systems.items()),
    )
