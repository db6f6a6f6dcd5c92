"""A mission as everyone sees it. It is all people's text, and holds nothing of a lurker or a wave."""

from typing import NamedTuple

from bot.rules.encounter import Encounter
from bot.rules.missions.escapes import terms_words
from bot.rules.missions.goals import Progress, goal_words, progress
from bot.rules.missions.state import Clock, Goal, Needs
from bot.rules.victory import judge


class GoalView(NamedTuple):
    goal: Goal
    words: str
    progress: Progress


class MissionView(NamedTuple):
    goals: list[GoalView]
    needs: Needs
    is_won: bool | None
    """None while it is open, or where no goal is stated."""
    clocks: list[Clock]
    escapes: list[str]


def mission_view(encounter: Encounter) -> MissionView:
    escapes = [terms_words(encounter, side) for side in encounter.escapes]
    clocks = list(encounter.clocks.values())
    if (mission := encounter.mission) is None:
        return MissionView([], "all", None, clocks, escapes)
    verdict = judge(encounter)
    goals = [
        GoalView(goal, goal_words(encounter, goal), progress(encounter, goal, verdict.players))
        for goal in mission.goals
    ]
    is_won = verdict.winner == verdict.players if verdict.is_over and encounter.round else None
    return MissionView(goals, mission.needs, is_won, clocks, escapes)
