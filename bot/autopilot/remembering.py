"""The autopilot with a memory, for a forecast, whose ships pass through much the same states."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, replace

from bot.autopilot.cases import at_the_moment, surroundings
from bot.autopilot.decisions import decide
from bot.autopilot.pairing import opponent_now
from bot.autopilot.precedents import Fact, Precedents
from bot.autopilot.situation import Situation
from bot.rules.combat.attacks import Attack
from bot.rules.encounter import Encounter, Phase
from bot.rules.round.actions import Action
from bot.rules.round.gambit_phase import Gambit
from bot.rules.ships.ship import Ship
from bot.rules.step import Move

Remembered = Attack | Action | Gambit


class _Decision:
    """A move for any ship to make against its own opponent. With none, each ship must decide for itself."""

    __slots__ = ("_made", "_move")

    def __init__(self, move: Remembered | None) -> None:
        self._move = move
        self._made: dict[tuple[int, int], Remembered] = {}

    def by(self, ship: int, opponent: int) -> Remembered | None:
        if (made := self._made.get((ship, opponent))) is None and self._move:
            made = self._made[ship, opponent] = _made_by(self._move, ship, opponent)
        return made


def _made_by(move: Remembered, ship: int, opponent: int) -> Remembered:
    if isinstance(move, Gambit) or move.target is None:
        return replace(move, ship=ship)
    return replace(move, ship=ship, target=opponent)


@dataclass(slots=True)
class _Survey:
    """Good for one phase of one ship's round, or until its opponent falls."""

    ship: Ship
    round: int
    phase: Phase
    opponent: Ship | None
    facts: list[Fact]
    precedents: Precedents[_Decision]


class RememberingPilot:
    """Does again what ships of the same design did in like states, against like opponents.

    Now and then that is refused, and `Battle` decides afresh. It is good for one forecast, whose time
    bounds what it can come to hold.
    """

    def __init__(self) -> None:
        self._survey: _Survey | None = None
        self._precedents: defaultdict[Hashable, Precedents[_Decision]] = defaultdict(Precedents)
        self._decisions: dict[Remembered | None, _Decision] = {}

    def __call__(self, encounter: Encounter, id_: int) -> Move:
        if encounter.choices or encounter.phase == "declare":
            return decide(encounter, id_)
        ship = encounter.ships[id_]
        survey = self._surveyed(encounter, ship)
        opponent = survey.opponent.id if survey.opponent else 0
        facts = survey.facts + at_the_moment(encounter, ship, survey.opponent)
        if decision := survey.precedents.follow(facts):
            return decision.by(id_, opponent) or decide(encounter, id_)
        move, for_any = decide(encounter, id_), None
        if isinstance(move, Remembered) and getattr(move, "target", None) in (None, opponent):
            for_any = _made_by(move, 0, -1)
        survey.precedents.add(facts, self._decisions.setdefault(for_any, _Decision(for_any)))
        return move

    def _surveyed(self, encounter: Encounter, ship: Ship) -> _Survey:
        survey, round_, phase = self._survey, encounter.round, encounter.phase
        is_current = survey and survey.ship is ship and survey.round == round_ and survey.phase == phase
        if not (survey and is_current and survey.opponent and survey.opponent.status == "fighting"):
            situation = Situation(encounter, ship)
            opponent = encounter.ships.get(opponent_now(situation) or 0)
            facts = surroundings(situation, opponent)
            precedents = self._precedents[phase, ship.sheet.design, ship.aboard.has_player and ship.id]
            survey = self._survey = _Survey(ship, round_, phase, opponent, facts, precedents)
        return survey
