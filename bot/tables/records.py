"""Reading back what was played: the log for one reader, and what a summary tells."""

from dataclasses import dataclass

from bot.rules.permissions import Act
from bot.rules.story.facts import Standings
from bot.rules.story.noting import standings_now
from bot.tables import log
from bot.tables.table import Table
from bot.tables.tables import Tables


@dataclass(frozen=True, slots=True)
class Logbook:
    lines: list[str]
    beats: dict[int, int]
    """The line at which each public step begins."""
    unread: int
    """The first line after the reader's own last step."""


@dataclass(frozen=True, slots=True)
class History:
    turning_points: list[tuple[int, str]]
    hulls: dict[int, Standings]


async def logbook(tables: Tables, table: Table, user: int) -> Logbook:
    lines: list[str] = []
    beats, unread = {}, 0
    side, gm = log.side_of(table.encounter, user), table.allows(Act.SEE_ALL, user)
    async for step in log.steps_of(tables.database, table):
        if not step.secret:
            beats[step.beat] = len(lines)
        lines += log.read_by(step, side, gm=gm)
        if step.user == user and not (step.secret or step.undone):
            unread = len(lines)
    return Logbook(lines, beats, unread)


async def history(tables: Tables, table: Table) -> History:
    turning_points = []
    hulls: dict[int, Standings] = {}
    async for step in log.steps_of(tables.database, table):
        if step.undone:
            continue
        hulls |= log.load_standings(step.hulls)
        lines = log.load_lines(step.lines)
        turning_points += [
            (line.round, line.public) for line in lines if line.weight == "turning point" and line.public
        ]
    return History(turning_points, hulls | {table.encounter.round: standings_now(table.encounter)})
