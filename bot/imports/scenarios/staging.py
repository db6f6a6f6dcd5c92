"""From a scenario to an encounter, by the same moves that a GM would make one at a time."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import ClassVar, TypeVar

from bot.imports.faults import Faults, Place, quoted, refusal_for
from bot.imports.scenarios.model import Scenario, ScenarioEffect, ScenarioGoal, ScenarioShip
from bot.imports.stock import stock_ships, stock_source
from bot.rules import snapshot
from bot.rules.authority import require_gm
from bot.rules.encounter import AUTOMATIC, Actor, Encounter
from bot.rules.features.context import Context
from bot.rules.gm import figures as gm_figures
from bot.rules.gm import moves as gm_moves
from bot.rules.gm.effects import SCENE, GrantEffect
from bot.rules.gm.tactics import SetTactics, ships_called
from bot.rules.missions.moves import AddClock, AddGoal, SetEscape, SetNeeds
from bot.rules.missions.state import Arrival, Goal, GoalResult
from bot.rules.names import fold, nearest
from bot.rules.refusal import Refusal
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.scene import AddObjective, AddObstacle, AddShip
from bot.rules.ships.condition import Condition
from bot.rules.ships.crew import Aboard
from bot.rules.ships.naming import SIDE_SPELLINGS
from bot.rules.ships.ship import ALLIES, ENEMIES, Ship
from bot.rules.step import Move, Plan, Step
from bot.rules.terms import DAMAGED, MAJOR_DAMAGE

T = TypeVar("T")

LEVELS = {"damaged": DAMAGED, "major": MAJOR_DAMAGE}
WHOLE_SIDE = "all of {}"
"""Names a side even where a ship has its name."""


@dataclass(frozen=True, slots=True)
class Original:
    """What a ship of a scenario is, beyond its sheet."""

    source: str
    condition: Condition = field(default_factory=Condition)
    owner: int | None = None


@dataclass(frozen=True, slots=True)
class StageScenario(Move):
    """The whole of it as one step. What is in the encounter already stays."""

    tag: ClassVar[str] = "stage scenario"
    scenario: Scenario
    party: tuple[int, ...] = ()
    """Ships that are there already, and that take the place of its stand-ins."""
    originals: dict[str, Original] = field(default_factory=dict)
    """By a sheet's name, for the first lone ship that has it."""

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        require_gm(actor)
        # Only making the earlier moves shows whether the later ones are legal, and no die bears on that.
        trial = _Staging(Step(snapshot.copy(encounter), RecordedDice(lambda sides: 1)), self)
        trial.stage(self.scenario)
        if trial.faults:
            raise refusal_for(trial.faults)
        return lambda step: _Staging(step, self).stage(self.scenario)


def _named(name: str, known: Mapping[str, T], noun: str) -> T:
    """A file gives a name whole, as nobody is there to see what a part of one was taken for."""
    for candidate, value in known.items():
        if fold(candidate) == fold(name):
            return value
    near = "".join(f" The nearest is “{each}”" for each in nearest(name, known, limit=1))
    raise Refusal(f"there is no {noun} {quoted(name)}.{near}")


def _words(words: Iterable[str]) -> dict[str, str]:
    return {word: word for word in words}


class _Staging:
    def __init__(self, step: Step, move: StageScenario) -> None:
        self._party, self._originals = move.party, dict(move.originals)
        self.faults: Faults = {}
        self._step, self._encounter = step, step.encounter
        self._added: list[tuple[Place, ScenarioShip, list[Ship]]] = []
        self._ships: dict[str, list[int]] = {}
        self._copies: dict[tuple[str, str], list[int]] = {}
        """The ships in sight, by their entries' name and their side."""
        self._obstacles: dict[str, int] = {}
        self._objectives: dict[str, int] = {}
        self._clocks: dict[str, int] = {}

    @contextmanager
    def _at(self, *place: str | int) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.faults[place] = str(refusal)

    def _make(self, move: Move) -> None:
        move.plan(self._encounter, AUTOMATIC)(self._step)

    def stage(self, scenario: Scenario) -> None:
        self._add_ships(scenario, lurking=False)
        self._add_scenery(scenario)
        # Lurkers come last, so that every passive Scan is there to notice them.
        self._add_ships(scenario, lurking=True)
        self._add_waves(scenario)
        # All that follows names what should have been added, and would only repeat a fault in that.
        if self.faults:
            return
        for place, entry, ships in self._added:
            for ship in ships:
                told = len(self._step.events)
                self._set_state(place, entry, ship)
                if ship.lurking and ship is not ships[0]:
                    # Unseen copies have no numbers yet, so its lines would be the first one's again.
                    del self._step.events[told:]
        self._grant(("effects",), scenario.effects, SCENE)
        self._state_mission(scenario)

    def _add_ships(self, scenario: Scenario, *, lurking: bool) -> None:
        for index, entry in enumerate(scenario.ships):
            if entry.lurking == lurking:
                with self._at("ships", index):
                    self._add_ship(("ships", index), entry)

    def _add_waves(self, scenario: Scenario) -> None:
        for number, wave in enumerate(scenario.waves):
            with self._at("waves", number):
                clock = _named(wave.clock, self._clocks, "clock") if wave.clock else None
                for index, entry in enumerate(wave.ships):
                    with self._at(*(place := ("waves", number, "ships", index))):
                        self._add_ship(place, entry, Arrival(wave.round, clock))

    def _add_ship(self, place: Place, entry: ScenarioShip, arrival: Arrival | None = None) -> None:
        sheet = entry.sheet or _named(entry.stock or "", stock_ships(), "stock ship")
        if entry.party and self._party:
            self._cast_party(place, entry, entry.name or sheet.name)
            return
        original = Original(stock_source(sheet.name) if entry.stock else "")
        if entry.count == 1:
            original = self._originals.pop(sheet.name, original)
        self._make(
            AddShip(
                sheet=sheet,
                side=entry.side,
                kind=entry.kind,
                count=entry.count,
                name=entry.name,
                lurking=entry.lurking,
                source=original.source,
                condition=original.condition,
                aboard=Aboard(original.owner),
                arrival=arrival,
            )
        )
        among = self._encounter.lurkers if entry.lurking or arrival else self._encounter.ships
        ships = list(among.values())[-entry.count :]
        self._added.append((place, entry, ships))
        name = entry.name or sheet.name
        self._ships.setdefault(name, [ship.id for ship in ships])
        for ship in ships:
            if not ship.lurking:
                self._copies.setdefault((name, ship.side), []).append(ship.id)
            self._ships.setdefault(ship.name, [ship.id])

    def _cast_party(self, place: Place, entry: ScenarioShip, name: str) -> None:
        """A stand-in is the party's ship of its name, or else the whole party. They keep their own wounds."""
        party = [self._encounter.ships[id_] for id_ in self._party]
        ships = [ship for ship in party if fold(ship.name) == fold(name)] or party
        self._added.append((place, entry.model_copy(update={"figures": {}, "systems": {}}), ships))
        self._ships.setdefault(name, [ship.id for ship in ships])

    def _add_scenery(self, scenario: Scenario) -> None:
        kinds = (
            ("obstacles", scenario.obstacles, AddObstacle, self._obstacles),
            ("objectives", scenario.objectives, AddObjective, self._objectives),
            ("clocks", scenario.clocks, AddClock, self._clocks),
        )
        for key, entries, add, ids in kinds:
            for index, fields in enumerate(map(dict, entries)):
                with self._at(key, index):
                    self._make(add(**fields))
                    ids.setdefault(fields["name"], self._encounter.ids_given)

    def _participant(self, name: str) -> int:
        known = self._ships | {name: [id_] for name, id_ in self._obstacles.items()}
        first, *others = _named(name, known, "ship or obstacle")
        if others and first not in self._party:
            raise Refusal(f"{quoted(name)} is several ships. Name one, such as “{name} 1”")
        return first

    def _system(self, name: str, ship: Ship) -> str:
        return _named(name, _words(Context(self._encounter, ship).systems), "system")

    def _set_state(self, place: Place, entry: ScenarioShip, ship: Ship) -> None:
        for name, value in entry.figures.items():
            with self._at(*place, "figures", name):
                figure = _named(name, gm_figures.settable(Context(self._encounter, ship)), "figure")
                self._make(gm_figures.SetFigure(ship.id, figure, value))
        for name, level in entry.systems.items():
            with self._at(*place, "systems", name):
                self._make(gm_moves.SetSystem(ship.id, self._system(name, ship), LEVELS[level]))
        with self._at(*place, "exposed"):
            for name in entry.exposed:
                self._make(gm_moves.Expose(ship.id, self._system(name, ship)))
        with self._at(*place, "crosshairs"):
            for name in entry.crosshairs:
                self._make(gm_moves.SetCrosshairs(ship.id, self._participant(name)))
        with self._at(*place, "doctrine"):
            self._set_tactics(entry, ship)
        with self._at(*place):
            if entry.initiative is not None:
                self._make(gm_moves.SetInitiative(ship.id, entry.initiative))
            if entry.outcome and entry.outcome != ship.status:
                self._make(gm_moves.SetOutcome(ship.id, entry.outcome))
        self._grant((*place, "effects"), entry.effects, ship.id)

    def _set_tactics(self, entry: ScenarioShip, ship: Ship) -> None:
        doctrine, name = entry.doctrine, entry.doctrine_target
        if doctrine is None:
            if name:
                raise Refusal("this goes with a doctrine. Add one")
        elif name and self._needs_its_name(name):
            self._make(SetTactics(ship.id, doctrine, target_name=name))
        else:
            self._make(SetTactics(ship.id, doctrine, _named(name, self._ships, "ship")[0] if name else None))

    def _needs_its_name(self, name: str) -> bool:
        """No one id would do for it: it stands for numbered copies, or for a ship that is yet to come."""
        ships = ships_called(self._encounter, name)
        is_one_ship = any(fold(ship.name) == fold(name) and not ship.lurking for ship in ships)
        return bool(ships) and not is_one_ship

    def _grant(self, place: Place, effects: tuple[ScenarioEffect, ...], holder: int) -> None:
        for index, effect in enumerate(effects):
            with self._at(*place, index):
                told = len(self._step.events)
                self._make(GrantEffect(holder, **dict(effect)))
                if effect.private and holder not in self._party:
                    # The table has not seen the ship without it, and so has no change to be told of.
                    for event in self._step.events[told:]:
                        event.public = False

    def _sides(self) -> dict[str, str]:
        sides = (ship.side for ship in self._encounter.ships_and_lurkers)
        return _words((ALLIES, ENEMIES, *sides, *SIDE_SPELLINGS))

    def _state_mission(self, scenario: Scenario) -> None:
        mission = scenario.mission
        results: dict[GoalResult, tuple[ScenarioGoal, ...]] = {"win": mission.win, "lose": mission.lose}
        for result, goals in results.items():
            for index, goal in enumerate(goals):
                with self._at("mission", result, index):
                    self._make(AddGoal(self._goal(result, goal)))
        if mission.needs != "all" and self._encounter.mission and mission.win:
            with self._at("mission", "needs"):
                self._make(SetNeeds(mission.needs))
        for index, escape in enumerate(scenario.escapes):
            with self._at("escapes", index):
                pursuer = self._participant(escape.pursuer) if escape.pursuer else None
                waits = _named(escape.objective, self._objectives, "objective") if escape.objective else None
                self._make(SetEscape(_named(escape.side, self._sides(), "side"), pursuer, waits))

    def _goal(self, result: GoalResult, goal: ScenarioGoal) -> Goal:
        about: list[int] = []
        side = ""
        if goal.objective:
            about = [_named(goal.objective, self._objectives, "objective")]
        elif goal.clock:
            about = [_named(goal.clock, self._clocks, "clock")]
        else:
            about, side = self._ships_or_side(getattr(goal, goal.fact))
        system = (goal.system or "").lower()
        return Goal(result, goal.fact, tuple(about), side=side, count=goal.count, system=system)

    def _ships_or_side(self, names: tuple[str, ...]) -> tuple[list[int], str]:
        known: dict[str, list[int] | str] = {WHOLE_SIDE.format(side): side for side in self._sides()}
        known |= self._ships
        known |= {name: ids for (name, _), ids in self._copies.items() if ids[0] == self._ships[name][0]}
        known |= {side: side for side in self._sides() if side not in known}
        ids: list[int] = []
        for name in names:
            found = _named(name, known, "ship or side")
            if isinstance(found, list):
                ids += found
            elif len(names) > 1:
                raise Refusal(f"{quoted(name)} is a side. Give it a goal of its own")
            else:
                return [], found
        return list(dict.fromkeys(ids)), ""
