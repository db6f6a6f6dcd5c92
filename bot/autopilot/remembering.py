"""The autopilot with a memory, for a forecast, whose ships pass through much the same states."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import filterfalse

from bot.autopilot.decisions import decide
from bot.autopilot.pairing import opponent_now
from bot.autopilot.prizes import prizes_of
from bot.autopilot.situation import Situation
from bot.rules.combat.attacks import Attack
from bot.rules.encounter import Encounter, Phase
from bot.rules.features.layout import Layout
from bot.rules.features.loadout import loadout_of
from bot.rules.round.actions import Action
from bot.rules.round.gambit_phase import Gambit
from bot.rules.ships.ship import Ship
from bot.rules.step import Move

# A ship's own Hull counts in thirds of its maximum, and another's in halves.
_PARTS = 3

Remembered = Attack | Action | Gambit


class _Decision:
    """A move for any ship to make against its own opponent."""

    __slots__ = ("_made", "_move")

    def __init__(self, move: Remembered) -> None:
        self._move = move
        self._made: dict[tuple[int, int], Remembered] = {}

    def by(self, ship: int, opponent: int) -> Remembered:
        if (made := self._made.get((ship, opponent))) is None:
            made = self._made[ship, opponent] = _made_by(self._move, ship, opponent)
        return made


def _made_by(move: Remembered, ship: int, opponent: int) -> Remembered:
    if isinstance(move, Gambit) or move.target is None:
        return replace(move, ship=ship)
    return replace(move, ship=ship, target=opponent)


Decided = dict[Hashable, _Decision]


@dataclass(slots=True)
class _Survey:
    """What is taken to hold through a ship's turn, or until its opponent falls."""

    ship: Ship
    round: int
    phase: Phase
    opponent: Ship | None
    decided: Decided
    """In surroundings such as these."""


class RememberingPilot:
    """Does again what a ship of the same design did in a like state, against a like opponent.

    Now and then that is refused, and `Battle` decides afresh. It is good for one forecast, whose time
    bounds what it can come to hold.
    """

    def __init__(self) -> None:
        self._survey: _Survey | None = None
        self._decided: defaultdict[Hashable, Decided] = defaultdict(dict)
        self._decisions: dict[Remembered, _Decision] = {}
        self._unloaded: dict[Hashable, frozenset[int]] = {}

    def __call__(self, encounter: Encounter, id_: int) -> Move:
        if encounter.choices or encounter.phase == "declare":
            return decide(encounter, id_)
        ship = encounter.ships[id_]
        survey = self._surveyed(encounter, ship)
        other, decided = survey.opponent, survey.decided
        opponent = other.id if other else 0
        at_the_guns = _for_a_shot(ship, opponent), other and _from_outside(other, ship)
        # Once firing has begun, less bears on the next shot than on anything else.
        decision = decided.get(at_the_guns) if ship.this_round.fired else None
        if decision := decision or decided.get((at_the_guns, _the_rest(ship))):
            return decision.by(id_, opponent)
        move = decide(encounter, id_)
        if isinstance(move, Remembered) and getattr(move, "target", None) in (None, opponent):
            is_next_shot = bool(ship.this_round.fired) and isinstance(move, Attack)
            state = at_the_guns if is_next_shot else (at_the_guns, _the_rest(ship))
            decided[state] = self._decisions.setdefault(_made_by(move, 0, -1), _Decision(move))
        return move

    def _surveyed(self, encounter: Encounter, ship: Ship) -> _Survey:
        survey, round_, phase = self._survey, encounter.round, encounter.phase
        is_current = survey and survey.ship is ship and survey.round == round_ and survey.phase == phase
        if not (survey and is_current and survey.opponent and survey.opponent.status == "fighting"):
            situation = Situation(encounter, ship)
            opponent = encounter.ships.get(opponent_now(situation) or 0)
            decided = self._decided[_surroundings(situation, opponent), self._empty_weapons(situation)]
            survey = self._survey = _Survey(ship, round_, phase, opponent, decided)
        return survey

    def _empty_weapons(self, situation: Situation) -> frozenset[int] | None:
        ship = situation.ship
        if not (fired := ship.condition.rounds_fired):
            return None
        if (key := (loadout_of(situation.encounter, ship).layout, *fired.items())) not in self._unloaded:
            self._unloaded[key] = frozenset(filterfalse(situation.is_loaded, fired))
        return self._unloaded[key] or None


def _surroundings(situation: Situation, opponent: Ship | None) -> Hashable:
    encounter, ship = situation.encounter, situation.ship
    is_breaking_away = encounter.phase == "tactical" and situation.is_leaving
    prizes, mends_friends = prizes_of(situation), _can_mend_friends(loadout_of(encounter, ship).layout)
    return (
        encounter.phase,
        ship.sheet.design,
        ship.aboard.has_player and ship.id,
        ship.side,
        ship.kind,
        ship.status,
        ship.tactics,
        is_breaking_away and (situation.at.pursuer is opponent, ship.mark),
        encounter.mission and (ship.id, opponent and opponent.id),
        situation.has_lost_sight,
        opponent
        and (opponent.sheet.design, opponent.kind, ship.mark == opponent.id, opponent.mark == ship.id),
        frozenset([other.sheet.design for other in situation.threats]),
        tuple([(prize.status, prize.id) for prize in prizes]) if prizes else None,
        tuple([_from_outside(friend, ship) for friend in situation.friends]) if mends_friends else None,
        _scene(encounter, ship),
    )


def _scene(encounter: Encounter, ship: Ship) -> Hashable:
    if not (encounter.boardings or encounter.obstacles or encounter.effects or encounter.objectives):
        return None
    return (
        ship.mark in encounter.obstacles and ship.mark,
        *[(id_, each.target) for id_, each in encounter.boardings.items()],
        *[effect.name for effect in encounter.effects],
        *[objective.is_met for objective in encounter.objectives.values()],
    )


@lru_cache(maxsize=1024)
def _can_mend_friends(layout: Layout) -> bool:
    return any(
        feature.target in ("ally", "allies", "friend", "fleet") and (outcome.mend or outcome.repair)
        for holdings in layout.holders
        for feature, _ in holdings.at.get(("chosen", None), ())
        for outcome in feature.outcomes
    )


def _for_a_shot(ship: Ship, opponent: int) -> Hashable:
    this_round, effects, systems = ship.this_round, ship.effects, ship.condition.systems
    return (
        opponent in ship.crosshairs,
        this_round.called_shot,
        len(this_round.acted),
        len(this_round.bonus_acted),
        frozenset(this_round.fired) if this_round.fired else None,
        frozenset([(each.name, each.against == opponent, each.weapon) for each in effects])
        if effects
        else None,
        frozenset(systems.items()) if systems else None,
        tuple(ship.counters.items()) if ship.counters else None,
    )


def _the_rest(ship: Ship) -> Hashable:
    condition, sheet = ship.condition, ship.sheet
    return (
        -condition.hull_lost * _PARTS // sheet.max_hull,
        condition.shields_lost == sheet.max_shields,
        ship.hidden is None,
        frozenset(ship.this_round.counters.items()) if ship.this_round.counters else None,
        tuple(condition.until_recharge.items()) if condition.until_recharge else None,
    )


def _from_outside(other: Ship, ship: Ship) -> Hashable:
    condition, sheet = other.condition, other.sheet
    return (
        2 * condition.hull_lost > sheet.max_hull,
        condition.shields_lost < sheet.max_shields,
        ship.side in other.probed_by,
        ship.id in other.crosshairs,
        frozenset(condition.systems.items()) if condition.systems else None,
    )
