"""How far each goal of a mission has come, and the words for it."""

from typing import NamedTuple

from bot.rules.encounter import Encounter
from bot.rules.missions.escapes import awaited_objective
from bot.rules.missions.state import Goal
from bot.rules.ships.ship import IN_THE_FIGHT, Ship, Status
from bot.rules.terms import MAJOR_DAMAGE
from bot.rules.text import counted, listed

LOST = ("disabled", "destroyed", "surrendered", "captured")
_TAKEN = ("surrendered", "captured")
_SURVIVED: tuple[Status, ...] = ("disabled", "surrendered", "captured", "escaped")
_NAMED = 4


class Progress(NamedTuple):
    done: int
    needed: int
    is_possible: bool = True

    @property
    def is_met(self) -> bool:
        return self.done >= self.needed


def ships_of(encounter: Encounter, goal: Goal) -> list[Ship]:
    """A side's escape is that of the ships which can make one. With none, a win waits for the GM's word."""
    if not goal.side:
        return [encounter.ships[id_] for id_ in goal.about]
    ships = [ship for ship in encounter.ships.values() if ship.side == goal.side and ship.status != "removed"]
    if goal.fact != "escaped":
        return ships
    return [ship for ship in ships if ship.kind == "full"] or (ships if goal.result == "win" else [])


def _former_sides(encounter: Encounter) -> tuple[tuple[int, str], ...]:
    return encounter.mission.former_sides if encounter.mission else ()


def _taken_away(encounter: Encounter, side: str) -> int:
    """How many of its ships the GM has removed in play, or moved to another side."""
    moved = {id_ for id_, former in _former_sides(encounter) if former == side}
    return sum(
        ship.status == "removed" if ship.side == side else ship.id in moved
        for ship in encounter.ships.values()
    )


def has_been_opposed(encounter: Encounter, side: str) -> bool:
    """Though the GM may since have taken every opponent away."""
    return any(ship.side != side for ship in encounter.ships.values()) or any(
        former != side for _, former in _former_sides(encounter)
    )


def progress(encounter: Encounter, goal: Goal, players: str) -> Progress:
    if goal.fact == "objective":
        objective = encounter.objectives[goal.about[0]]
        return Progress(objective.progress, objective.steps)
    if goal.fact == "clock":
        clock = encounter.clocks[goal.about[0]]
        return Progress(clock.rounds - clock.left, clock.rounds)
    ships = ships_of(encounter, goal)
    needed = goal.count or max(1, len(ships))
    # A win asks for no more ships than the GM has left of a side that had enough.
    if goal.side and goal.result == "win" and 0 < needed - len(ships) <= _taken_away(encounter, goal.side):
        needed = len(ships)
    states = [_state(encounter, goal, ship, players) for ship in ships]
    # More of a side may come, and whether any will is the GM's secret.
    may_grow = bool(goal.side) and needed > len(ships)
    return Progress(states.count(True), needed, may_grow or len(ships) - states.count(None) >= needed)


def _state(encounter: Encounter, goal: Goal, ship: Ship, players: str) -> bool | None:
    """Whether it is so of this ship, or None once it never can be."""
    status = ship.status
    if goal.fact == "escaped":
        if status in ("destroyed", *_TAKEN):
            return None
        # An opponent is left alone only when the players are out of the fight, which is no win of theirs.
        may_go_free = goal.result == "win" and ship.side == players
        return status == "escaped" or (may_go_free and _is_free_to_go(encounter, ship))
    if goal.result == "win" and status != "destroyed" and _has_come_over(encounter, ship, players):
        return True
    if goal.fact == "captured":
        return None if status in ("destroyed", "escaped") else status in _TAKEN
    if goal.fact == "wrecked" and ship.condition.systems.get(goal.system) == MAJOR_DAMAGE:
        return True
    if status not in (*LOST, "escaped") or status in _excused(encounter, goal, ship):
        return False
    # An enemy that has been driven off is beaten, though not wrecked.
    return status in LOST or (goal.fact == "defeated" and ship.side != players) or None


def _has_come_over(encounter: Encounter, ship: Ship, players: str) -> bool:
    """The players cannot fight it any more, so it is as good as surrendered."""
    return ship.side == players and any(
        id_ == ship.id and former != players for id_, former in _former_sides(encounter)
    )


def _excused(encounter: Encounter, goal: Goal, ship: Ship) -> tuple[Status, ...]:
    """The fates that do not meet a goal that loses, since a win asks for them or leads through them."""
    if goal.result == "win" or encounter.mission is None:
        return ()
    wins = encounter.mission.goals_that("win")
    asked = {win.fact for win in wins if ship.id in win.about or ship.side == win.side}
    if "captured" in asked or ("defeated" in asked and goal.fact == "wrecked"):
        return _SURVIVED
    return ("escaped",) if "escaped" in asked else ()


def _is_free_to_go(encounter: Encounter, ship: Ship) -> bool:
    """It is rid of all its pursuers, and so has nobody left to win an escape from."""
    return (
        ship.status == "fighting"
        and has_been_opposed(encounter, ship.side)
        and not any(
            other.side != ship.side and other.status in IN_THE_FIGHT for other in encounter.ships.values()
        )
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
    excused = {_excused(encounter, goal, ship) for ship in ships_of(encounter, goal)}
    fate = "destroyed" if goal.fact == "defeated" and excused == {_SURVIVED} else goal.fact
    return f"{who} {'is' if is_one else 'are'} {fate}"
