"""The whole state of a fight, and the questions that every rule asks of it."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from bot.rules.refusal import Refusal
from bot.rules.ships.ship import Ship
from bot.rules.ships.skills import Skill
from bot.rules.ships.weapons import Mode, Weapon
from bot.rules.table_rules import TableRules
from bot.rules.terms import MAJOR_DAMAGE, WORKING, Edge

Phase = Literal["setup", "declare", "tactical", "turns", "ended"]
Pause = Literal["no side", "one side", "no targets", "idle"]

MAX_PARTICIPANTS = 40

_DEFAULT_RULES = TableRules()


@dataclass(frozen=True, slots=True)
class Actor:
    """Whoever makes a move."""

    user: int | None = None
    gm: bool = False


AUTOMATIC = Actor(gm=True)
"""No person: the autopilot, a default, or a menu asking what anyone aboard could do."""


@dataclass(frozen=True, slots=True)
class Obstacle:
    id: int
    name: str
    dc: int
    damage: str | None = None


@dataclass(slots=True)
class Objective:
    id: int
    name: str
    skill: Skill
    dc: int
    steps: int
    progress: int = 0

    @property
    def is_met(self) -> bool:
        return self.progress >= self.steps


@dataclass(frozen=True, slots=True)
class VolleyOrders:
    """A volley's standing orders, kept while a critical hit interrupts it."""

    by: Actor
    then_pass: bool = False
    system: str | None = None
    on_crit: str | None = None
    mode: Mode | None = None
    edge: Edge | None = None
    bonus: str | None = None


@dataclass(frozen=True, slots=True)
class Choice:
    """A question that play waits for: a critical hit's, which has a weapon, or an escape's."""

    number: int
    ship: int
    target: int
    place: str
    weapon: Weapon | None = None
    volley: VolleyOrders | None = None


@dataclass(slots=True)
class Encounter:
    phase: Phase = "setup"
    round: int = 0
    ships: dict[int, Ship] = field(default_factory=dict)
    """In the order added. Those that have left stay, with their fate."""
    lurkers: dict[int, Ship] = field(default_factory=dict)
    """Apart from the rest and numbered apart, so that no rule can trip over one and leave a trace."""
    obstacles: dict[int, Obstacle] = field(default_factory=dict)
    objectives: dict[int, Objective] = field(default_factory=dict)
    order: list[int] = field(default_factory=list)
    """This round's initiative order."""
    turn: int | None = None
    choices: list[Choice] = field(default_factory=list)
    paused: Pause | None = None
    waived: list[Pause] = field(default_factory=list)
    """Reasons to pause that the GM has chosen to play through, for as long as they last."""
    last_moved: int = 0
    """The last round in which a person did anything."""
    ids_given: int = 0
    lurkers_added: int = 0
    choices_asked: int = 0
    rules: Annotated[TableRules, Field(exclude=True)] = field(default_factory=lambda: _DEFAULT_RULES)

    @property
    def is_live(self) -> bool:
        return self.phase not in ("setup", "ended")

    @property
    def moment(self) -> str:
        """Names the decision at hand, so that a control can tell when it has passed."""
        if self.choices:
            return f"c{self.choices[0].number}"
        return f"{self.round}{self.phase[:2]}{self.turn or ''}{'p' if self.paused else ''}"

    @property
    def in_order(self) -> list[Ship]:
        return [self.ships[id_] for id_ in self.order]

    @property
    def standing_sides(self) -> list[str]:
        standing = (ship.side for ship in self.ships.values() if ship.status in ("fighting", "arriving"))
        return list(dict.fromkeys(standing))

    def ship(self, id_: int) -> Ship:
        if id_ not in self.ships:
            raise Refusal("That ship is not in this encounter. See who is with /encounter status.")
        return self.ships[id_]

    def ship_or_lurker(self, id_: int) -> Ship:
        return self.lurkers.get(id_) or self.ship(id_)

    def participant(self, id_: int) -> Ship | Obstacle:
        return self.obstacles.get(id_) or self.ship(id_)

    def opponents(self, ship: Ship) -> list[Ship]:
        """Those still in the fight, in initiative order, hidden or not."""
        found = [
            other for other in self.ships.values() if other.side != ship.side and other.status == "fighting"
        ]
        if len(found) > 1:
            found.sort(key=self.initiative_rank)
        return found

    def initiative(self, ship: Ship) -> int:
        if ship.set_initiative is not None:
            return ship.set_initiative
        if self.rules.initiative == "rolled" and ship.rolled_initiative is not None:
            return ship.rolled_initiative
        return ship.sheet.initiative

    def initiative_rank(self, ship: Ship) -> tuple[int, int]:
        """A key for a stable sort, which leaves the last tie to the ship added first."""
        return -self.initiative(ship), -ship.sheet.abilities["dex"]

    def impairment(self, ship: Ship, system: str) -> int:
        """A system's damage, as far as the bot applies it."""
        return ship.condition.systems.get(system, WORKING) if self.rules.system_effects == "on" else WORKING

    def shields_up(self, ship: Ship) -> bool:
        return ship.shields + ship.temporary_shields > 0 and self.impairment(ship, "shields") < MAJOR_DAMAGE

    def new_id(self) -> int:
        self.ids_given += 1
        return self.ids_given

    def ask(self, ship: Ship, target: int, place: str, weapon: Weapon | None = None) -> None:
        self.choices_asked += 1
        self.choices.append(Choice(self.choices_asked, ship.id, target, place, weapon))
