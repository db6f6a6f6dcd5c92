"""Reading back what was played: the log for one reader."""

from dataclasses import dataclass

from bot.rules.permissions import Act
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


async def logbook_of(tables: Tables, table: Table, user: int) -> Logbook:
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
