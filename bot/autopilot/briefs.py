"""What a stated mission asks of one side. The players' opponents want whatever would lose it."""

from dataclasses import dataclass, field

from bot.rules.authority import player_sides
from bot.rules.encounter import Encounter
from bot.rules.missions.goals import ships_of


@dataclass(slots=True)
class Brief:
    is_stated: bool = False
    """It has goals of its own, in place of the usual ways to win."""
    quarry: set[int] = field(default_factory=set)
    """Opposing ships that a goal names."""
    prizes: set[int] = field(default_factory=set)
    """Those to be taken."""
    systems: set[tuple[int, str]] = field(default_factory=set)
    """Those to be wrecked, each with its ship."""
    runners: set[int] = field(default_factory=set)
    """Ships that are to escape."""
    wards: set[int] = field(default_factory=set)
    """Ships that are to be kept alive."""
    objectives: set[int] = field(default_factory=set)
    has_deadline: bool = False
    """A clock loses it the fight."""


_NO_MISSION = Brief()


def brief_of(encounter: Encounter, side: str) -> Brief:
    if encounter.mission is None:
        return _NO_MISSION
    brief, wanted = Brief(), "win" if side in player_sides(encounter) else "lose"
    for goal in encounter.mission.goals:
        is_ours = goal.result == wanted
        brief.is_stated |= is_ours
        if goal.fact in ("objective", "clock"):
            brief.objectives.update(goal.about if is_ours else ())
            brief.has_deadline |= goal.fact == "clock" and not is_ours
            continue
        ids = {ship.id for ship in ships_of(encounter, goal)}
        if goal.fact == "escaped":
            (brief.runners if is_ours else brief.quarry).update(ids if is_ours or goal.about else ())
        elif not is_ours:
            brief.wards.update(goal.about)
        else:
            brief.quarry.update(goal.about)
            brief.prizes.update(ids if goal.fact == "captured" else ())
            brief.systems.update((id_, goal.system) for id_ in ids if goal.fact == "wrecked")
    return brief
