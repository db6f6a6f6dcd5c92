"""Who has won. The tracker, the pause, the summary and the forecast all ask here."""

from typing import Literal, NamedTuple

from bot.rules.authority import player_sides
from bot.rules.encounter import Encounter
from bot.rules.missions.goals import LOST, has_been_opposed, progress
from bot.rules.missions.state import Goal, Mission
from bot.rules.ships.ship import ALLIES, Ship


class Verdict(NamedTuple):
    players: str
    """The players' side, or the first of them."""
    winner: str | None = None
    by: Literal["last side", "objectives", "getaway", "mission"] | None = None
    lost_convoys: tuple[str, ...] = ()
    """The sides that have lost half of their mission targets, and with them the fight."""
    is_over: bool = False
    goals: tuple[Goal, ...] = ()
    """Those of a stated mission that decided it: they are met, or can no longer be."""


def judge(encounter: Encounter) -> Verdict:
    """It reads no lurker and no wave, so every audience may know it.

    Goals that win replace the usual ways to win, and goals that lose replace the players' convoy.
    """
    ships = [ship for ship in encounter.ships.values() if ship.status != "removed"]
    with_players = player_sides(encounter)
    players = min((ship.side for ship in ships), key=lambda side: side not in with_players, default=ALLIES)
    convoys: dict[str, list[Ship]] = {}
    for ship in ships:
        if ship.kind == "target":
            convoys.setdefault(ship.side, []).append(ship)
    mission = encounter.mission
    stated = {players} if mission and mission.goals_that("lose") else set()
    lost = tuple(
        side
        for side, convoy in convoys.items()
        if side not in stated and 2 * sum(ship.status in LOST for ship in convoy) >= len(convoy)
    )
    standing = [side for side in encounter.standing_sides if side not in lost]
    if mission and (verdict := _by_goals(encounter, mission, players, standing, lost)):
        return verdict
    opposed = len({ship.side for ship in ships}) > 1

    runners = [ship for ship in ships if (ship.side, ship.kind) == (players, "full")]
    through = sum(ship.broke_through and ship.status == "escaped" for ship in runners)
    if (
        players not in convoys
        and 2 * through > len(runners)
        and all(ship.status != "fighting" for ship in runners)
    ):
        return Verdict(players, players, "getaway", lost, is_over=True)
    decisive = players in convoys or not (opposed or encounter.obstacles)
    objectives = encounter.objectives.values()
    if decisive and players in standing and objectives and all(objective.is_met for objective in objectives):
        return Verdict(players, players, "objectives", lost, is_over=True)
    # A mission that is open holds off the pause for one side, so it must close once its opponents are gone.
    if len(standing) == 1 and (opposed or (mission and has_been_opposed(encounter, players))):
        return Verdict(players, standing[0], "last side", lost, is_over=True)
    return Verdict(players, lost_convoys=lost, is_over=not standing)


def _by_goals(
    encounter: Encounter, mission: Mission, players: str, standing: list[str], lost: tuple[str, ...]
) -> Verdict | None:
    """None where the mission leaves it to the usual rules."""
    wins = {goal: progress(encounter, goal, players) for goal in mission.goals_that("win")}
    met = tuple(goal for goal, state in wins.items() if state.is_met)
    missed = tuple(goal for goal, state in wins.items() if not state.is_possible)
    failed = tuple(goal for goal in mission.goals_that("lose") if progress(encounter, goal, players).is_met)
    needed = len(wins) if mission.needs == "all" else 1
    has_failed = bool(failed) or players in lost
    # What befalls the players once the GM has played on from their win does not take it from them.
    if wins and len(met) >= needed and (not has_failed or "won" in encounter.waived):
        return Verdict(players, players, "mission", lost, is_over=True, goals=met)
    out_of_reach = missed if wins and len(wins) - len(missed) < needed else ()
    if failed or out_of_reach or (wins and players not in standing):
        # A clock can beat the players after they have beaten everyone else.
        fielded = {ship.side for ship in encounter.ships.values() if ship.status != "removed"}
        others = (set(standing) - {players}) or (fielded - {players})
        winner = others.pop() if len(others) == 1 else None
        return Verdict(players, winner, "mission", lost, is_over=True, goals=failed or out_of_reach)
    return Verdict(players, lost_convoys=lost) if wins else None
