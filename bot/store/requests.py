"""Requests that wait for someone's consent."""

from typing import NamedTuple

from bot.store.database import Database, Statement

OPEN_DAYS = 7
OPEN_SECONDS = OPEN_DAYS * 24 * 3600


class RequestRow(NamedTuple):
    id: int
    guild: int
    user: int
    subject: str
    """A user has one request on each subject, so a newer one replaces the older."""
    at: float
    wish: str


async def by_id(database: Database, guild: int, id_: int, now: float) -> RequestRow | None:
    rows = await database.rows(
        """SELECT * FROM requests WHERE id = ? AND guild = ? AND at > ?
        AND json_type(wish, '$.declined') IS NULL""",
        id_,
        guild,
        now - OPEN_SECONDS,
    )
    return RequestRow(*rows[0]) if rows else None


async def made_by(database: Database, user: int) -> list[RequestRow]:
    return list(map(RequestRow._make, await database.rows("SELECT * FROM requests WHERE user = ?", user)))


def put(row: RequestRow) -> Statement:
    return "INSERT OR REPLACE INTO requests VALUES (?, ?, ?, ?, ?, ?)", row


def drop(id_: int) -> Statement:
    return "DELETE FROM requests WHERE id = ?", (id_,)


def drop_if_any(id_: int | None) -> list[Statement]:
    return [drop(id_)] if id_ else []


def decline(id_: int) -> Statement:
    """It is closed, and is kept until it expires so that asking again pings nobody."""
    return "UPDATE requests SET wish = json_set(wish, '$.declined', json('true')) WHERE id = ?", (id_,)


def drop_expired(now: float) -> Statement:
    return "DELETE FROM requests WHERE at <= ?", (now - OPEN_SECONDS,)
