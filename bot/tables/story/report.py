"""A fight in brief. It is made from the public view, and names people only by their characters' ids."""

from collections import Counter
from typing import Literal, NamedTuple

from pydantic import BaseModel

from bot.rules.missions.goals import goal_words
from bot.rules.ships.ship import Status
from bot.rules.story.counting import Moment, drama
from bot.rules.story.facts import Fact, Standing
from bot.rules.visibility.copies import split_number
from bot.rules.visibility.ship_view import ShipView
from bot.rules.visibility.view import View
from bot.tables.story.history import History, Said
from bot.tables.table import Table

Result = Literal["not begun", "under way", "victory", "defeat", "escape", "undecided", "nobody left"]
"""For the players."""

QUOTES = 3

_DECIDED = ("one side", "no side", "won", "lost")


class Group(NamedTuple):
    """A ship, or the copies of one that have no player aboard."""

    name: str
    ships: list[ShipView]

    @property
    def fates(self) -> Counter[Status]:
        return Counter(ship.status for ship in self.ships)


class Shares(NamedTuple):
    """Of a ship's Hull and shields, from 0 to 1."""

    hull: float
    shields: float
    wrecked: tuple[str, ...]


class Outcome(BaseModel):
    result: Result
    rounds: int
    winner: str | None = None
    is_mission: bool = False
    goals: list[str] = []
    """Those that decided a mission."""
    missed: list[str] = []
    """Those that had gone out of reach."""
    lost_convoys: tuple[str, ...] = ()


class TurningRoll(BaseModel):
    roll: Fact
    results: list[Fact]
    ships: dict[int, str]
    """The names of those that it tells of."""

    @property
    def characters(self) -> set[int]:
        return {fact.character for fact in (self.roll, *self.results) if fact.character}

    @property
    def drama(self) -> int:
        return drama([self.roll, *self.results])


class Fates(BaseModel):
    name: str
    fates: dict[Status, int]


class PartyShip(BaseModel):
    name: str
    side: str
    status: Status
    shares: Shares
    is_known: bool


class Report(BaseModel):
    outcome: Outcome
    turning_roll: TurningRoll | None
    foes: list[Fates]
    party: list[PartyShip]


def groups_of(view: View) -> list[Group]:
    """The players' ships first, and then by side."""
    found: dict[tuple[str, str, str, int], list[ShipView]] = {}
    for ship in sorted(view.sightings(), key=lambda ship: (not ship.has_player, ship.side, ship.id)):
        key = split_number(ship.name)[0], ship.side, ship.kind, ship.id if ship.has_player else 0
        found.setdefault(key, []).append(ship)
    return [Group(key[0] if len(ships) > 1 else ships[0].name, ships) for key, ships in found.items()]


def shares_of(view: View, ship: int, standing: Standing) -> Shares:
    """Of a closed ship's shields the table knows only whether they are up."""
    is_known = view.knows(ship)
    return Shares(
        hull=view.hull_share(ship, standing.hull, standing.max_hull),
        shields=standing.shields and (standing.shields / standing.max_shields if is_known else 0.5),
        wrecked=standing.wrecked,
    )


def _result(table: Table, view: View) -> Result:
    if not table.is_over and view.paused not in _DECIDED:
        return "under way" if view.round else "not begun"
    verdict = view.verdict()
    has_fled = any(
        ship.status == "escaped" and ship.has_player and ship.side != verdict.winner
        for ship in view.sightings()
    )
    if verdict.by == "getaway" or (verdict.by == "last side" and has_fled):
        return "escape"
    if verdict.winner or verdict.by == "mission":
        return "victory" if verdict.winner == verdict.players else "defeat"
    return "undecided" if view.standing_sides() else "nobody left"


def _outcome(table: Table, view: View) -> Outcome:
    result = _result(table, view)
    if result in ("not begun", "under way"):
        return Outcome(result=result, rounds=view.round)
    verdict = view.verdict()
    words = {goal: goal_words(table.encounter, goal) for goal in verdict.goals}
    missed = [goal for goal in words if goal.result == "win" and result != "victory"]
    return Outcome(
        result=result,
        rounds=view.round,
        winner=verdict.winner,
        is_mission=verdict.by == "mission",
        goals=[words[goal] for goal in words if goal not in missed],
        missed=[words[goal] for goal in missed],
        lost_convoys=verdict.lost_convoys,
    )


def _turning_moment(view: View, history: History, outcome: Outcome) -> Moment | None:
    """For whoever won, or else for the players."""
    fleet, players = view.sightings(), view.verdict().players
    if outcome.result == "escape":
        return history.scoring.last_win([ship.id for ship in fleet if ship.status == "escaped"])
    winners = {
        ship.id
        for ship in fleet
        if (ship.side != players if outcome.result == "defeat" else ship.side == (outcome.winner or players))
    }
    return history.scoring.turning_roll(winners.__contains__)


def _turning_roll(view: View, moment: Moment) -> TurningRoll:
    names = {ship.id: ship.name for ship in view.sightings()} | {
        id_: obstacle.name for id_, obstacle in view.obstacles.items()
    }
    told_of = {id_ for fact in (moment.roll, *moment.results) for id_ in (fact.ship, fact.other)}
    return TurningRoll(
        roll=moment.roll, results=moment.results, ships={id_: names[id_] for id_ in names if id_ in told_of}
    )


def report_of(table: Table, history: History) -> Report:
    view = table.public()
    outcome, players, now = _outcome(table, view), view.verdict().players, history.standings[view.round]
    moment = _turning_moment(view, history, outcome)
    return Report(
        outcome=outcome,
        turning_roll=_turning_roll(view, moment) if moment else None,
        foes=[
            Fates(name=group.name, fates=fates)
            for group in groups_of(view)
            if group.ships[0].side != players
            and (fates := {fate: count for fate, count in group.fates.items() if fate != "removed"})
        ],
        party=[
            PartyShip(
                name=ship.name,
                side=ship.side,
                status=ship.status,
                shares=shares_of(view, ship.id, now[ship.id]),
                is_known=view.knows(ship.id),
            )
            for ship in view.sightings()
            if ship.has_player and ship.status != "removed"
        ],
    )


def best_said(said: list[Said]) -> list[Said]:
    """Those that went with the greatest deeds, in the order said. Nobody has a second before all have one."""
    heard: Counter[int] = Counter()
    ranked: list[tuple[int, int, Said]] = []
    different = {each.line: each for each in sorted(said, key=lambda each: each.drama)}
    for each in sorted(different.values(), key=lambda each: (-each.drama, -each.step)):
        ranked.append((heard[each.speaker], len(ranked), each))
        heard[each.speaker] += 1
    return sorted(each for *_, each in sorted(ranked)[:QUOTES])
