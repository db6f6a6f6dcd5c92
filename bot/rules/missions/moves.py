"""The GM's moves that state a mission: its goals, clocks, boardings and the terms of an escape."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.rules.authority import require_gm
from bot.rules.combat.systems import require_system
from bot.rules.encounter import Actor, Encounter
from bot.rules.missions.boarding import ground_needed, set_ground
from bot.rules.missions.clocks import set_left
from bot.rules.missions.escapes import terms_words
from bot.rules.missions.goals import goal_words, ships_of
from bot.rules.missions.state import MAX_CLOCKS, MAX_GOALS, Clock, EscapeTerms, Goal, Mission, Needs
from bot.rules.refusal import Refusal, refuse_unused
from bot.rules.ships.naming import free_name, side_called
from bot.rules.ships.ship import Ship
from bot.rules.step import Move, Plan, Step
from bot.rules.text import counted

_LEADS = {"win": "To win", "lose": "Lost if"}


def _seen(encounter: Encounter, id_: int) -> Ship:
    if id_ in encounter.lurkers:
        raise Refusal(
            f"The players would read the name of {encounter.lurkers[id_].name}, which they have not seen. "
            "Name its side, or name it once it has come."
        )
    ship = encounter.ship(id_)
    if ship.status == "removed":
        raise Refusal(f"{ship.name} has been removed. Choose another ship.")
    return ship


def _require_in(id_: int, things: Container[int], noun: str) -> None:
    if id_ not in things:
        raise Refusal(f"That {noun} is not in this encounter. See what is with /encounter status.")


@dataclass(frozen=True, slots=True)
class AddGoal(Move):
    tag: ClassVar[str] = "add goal"
    goal: Goal

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        require_gm(actor)
        goal, mission = self._checked(encounter), encounter.mission or Mission()
        for other in mission.goals:
            if replace(other, result=goal.result) == goal:
                raise Refusal(f"That {other.result}s the mission already. Drop it with /mission drop.")
        if len(mission.goals) >= MAX_GOALS:
            raise Refusal(f"A mission has up to {MAX_GOALS} goals. Drop one with /mission drop.")

        def add(step: Step) -> None:
            encounter.mission = replace(mission, goals=(*mission.goals, goal))
            step.tell("**{}:** {}.", _LEADS[goal.result], goal_words(encounter, goal))

        return add

    def _checked(self, encounter: Encounter) -> Goal:
        goal = self.goal
        if goal.fact != "wrecked":
            refuse_unused(
                "Only a ship that is to be wrecked has a system named. This goal", system=goal.system
            )
        if goal.fact in ("objective", "clock"):
            refuse_unused(f"A goal of one {goal.fact}", count=goal.count)
            things = encounter.objectives if goal.fact == "objective" else encounter.clocks
            _require_in(goal.about[0], things, goal.fact)
            return goal
        ids = tuple(sorted({_seen(encounter, id_).id for id_ in goal.about}))
        if ids and (goal.count or 0) > len(ids):
            raise Refusal(f"That names {counted(len(ids), 'ship')}, so its count can be no higher.")
        count = None if goal.count == len(ids) else goal.count
        goal = replace(goal, about=ids, side=side_called(encounter, goal.side), count=count)
        if goal.fact == "wrecked":
            if not goal.system:
                raise Refusal("Name the system that is to be wrecked, such as weapons.")
            for ship in ships_of(encounter, goal):
                require_system(encounter, ship, goal.system)
        return goal


@dataclass(frozen=True, slots=True)
class DropGoal(Move):
    tag: ClassVar[str] = "drop goal"
    goal: Goal

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        require_gm(actor)
        mission = encounter.mission
        if mission is None or self.goal not in mission.goals:
            raise Refusal("The mission has no such goal. See its goals with /encounter status.")

        def drop(step: Step) -> None:
            encounter.mission = mission.with_goals(goal for goal in mission.goals if goal != self.goal)
            step.tell("No longer part of the mission: {}.", goal_words(encounter, self.goal))

        return drop


@dataclass(frozen=True, slots=True)
class SetNeeds(Move):
    tag: ClassVar[str] = "set needs"
    needs: Needs

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        require_gm(actor)
        mission = encounter.mission
        if mission is None or not mission.goals_that("win"):
            raise Refusal("The mission has no goal that wins it. Add one with /mission win.")

        def set_needs(step: Step) -> None:
            encounter.mission = replace(mission, needs=self.needs)
            step.tell("The mission is won by {} of its goals.", "all" if self.needs == "all" else "any one")

        return set_needs


@dataclass(frozen=True, slots=True)
class AddClock(Move):
    tag: ClassVar[str] = "add clock"
    name: str
    rounds: int
    left: int | None = None
    running: bool = True

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        require_gm(actor)
        if len(encounter.clocks) >= MAX_CLOCKS:
            raise Refusal(f"An encounter holds {MAX_CLOCKS} clocks. Drop one with /encounter remove.")
        left = self.rounds if self.left is None else self.left
        if left > self.rounds:
            raise Refusal(f"A clock of {counted(self.rounds, 'round')} cannot have {left} left.")

        def add(step: Step) -> None:
            clock = Clock(
                encounter.new_id(), free_name(encounter, self.name), self.rounds, left, self.running
            )
            encounter.clocks[clock.id] = clock
            step.tell("⏱ Clock: {}, {}.", clock.name, clock.words)

        return add


@dataclass(frozen=True, slots=True)
class SetClock(Move):
    tag: ClassVar[str] = "set clock"
    clock: int
    left: int | None = None
    running: bool | None = None

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        require_gm(actor)
        _require_in(self.clock, encounter.clocks, "clock")
        clock = encounter.clocks[self.clock]
        if self.left is None and self.running is None:
            raise Refusal(f"Say how many rounds {clock.name} has left, or whether it is running.")

        def set_clock(step: Step) -> None:
            if self.running is not None:
                clock.running = self.running
            set_left(step, clock, clock.left if self.left is None else self.left)

        return set_clock


@dataclass(frozen=True, slots=True)
class SetGround(Move):
    """Of the boarders from this ship."""

    tag: ClassVar[str] = "set ground"
    ship: int
    ground: int

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        require_gm(actor)
        ship = encounter.ship_or_lurker(self.ship)
        if (boarding := encounter.boardings.get(ship.id)) is None:
            raise Refusal(f"{ship.name} has no boarders on another ship. Name the ship that sent them.")
        target = encounter.ships[boarding.target]
        if self.ground > (needed := ground_needed(target)):
            raise Refusal(f"{target.name} is captured at {needed}. Give a number from 0 to that.")

        def rule(step: Step) -> None:
            step.tell("The GM rules on the fight for {}.", target)
            set_ground(step, ship, self.ground)

        return rule


@dataclass(frozen=True, slots=True)
class SetEscape(Move):
    """With neither a pursuer nor an objective, the usual rule is back."""

    tag: ClassVar[str] = "set escape"
    side: str
    pursuer: int | None = None
    objective: int | None = None

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        require_gm(actor)
        side = side_called(encounter, self.side)
        if self.pursuer is not None and self.pursuer not in encounter.obstacles:
            pursuer = _seen(encounter, self.pursuer)
            if pursuer.side == side:
                raise Refusal(f"{pursuer.name} is with {side} itself. Choose an opponent or an obstacle.")
        if self.objective is not None:
            _require_in(self.objective, encounter.objectives, "objective")

        def set_escape(step: Step) -> None:
            encounter.escapes[side] = EscapeTerms(self.pursuer, self.objective)
            if encounter.escapes[side] == EscapeTerms():
                del encounter.escapes[side]
            step.tell("{}.", terms_words(encounter, side))

        return set_escape
