"""Each GM's scenarios in a server, and the drafts that they are working on."""

from typing import NamedTuple

from bot.rules.names import fold
from bot.store.database import Database, Statement


class ScenarioRow(NamedTuple):
    guild: int
    name: str
    outline: str
    """What is in it, in a few words, so that a list need read no scenario."""
    guests: str
    scenario: str


class DraftRow(NamedTuple):
    encounter: int
    user: int
    channel: int
    is_open: bool
    """Its GM's set-up commands in that channel go to it."""


_COLUMNS = ", ".join(ScenarioRow._fields)


async def outlines(database: Database, guild: int, owner: int) -> dict[str, str]:
    """By name."""
    sql = "SELECT name, outline FROM scenarios WHERE owner = ? AND guild = ? ORDER BY folded"
    return dict(await database.rows(sql, owner, guild))


async def named(database: Database, guild: int, owner: int, name: str) -> ScenarioRow | None:
    sql = f"SELECT {_COLUMNS} FROM scenarios WHERE owner = ? AND guild = ? AND folded = ?"
    rows = await database.rows(sql, owner, guild, fold(name))
    return ScenarioRow(*rows[0]) if rows else None


async def owned(database: Database, owner: int) -> list[tuple[int, str]]:
    """Each one's server and name."""
    return await database.rows("SELECT guild, name FROM scenarios WHERE owner = ? ORDER BY rowid", owner)


async def draft_of(database: Database, user: int, channel: int) -> DraftRow | None:
    rows = await database.rows("SELECT * FROM drafts WHERE user = ? AND channel = ?", user, channel)
    return DraftRow(*rows[0]) if rows else None


async def drafts_of(database: Database, user: int) -> list[DraftRow]:
    return list(map(DraftRow._make, await database.rows("SELECT * FROM drafts WHERE user = ?", user)))


def put(owner: int, row: ScenarioRow) -> Statement:
    sql = f"INSERT OR REPLACE INTO scenarios (owner, folded, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)"
    return sql, (owner, fold(row.name), *row)


def drop(guild: int, owner: int, name: str) -> Statement:
    return "DELETE FROM scenarios WHERE owner = ? AND guild = ? AND folded = ?", (owner, guild, fold(name))


def put_draft(row: DraftRow) -> Statement:
    return "INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?)", row


def set_open(encounter: int, is_open: bool) -> Statement:
    return "UPDATE drafts SET is_open = ? WHERE encounter = ?", (is_open, encounter)


def set_aside(user: int, channel: int) -> Statement:
    """Their draft there, if they have one."""
    return "UPDATE drafts SET is_open = 0 WHERE user = ? AND channel = ?", (user, channel)


def drop_draft(encounter: int) -> Statement:
    return "DELETE FROM encounters WHERE id = ? AND channel < 0", (encounter,)


def forget_draft(encounter: int) -> Statement:
    """Its encounter stays."""
    return "DELETE FROM drafts WHERE encounter = ?", (encounter,)
