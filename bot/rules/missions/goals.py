"""How far each goal of a mission has come, and the words for it."""

from typing import NamedTuple

from bot.rules.encounter import Encounter
from bot.rules.missions.escapes import awaited_objective
from bot.rules.missions.state import Goal
from bot.rules.ships.ship import IN_THE_FIGHT, Ship
from bot.rules.terms import MAJOR_DAMAGE
from bot.rules.text import counted, listed

LOST = ("disabled", "destroyed", "surrendered", "captured")
_TAKEN = ("surrendered", "captured")
_NAMED = 4


class Progress(NamedTuple):
    done: int
    needed: int
    is_possible: bool = True

    @property
    def is_met(self) -> bool:
        return self.done >= self.needed


def ships_of(encounter: Encounter, goal: Goal) -> list[Ship]:
    """A side's escape is that of the ships which can make one."""
    if not goal.side:
        return [encounter.ships[id_] for id_ in goal.about]
    return [
        ship
        for ship in encounter.ships.values()
        if ship.side == goal.side
        and ship.status != "removed"
        and (goal.fact != "escaped" or ship.kind == "full")
    ]


def progress(encounter: Encounter, goal: Goal, players: str) -> Progress:
    if goal.fact == "objective":
        objective = encounter.objectives[goal.about[0]]
        return Progress(objective.progress, objective.steps)
    if goal.fact == "clock":
        clock = encounter.clocks[goal.about[0]]
        return Progress(clock.rounds - clock.left, clock.rounds)
    ships = ships_of(encounter, goal)
    needed = goal.count or max(1, len(ships))
    states = [_state(encounter, goal, ship, players) for ship in ships]
    # More of a side may come, and whether any will is the GM's secret.
    may_grow = bool(goal.side) and needed > len(ships)
    return Progress(states.count(True), needed, may_grow or len(ships) - states.count(None) >= needed)


def _state(encounter: Encounter, goal: Goal, ship: Ship, players: str) -> bool | None:
    """Whether it is so of this ship, or None once it never can be."""
    status = ship.status
    if goal.fact == "captured":
        return None if status in ("destroyed", "escaped") else status in _TAKEN
    if goal.fact == "escaped":
        if status in ("destroyed", *_TAKEN):
            return None
        # An opponent is left alone only when the players are out of the fight, which is no win of theirs.
        may_go_free = goal.result == "win" and ship.side == players
        return status == "escaped" or (may_go_free and _is_free_to_go(encounter, ship))
    if status in LOST or (goal.fact == "wrecked" and ship.condition.systems.get(goal.system) == MAJOR_DAMAGE):
        return True
    if status == "escaped":
        # An enemy that has been driven off is beaten, though not wrecked.
        return (goal.fact == "defeated" and ship.side != players) or None
    return False


def _is_free_to_go(encounter: Encounter, ship: Ship) -> bool:
    """It has beaten all its pursuers, and so has nobody left to win an escape from."""
    others = [other for other in encounter.ships.values() if other.side != ship.side]
    return (
        ship.status == "fighting"
        and any(other.status != "removed" for other in others)
        and not any(other.status in IN_THE_FIGHT for other in others)
        and awaited_objective(encounter, ship) is None
    )


def goal_words(encounter: Encounter, goal: Goal) -> str:
    """As a fact, which reads the same whether it wins or loses. It is people's text."""
    if goal.fact == "objective":
        return f"“{encounter.objectives[goal.about[0]].name}” is complete"
    if goal.fact == "clock":
        return f"“{encounter.clocks[goal.about[0]].name}” runs out"
    names = [encounter.ships[id_].name for id_ in goal.about]
    if len(names) > _NAMED:
        names[_NAMED - 1 :] = [counted(len(names) - _NAMED + 1, "other")]
    if goal.side:
        who = f"{counted(goal.count, 'ship') if goal.count else 'every ship'} of {goal.side}"
    elif goal.count == 1:
        who = listed(names, "or")
    else:
        who = f"{goal.count} of {listed(names)}" if goal.count else listed(names)
    is_one = (goal.count or len(names) or 1) == 1
    if goal.fact == "escaped":
        return f"{who} {'escapes' if is_one else 'escape'}"
    if goal.fact == "wrecked":
        return f"{who} {'has' if is_one else 'have'} {goal.system} at Major Damage"
    return f"{who} {'is' if is_one else 'are'} {goal.fact}"
