"""A fight as it stands before it begins. Its parts refer to one another by name."""

from collections.abc import Callable
from typing import Annotated, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, field_validator, model_validator

from bot.rules.encounter import MAX_PARTICIPANTS
from bot.rules.features.effects import MAX_EFFECTS
from bot.rules.missions.state import MAX_CLOCKS, MAX_GOALS, MAX_ROUND, GoalFact, Needs
from bot.rules.packs.tags import D20_ROLLS
from bot.rules.packs.vocabulary import Tag
from bot.rules.rolls.checks import MAX_DC
from bot.rules.scene import MAX_OBJECTIVES
from bot.rules.ships.doctrine import Doctrine
from bot.rules.ships.sheet import MAX_POINTS, Sheet
from bot.rules.ships.ship import ALLIES, ENEMIES, Kind
from bot.rules.ships.skills import Skill
from bot.rules.ships.weapons import Damage
from bot.rules.terms import Edge
from bot.rules.text import MAX_NOTE, Name, listed

_MOST_ENTRIES = 40
_TOUCHED = (*D20_ROLLS, "damage", "defense", "save dc")

Count = Annotated[int, Field(ge=1, le=MAX_PARTICIPANTS)]
Round = Annotated[int, Field(ge=1, le=MAX_ROUND)]
Dc = Annotated[int, Field(ge=0, le=MAX_DC)]
Names = Annotated[tuple[Name, ...], Field(max_length=MAX_PARTICIPANTS)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def _require_one(self, *keys: str) -> Self:
        if sum(bool(getattr(self, key)) for key in keys) != 1:
            raise ValueError(f"give exactly one of {listed((f'“{key}”' for key in keys), 'or')}")
        return self


class ScenarioEffect(_Part):
    """One of the table's rules or, with `on`, the GM's own."""

    name: Name
    on: Annotated[tuple[Tag, ...], Field(max_length=10)] | None = None
    bonus: Annotated[int, Field(ge=-100, le=100)] = 0
    edge: Edge | None = None
    rounds: Annotated[int, Field(ge=1, le=1000)] | None = None
    once: bool = False
    private: bool = False

    @field_validator("on")
    @classmethod
    def _rolls(cls, tags: tuple[str, ...] | None) -> tuple[str, ...] | None:
        for tag in tags or ():
            if tag not in _TOUCHED:
                raise ValueError(f"“{tag}” is no roll. Give one such as attack, damage, contest or scan")
        return tags


Effects = Annotated[tuple[ScenarioEffect, ...], Field(max_length=MAX_EFFECTS)]


class ScenarioShip(_Part):
    stock: Name | None = None
    sheet: Sheet | None = None
    name: Name | None = None
    """Where it differs from the sheet's."""
    side: Name = ENEMIES
    kind: Kind = "full"
    count: Count = 1
    lurking: bool = False
    party: bool = False
    """It stands in for the players' ships, and gives way to a campaign's party."""
    doctrine: Doctrine | None = None
    doctrine_target: Name | None = None

    outcome: Literal["escaped", "disabled", "destroyed", "surrendered", "captured"] | None = None
    initiative: Annotated[int, Field(ge=-99, le=99)] | None = None
    figures: Annotated[
        dict[Name, Annotated[int, Field(ge=0, le=MAX_POINTS)]], Field(max_length=_MOST_ENTRIES)
    ] = {}
    """Its Hull, shields, dice and counters, where it does not start with them whole."""
    systems: Annotated[dict[Name, Literal["damaged", "major"]], Field(max_length=_MOST_ENTRIES)] = {}
    exposed: Names = ()
    crosshairs: Names = ()
    effects: Effects = ()

    @model_validator(mode="after")
    def _one_sheet(self) -> Self:
        return self._require_one("stock", "sheet")

    @property
    def sheet_name(self) -> str:
        return self.sheet.name if self.sheet else self.stock or ""


Ships = Annotated[tuple[ScenarioShip, ...], Field(max_length=MAX_PARTICIPANTS)]


class ScenarioWave(_Part):
    round: Round | None = None
    clock: Name | None = None
    ships: Annotated[Ships, Field(min_length=1)]

    @model_validator(mode="after")
    def _one_time(self) -> Self:
        return self._require_one("round", "clock")


class ScenarioObstacle(_Part):
    name: Name
    dc: Dc
    damage: Damage | None = None


class ScenarioObjective(_Part):
    name: Name
    skill: Skill
    dc: Dc
    steps: Annotated[int, Field(ge=1, le=100)]


class ScenarioClock(_Part):
    name: Name
    rounds: Round
    left: Annotated[int, Field(ge=0, le=MAX_ROUND)] | None = None
    running: bool = True


class ScenarioEscape(_Part):
    side: Name = ALLIES
    pursuer: Name | None = None
    objective: Name | None = None


class ScenarioGoal(_Part):
    """Each of the first four keys names ships, or one side."""

    defeated: Names = ()
    captured: Names = ()
    escaped: Names = ()
    wrecked: Names = ()
    objective: Name | None = None
    clock: Name | None = None
    count: Annotated[int, Field(ge=1, le=MAX_ROUND)] | None = None
    system: Name | None = None

    @model_validator(mode="after")
    def _one_fact(self) -> Self:
        return self._require_one(*get_args(GoalFact))

    @property
    def fact(self) -> GoalFact:
        facts: tuple[GoalFact, ...] = get_args(GoalFact)
        return next(fact for fact in facts if getattr(self, fact))


Goals = Annotated[tuple[ScenarioGoal, ...], Field(max_length=MAX_GOALS)]


class ScenarioMission(_Part):
    win: Goals = ()
    lose: Goals = ()
    needs: Needs = "all"


class Scenario(_Part):
    name: Name
    briefing: Annotated[str, StringConstraints(max_length=MAX_NOTE)] = ""
    """Players read it, so it gives no lurker or wave away."""
    mission: ScenarioMission = ScenarioMission()
    ships: Ships = ()
    waves: Annotated[tuple[ScenarioWave, ...], Field(max_length=MAX_PARTICIPANTS)] = ()
    obstacles: Annotated[tuple[ScenarioObstacle, ...], Field(max_length=MAX_PARTICIPANTS)] = ()
    objectives: Annotated[tuple[ScenarioObjective, ...], Field(max_length=MAX_OBJECTIVES)] = ()
    clocks: Annotated[tuple[ScenarioClock, ...], Field(max_length=MAX_CLOCKS)] = ()
    escapes: Annotated[tuple[ScenarioEscape, ...], Field(max_length=_MOST_ENTRIES)] = ()
    effects: Effects = ()
    """On the whole scene."""

    @property
    def every_ship(self) -> list[ScenarioShip]:
        """Those of its waves too."""
        return [*self.ships, *(entry for wave in self.waves for entry in wave.ships)]

    def with_ships(self, change: Callable[[ScenarioShip], ScenarioShip]) -> Self:
        ships = tuple(map(change, self.ships))
        waves = tuple(
            wave.model_copy(update={"ships": tuple(map(change, wave.ships))}) for wave in self.waves
        )
        return self.model_copy(update={"ships": ships, "waves": waves})

    def replacing(self, old: ScenarioShip, new: ScenarioShip) -> Self:
        """That very entry, and no other that is like it."""
        return self.with_ships(lambda entry: new if entry is old else entry)
