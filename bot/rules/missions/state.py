"""What an encounter keeps of its mission."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from bot.rules.text import counted

ShipFact = Literal["defeated", "captured", "escaped", "wrecked"]
GoalFact = Literal[ShipFact, "objective", "clock"]
GoalResult = Literal["win", "lose"]
Needs = Literal["all", "any"]

MAX_GOALS = 8
MAX_CLOCKS = 6
MAX_ROUND = 99


@dataclass(frozen=True, slots=True)
class Goal:
    """Something that wins or loses the fight for the players, once it is so."""

    result: GoalResult
    fact: GoalFact
    about: tuple[int, ...] = ()
    """Ships, or one objective or clock."""
    side: str = ""
    """In place of `about`: every ship of this side, whenever it comes."""
    count: int | None = None
    """How many of the ships, if not all."""
    system: str = ""


@dataclass(frozen=True, slots=True)
class Mission:
    goals: tuple[Goal, ...] = ()
    needs: Needs = "all"
    """Of the goals that win. Any one of the others loses."""
    former_sides: tuple[tuple[int, str], ...] = ()
    """Each ship that the GM has moved in play, with the side that it left.

    Nothing else would tell a side that has gone from one that is still to come.
    """

    def goals_that(self, result: GoalResult) -> list[Goal]:
        return [goal for goal in self.goals if goal.result == result]

    def with_goals(self, goals: Iterable[Goal]) -> "Mission | None":
        """With none, there is no mission."""
        kept = tuple(dict.fromkeys(goals))
        has_win = any(goal.result == "win" for goal in kept)
        return replace(self, goals=kept, needs=self.needs if has_win else "all") if kept else None


@dataclass(slots=True)
class Clock:
    id: int
    name: str
    rounds: int
    left: int
    running: bool = True

    @property
    def words(self) -> str:
        if not self.left:
            return "run out"
        return f"{counted(self.left, 'round')} left" + ("" if self.running else ", stopped")


@dataclass(frozen=True, slots=True)
class Arrival:
    """When a wave comes: as a round starts, or as the first one starts after a clock has run out."""

    round: int | None = None
    clock: int | None = None


@dataclass(frozen=True, slots=True)
class EscapeTerms:
    """What the GM has said of one side's way out."""

    pursuer: int | None = None
    """A ship or an obstacle."""
    objective: int | None = None
    """Nobody leaves before this is complete."""


@dataclass(slots=True)
class Boarding:
    target: int
    ground: int
    """The contested counter. At 0 the boarders are repelled."""
    boarders: list[str] = field(default_factory=list)
    """The places of the crew who are across."""
    last_sent: int = 0
    """The round in which the last of them went."""
