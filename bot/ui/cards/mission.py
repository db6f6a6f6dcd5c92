"""What wins, what loses, and how much time is left."""

from bot.rules.text import escape, sentence
from bot.rules.visibility.mission_view import GoalView, MissionView
from bot.rules.visibility.view import View

_RESULTS = {True: ["🏆 **The mission is won.**"], False: ["💀 **The mission is lost.**"], None: []}


def _goal(seen: GoalView) -> str:
    state = seen.progress
    if seen.goal.result == "win":
        mark = "✅" if state.is_met else "▫️" if state.is_possible else "❌"
    else:
        mark = "❌" if state.is_met else "▫️"
    # An objective and a clock have lines of their own, which say how far they are.
    is_counted = state.needed > 1 and seen.goal.fact not in ("objective", "clock")
    count = f" · {min(state.done, state.needed)}/{state.needed}" if is_counted else ""
    return f"{mark} {escape(sentence(seen.words) if seen.goal.side else seen.words)}{count}"


def goal_lines(mission: MissionView) -> list[str]:
    wins = [_goal(seen) for seen in mission.goals if seen.goal.result == "win"]
    losses = [_goal(seen) for seen in mission.goals if seen.goal.result == "lose"]
    how = "" if len(wins) < 2 else ", all of these" if mission.needs == "all" else ", any one of these"
    return [
        *([f"**To win{how}**", *wins] if wins else []),
        *([f"**Lost if{' any of these is so' if len(losses) > 1 else ''}**", *losses] if losses else []),
    ]


def mission_lines(view: View) -> list[str]:
    mission = view.mission()
    goals = [*_RESULTS[mission.is_won], *goal_lines(mission)]
    terms = [
        *(f"⏱ **{escape(clock.name)}** · {clock.words}" for clock in mission.clocks),
        *(f"🚀 {escape(words)}" for words in mission.escapes),
    ]
    return [*goals, *([""] if goals and terms else []), *terms]
